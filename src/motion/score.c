#include "motion/score.h"

#include <math.h>

#include "base/numeric.h"

// Small flaws of a track repeat, so further points would only let a part in to model those.
static const double MOST_EVIDENCE = 140;
// The noise is whatever the residuals show. But the tracker's doubt is mostly flaws that repeat in
// every jump, and a spare part takes up some of those. So closer than this, in noises and as a
// share of the jump's height, a point is worth only so much of one.
static const double FLAW_NOISES = 0.8, FLAW_SHARE = 0.003, FLAW_WORTH = 0.4;
static const double SHAPE_FLAWS = 0.7;
static const double TERMINAL_PENALTY = 9; // most games have one
static const double SHARED_PART_PENALTY =
    5; // for its own value of a part that the game is known to have
static const double RELEASE_PENALTY = 1;

// A jump that loses less of its height than this by a release might as well have been held.
static const double NEAR_FULL_SHARE = 0.03;

static const double EVENT_SHARE = 0.8; // of the highest jump: a lower one that recurs is a tap
enum { RECURRING = 3 };
static const double OVERTOPPING_RATIO = 1.5;
static const double TELLING_SHARE =
    0.67;                  // of the full height, which a lone short jump must stay under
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
    double flaw_px = fmax(fmax(ROUNDING_NOISE_PX, FLAW_NOISES * trace->noise_px),
                          FLAW_SHARE * arc_rise_px(pool->alignments[0].arc));
    // A closer fit than rounding allows is luck. A sprite that stretches or tucks its legs shapes
    // its own rise, by about as much as its flaws.
    double least_px = trace->track->deforms && hypothesis_shapes_rise(&fit->hypothesis)
                          ? fmax(SHAPE_FLAWS * flaw_px, ROUNDING_NOISE_PX)
                          : ROUNDING_NOISE_PX;
    // A jump that the rule does not explain costs the same however far off it is.
    double rms_px = fmin(pool->alignments[index].rms_px, fit->tolerance_px);
    const double luck_worth = 0.02; // only to break ties
    return weight_of(pool, index) *
           (2 * FLAW_WORTH * log(fmax(rms_px, least_px) / ROUNDING_NOISE_PX) +
            2 * (1 - FLAW_WORTH) * log(fmax(rms_px / flaw_px, 1)) +
            luck_worth * squared(fmin(rms_px / least_px, 1)));
}

double score_of_parts(const struct hypothesis *hypothesis)
{
    double penalty = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (hypothesis_is_free(hypothesis, part))
            penalty += hypothesis->inherited   ? SHARED_PART_PENALTY
                       : part == PART_TERMINAL ? TERMINAL_PENALTY
                                               : PART_PENALTY;
    // A release that borrows its value is still a claim.
    bool borrows = hypothesis->release != RELEASE_NONE && !hypothesis->has[PART_RELEASE];
    return penalty + (borrows && !hypothesis->inherited ? PART_PENALTY / 4 : 0);
}

