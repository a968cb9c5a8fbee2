#include "motion/score.h"

#include <math.h>

#include "motion/numeric.h"

// Small flaws of a track repeat, so further points would only let a part in to model those.
static const double MOST_EVIDENCE = 140;
// A closer fit than this, in noises and as a share of the jump's height, is luck.
static const double LUCKY_NOISES = 0.8;
static const double LUCKY_SHARE = 0.003;
static const double SHARED_PART_PENALTY =
    5; // for its own value of a part that the game is known to have
static const double RELEASE_PENALTY = 1;

// A jump that loses less of its height than this by a release might as well have been held.
static const double NEAR_FULL_SHARE = 0.03;

static const double TELLING_SHARE = 0.85;
enum { SUDDEN_STEPS = 5 }; // through noise, a stop within these looks like a dead one

// Its offset and its takeoff use up two points.
static double evidence_of(const struct alignment *alignment)
{
    return MAX(alignment_points(alignment) - 2, 1);
}

static double weight_of(const struct pool *pool, int index)
{
    double total = 0;
    for (int i = 0; i < pool->count; i++)
        total += evidence_of(&pool->alignments[i]);
    return evidence_of(&pool->alignments[index]) * fmin(MOST_EVIDENCE / total, 1);
}

double score_of_jump(const struct fit_context *context, const struct fit *fit, int index)
{
    const struct pool *pool = &fit->pool;
    const struct trace *trace = context->trace;
    double lucky_px = fmax(fmax(ROUNDING_NOISE_PX, LUCKY_NOISES * trace->noise_px),
                           LUCKY_SHARE * arc_rise_px(trace, pool->alignments[0].arc));
    // A jump that the rule does not explain costs the same however far off it is.
    const struct alignment *alignment = &pool->alignments[index];
    double ratio = squared(fmin(alignment->rms_px, fit->tolerance_px) / lucky_px);
    const double luck_worth = 0.02; // only to break ties
    return weight_of(pool, index) * (ratio > 1 ? log(ratio) + luck_worth : luck_worth * ratio);
}

static double log_variance_sum(const struct fit *fit, double least_px)
{
    double sum = 0;
    for (int i = 0; i < fit->pool.count; i++) {
        double rms_px = fmin(fit->pool.alignments[i].rms_px, fit->tolerance_px);
        sum += weight_of(&fit->pool, i) * log(squared(fmax(rms_px, least_px)));
    }
    return sum;
}

double score_of_residuals(const struct fit *fit)
{
    return log_variance_sum(fit, ROUNDING_NOISE_PX);
}

double score_variance_ratio(const struct fit *fit, const struct fit *closer)
{
    double weight = 0;
    for (int i = 0; i < fit->pool.count; i++)
        weight += weight_of(&fit->pool, i);
    const double least_px = ROUNDING_NOISE_PX / 2;
    return exp((log_variance_sum(fit, least_px) - log_variance_sum(closer, least_px)) / weight);
}

double score_of_parts(const struct hypothesis *hypothesis)
{
    double penalty = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (hypothesis_is_free(hypothesis, part))
            penalty += hypothesis->inherited ? SHARED_PART_PENALTY : PART_PENALTY;
    // A release that borrows its value is still a claim.
    bool borrows = hypothesis->release != RELEASE_NONE && !hypothesis->has[PART_RELEASE];
    return penalty + (borrows && !hypothesis->inherited ? PART_PENALTY / 4 : 0);
}

double score_evidence(const struct fit_context *context, const struct fit *fit)
{
    double score = score_of_parts(&fit->hypothesis);
    for (int i = 0; i < fit->pool.count; i++)
        score += score_of_jump(context, fit, i);
    return score;
}

// A part with such a value does nothing, or stands in for another.
static bool is_possible(const struct hypothesis *hypothesis)
{
    struct rule rule = hypothesis_rule(hypothesis);
    double apex_step = hypothesis_apex(hypothesis, HELD).step;
    double weakest = fmin(rule.gravity_rise, rule.apex_speed > 0 ? rule.gravity_apex : INFINITY);
    if (apex_step < 2 || apex_step >= LONGEST_FLIGHT_STEPS ||
        (hypothesis->has[PART_TERMINAL] && rule.terminal < rule.launch / 8))
        return false;
    if (hypothesis->steady)
        return true;
    bool lightens =
        release_changes_gravity(rule.release) && rule.release_value < 1.15 * rule.gravity_rise;
    bool odd_band = hypothesis->has[PART_APEX_SPEED] &&
                    (rule.apex_speed < weakest || rule.apex_speed > 0.8 * rule.launch);
    bool odd_thrust = hypothesis->has[PART_THRUST] &&
                      (rule.thrust < rule.gravity_rise / 4 || rule.thrust_ticks < apex_step / 4 ||
                       rule.thrust_ticks > 1.5 * apex_step);
    bool odd_drag = hypothesis->has[PART_DRAG] && rule.drag * apex_step < 0.15;
    return !lightens && !odd_band && !odd_thrust && !odd_drag &&
           rule.gravity_fall > rule.gravity_rise / 3 &&
           weakest > fmax(rule.gravity_rise, rule.gravity_fall) / 12;
}