double score_evidence(const struct fit_context *context, const struct fit *fit)
{
    double score = score_of_parts(&fit->hypothesis) + fit_pose_strain(context, fit);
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
    if (apex_step < 2 || rule.launch < rule.thrust / 2 || apex_step >= LONGEST_FLIGHT_STEPS ||
        (hypothesis->has[PART_TERMINAL] && rule.terminal < rule.launch / 8))
        return false;
    if (hypothesis->steady)
        return true;
    bool lightens =
        release_changes_gravity(rule.release) && rule.release_value < 1.15 * rule.gravity_rise;
    bool odd_band = hypothesis->has[PART_APEX_SPEED] &&
                    (rule.apex_speed < weakest || rule.apex_speed > 0.8 * rule.launch);
    // One that lasts is a hold if it about cancels gravity, and a lighter gravity if it ends late.
    double net_share = rule.thrust / rule.gravity_rise - 1;
    bool stands_in = rule.thrust_lasts && net_share < 0.15 &&
                     (net_share > -0.15 || rule.thrust_ticks > 0.75 * apex_step);
    bool odd_thrust = hypothesis->has[PART_THRUST] &&
                      (stands_in || rule.thrust < 0.25 * rule.gravity_rise ||
                       rule.thrust_ticks < apex_step / 8 || rule.thrust_ticks > 1.5 * apex_step);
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

static bool is_exact(const struct fit_context *context, const struct fit *fit)
{
    return context->stride == 1 && !context->trace->track->noisy &&
           fit_usual_rms_px(context, fit) < 2 * ROUNDING_NOISE_PX;
}

// How the button was let go in the jumps that the rule explains.
struct presses {
    int count, released_count, rested_count;
    int shortened;             // well-fitted jumps that lost height by a release
    int lingering;             // those in which it came later than a tap's
    int telling;               // those that neither a thin ceiling nor a misread ground would give
    double longest_held_steps; // for which a jump was seen with the button down
    double top_px;             // of the highest, by the rule
    const struct arc *top;
};

static struct presses count_presses(const struct fit_context *context, const struct fit *fit)
{
    struct presses presses = {0};
    bool exact = is_exact(context, fit);
    double close_px = fit_close_px(context, fit);
    double full_px = hypothesis_apex(&fit->hypothesis, HELD).height_px;
    // A jump is short beside one that was seen, not beside one that only the rule makes.
    double highest_px = 0;
    for (int i = 0; i < fit->pool.count; i++)
        highest_px = fmax(highest_px, arc_rise_px(fit->pool.alignments[i].arc));
    full_px = fmin(full_px, highest_px);
    for (int i = 0; i < fit->pool.count; i++) {
        const struct alignment *each = &fit->pool.alignments[i];
        if (!fit_explains(fit, each))
            continue;
        int step = each->release_step;
        presses.count += each->repeats;
        presses.released_count += step != HELD;
        presses.rested_count += each->arc->rested * each->repeats;
        struct apex apex = hypothesis_apex(&fit->hypothesis, step);
        presses.top = apex.height_px > presses.top_px ? each->arc : presses.top;
        presses.top_px = fmax(presses.top_px, apex.height_px);
        // Through noise, a small loss of height may come from anywhere. Nor is one seen that a
        // start from higher up makes good.
        double least_loss = (exact ? 1 : 3) * NEAR_FULL_SHARE;
        // A tap can be made to fit any small hop, so one counts only from rest.
        if (apex.height_px + fmax(each->offset_px, 0) < (1 - least_loss) * full_px &&
            each->rms_px <= close_px && (each->arc->rested || step > LONGEST_TAP_STEPS)) {
            presses.shortened += each->repeats;
            presses.lingering += step > LONGEST_TAP_STEPS ? each->repeats : 0;
            presses.telling +=
                exact ? apex.step > step + 2 && apex.height_px < EVENT_SHARE * full_px
                      : apex.step > step + SUDDEN_STEPS && apex.height_px < TELLING_SHARE * full_px;
        }
        presses.longest_held_steps =
            fmax(presses.longest_held_steps,
                 step == HELD ? alignment_step(context, each, each->last) : step);
    }
    return presses;
}

static int count_peers(const struct trace *trace, const struct fit *fit, const struct arc *arc)
{
    int count = 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        count +=
            fit_explains(fit, each) && pool_are_peers(trace, arc, each->arc) ? each->repeats : 0;
    return count;
}

// A release can mimic any change of gravity, so a rule may claim that hardly a jump was full. But
// the full jump is the highest that recurs: one or two that go a little higher are events, and
// nobody lets go at one height again and again, unless lower jumps show just that habit.
static double unseen_top(const struct trace *trace, const struct fit *fit,
                         const struct presses *presses)
{
    double full_px = hypothesis_apex(&fit->hypothesis, HELD).height_px;
    double top_px = presses->top_px;
    int top_count = count_peers(trace, fit, presses->top);
    int lower_count = 0; // at the commonest lower height
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++) {
        double height_px = hypothesis_apex(&fit->hypothesis, each->release_step).height_px;
        if (!fit_explains(fit, each) || height_px > (1 - NEAR_FULL_SHARE) * top_px ||
            pool_are_peers(trace, presses->top, each->arc))
            continue;
        int count = count_peers(trace, fit, each->arc);
        if (top_count < RECURRING && count >= RECURRING && 3 * count >= presses->count &&
            height_px > EVENT_SHARE * top_px)
            return IMPOSSIBLE;
        lower_count = MAX(lower_count, count);
    }
    if (full_px - top_px <= unseen_loss_px(full_px))
        return 0;
    // Only a gravity shows where the rise would have ended; a hold or a thrust could go on for
    // ever.
    bool endless = presses->longest_held_steps <= hypothesis_rule(&fit->hypothesis).hold_ticks ||
                   top_px < full_px / 2;
    bool deliberate = top_count > MAX(lower_count, 1);
    if (endless || top_count == presses->count || (deliberate && top_count >= RECURRING))
        return IMPOSSIBLE;
    return deliberate ? 3 * PART_PENALTY : PART_PENALTY / 4;
}

// A flight that goes higher than the rule is an event if the rule's jump recurs. If not, and it is
// a far higher jump from rest, the rule is more likely a tap's.
static bool is_overtopped(const struct fit *fit)
{
    double full_px = hypothesis_apex(&fit->hypothesis, HELD).height_px;
    for (int i = 0; i < fit->pool.count; i++) {
        const struct arc *arc = fit->pool.alignments[i].arc;
        if (arc->rested && arc_rise_px(arc) > OVERTOPPING_RATIO * full_px)
            return true;
    }
    return false;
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
    if (presses.count + presses.rested_count < 6 && is_overtopped(fit))
        penalty += IMPOSSIBLE / 3;
    // Such a rule would claim a falling gravity that no jump has shown.
    bool falls_unseen = hypothesis->release == RELEASE_GRAVITY_TO_LANDING &&
                        hypothesis->has[PART_RELEASE] &&
                        presses.longest_held_steps < 1.25 * hypothesis_apex(hypothesis, HELD).step;
    // A lower launch flies just like an instant release. No game asks for a tap that brief and then
    // gives over half the height for it.
    // Nor do taps alone show a release, unless their first step is seen exactly.
    bool mimics_launch =
        hypothesis->release != RELEASE_NONE && presses.lingering == 0 && !is_exact(context, fit);
    bool lone =
        hypothesis->release != RELEASE_NONE && presses.shortened <= 1 && presses.telling == 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        mimics_launch |= presses.lingering == 0 && fit_explains(fit, each) &&
                         each->release_step != HELD && each->release_step <= 3 &&
                         hypothesis_apex(hypothesis, each->release_step).height_px >
                             0.6 * hypothesis_apex(hypothesis, HELD).height_px;
    return penalty + oddness(hypothesis) + unseen_top(context->trace, fit, &presses) +
           (falls_unseen || mimics_launch || lone ? IMPOSSIBLE : 0);
}