// A hold of a few ticks makes up for a takeoff that was misread, and so do two ways to shape one
// rise.
static double oddness(const struct hypothesis *hypothesis)
{
    int apex_step = hypothesis_apex(hypothesis, HELD).step;
    const bool *has = hypothesis->has;
    bool brief_hold = has[PART_HOLD] && 3 * hypothesis->value[PART_HOLD] < apex_step;
    int shapes = has[PART_HOLD] + has[PART_APEX_SPEED] + has[PART_THRUST] + has[PART_DRAG];
    // Drag and thrust are rare in games, and much like a terminal speed and a hold.
    return (brief_hold || shapes > 1 ? 2 * PART_PENALTY : 0) +
           (has[PART_DRAG] || has[PART_THRUST] ? PART_PENALTY / 2 : 0);
}

static bool is_exact(const struct fit_context *context)
{
    return context->stride == 1 && !context->trace->track->noisy;
}

// When and how often the button was let go in the jumps that the rule explains.
struct presses {
    int latest_step, latest_count; // the longest press; HELD counts as past the end
    int commonest_count;           // of any shorter press
    int count, released_count;
    int lingering;             // well-fitted jumps that lost height by a release later than a tap's
    int telling;               // those that neither a thin ceiling nor a misread ground would give
    double longest_held_steps; // for which a jump was seen with the button down
};

static struct presses count_presses(const struct fit_context *context, const struct fit *fit)
{
    struct presses presses = {0};
    double close_px = fit_close_px(context, fit);
    double near_full_px = (1 - NEAR_FULL_SHARE) * hypothesis_apex(&fit->hypothesis, HELD).height_px;
    int counts[LONGEST_FLIGHT_STEPS + 2] = {0};
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++) {
        if (!fit_explains(fit, each))
            continue;
        bool held = each->release_step == HELD;
        int step = held ? LONGEST_FLIGHT_STEPS + 1 : MIN(each->release_step, LONGEST_FLIGHT_STEPS);
        counts[step] += each->repeats;
        presses.latest_step = MAX(presses.latest_step, step);
        presses.count += each->repeats;
        presses.released_count += !held;
        struct apex apex = hypothesis_apex(&fit->hypothesis, each->release_step);
        if (!held && step > LONGEST_TAP_STEPS && apex.height_px < near_full_px &&
            each->rms_px <= close_px) {
            presses.lingering += each->repeats;
            presses.telling += apex.step > step + (is_exact(context) ? 0 : SUDDEN_STEPS) &&
                               (is_exact(context) || apex.height_px < TELLING_SHARE * near_full_px);
        }
        presses.longest_held_steps = fmax(presses.longest_held_steps,
                                          held ? alignment_step(context, each, each->last) : step);
    }
    presses.latest_count = counts[presses.latest_step];
    for (int step = 0; step < presses.latest_step; step++)
        presses.commonest_count = MAX(presses.commonest_count, counts[step]);
    return presses;
}

// A release can mimic any change of gravity, so the rule may claim that no jump was full. Nobody
// lets go on one tick again and again, though, unless the shorter presses show just that habit.
static double unseen_top(const struct hypothesis *hypothesis, struct presses presses)
{
    struct apex apex = hypothesis_apex(hypothesis, HELD);
    if (presses.latest_step > apex.step)
        return 0;
    if (presses.latest_count == presses.count)
        return IMPOSSIBLE; // all alike: nothing shows that letting go matters
    double reached_px = hypothesis_apex(hypothesis, presses.latest_step).height_px;
    if (reached_px > (1 - NEAR_FULL_SHARE) * apex.height_px)
        return 0;
    bool deliberate = presses.latest_count > MAX(presses.commonest_count, 1);
    // Only a gravity shows where the rise would have ended; a hold or a thrust could go on for
    // ever.
    bool endless = presses.latest_step <= hypothesis_rule(hypothesis).hold_ticks ||
                   reached_px < apex.height_px / 2;
    return endless ? IMPOSSIBLE : deliberate ? 3 * PART_PENALTY : PART_PENALTY / 4;
}

double score_prior(const struct fit_context *context, const struct fit *fit)
{
    const struct hypothesis *hypothesis = &fit->hypothesis;
    struct presses presses = count_presses(context, fit);
    if (!is_possible(hypothesis) || presses.count == 0)
        return 2 * IMPOSSIBLE;
    double penalty = RELEASE_PENALTY * presses.released_count;
    if (hypothesis->inherited)
        return penalty;
    // Such a rule would claim a falling gravity that no jump has shown.
    bool falls_unseen = hypothesis->release == RELEASE_GRAVITY_TO_LANDING &&
                        hypothesis->has[PART_RELEASE] &&
                        presses.longest_held_steps < 1.25 * hypothesis_apex(hypothesis, HELD).step;
    // A lower launch flies just like an instant release. No game asks for a tap that brief and then
    // gives over half the height for it.
    // Nor do taps alone show a release, unless their first step is seen exactly.
    bool mimics_launch =
        hypothesis->release != RELEASE_NONE && presses.lingering == 0 && !is_exact(context);
    bool lone = presses.lingering == 1 && presses.telling == 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        mimics_launch |= presses.lingering == 0 && fit_explains(fit, each) &&
                         each->release_step != HELD && each->release_step <= 3 &&
                         hypothesis_apex(hypothesis, each->release_step).height_px >
                             0.6 * hypothesis_apex(hypothesis, HELD).height_px;
    return penalty + oddness(hypothesis) + unseen_top(hypothesis, presses) +
           (falls_unseen || mimics_launch || lone ? IMPOSSIBLE : 0);
}
