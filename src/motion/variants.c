#include "motion/variants.h"

#include <math.h>

#include "base/numeric.h"

enum { MOST_SCANNED = 8, SPEED_POINTS = 4 };

static void add(struct variants *variants, struct hypothesis hypothesis, bool realigns)
{
    variants->items[variants->count++] = (struct variant){hypothesis, realigns};
}

static struct hypothesis with_part(struct hypothesis hypothesis, enum part part, double value)
{
    hypothesis.has[part] = true;
    hypothesis.value[part] = value;
    return hypothesis;
}

static struct hypothesis without_part(struct hypothesis hypothesis, enum part part)
{
    if (part == PART_GRAVITY_FALL && release_changes_gravity(hypothesis.release))
        hypothesis =
            with_part(hypothesis, PART_RELEASE, hypothesis_rule(&hypothesis).release_value);
    // A release that does nothing of its own still ends a hold or a thrust.
    if (part == PART_RELEASE)
        hypothesis.release = hypothesis.has[PART_RELEASE] ? RELEASE_HOLD : RELEASE_NONE;
    hypothesis.has[part] = false;
    hypothesis.has[PART_GRAVITY_APEX] &= hypothesis.has[PART_APEX_SPEED];
    hypothesis.has[PART_THRUST_TICKS] &= hypothesis.has[PART_THRUST];
    hypothesis.thrust_lasts &= hypothesis.has[PART_THRUST];
    bool nothing_to_end = hypothesis.release == RELEASE_HOLD && !hypothesis.has[PART_HOLD] &&
                          !hypothesis.has[PART_THRUST];
    if (nothing_to_end)
        hypothesis.release = RELEASE_NONE;
    return hypothesis;
}

bool variant_without(const struct fit *fit, enum part part, struct variant *variant)
{
    const struct hypothesis *hypothesis = &fit->hypothesis;
    *variant = (struct variant){without_part(*hypothesis, part),
                                hypothesis->release != RELEASE_NONE && part != PART_TERMINAL};
    return part == PART_RELEASE ? hypothesis->release != RELEASE_NONE
                                : hypothesis->has[part] && !hypothesis->steady;
}

// Shapes of the rise to start from, as multiples of the launch and gravity of the plain parabola
// with the same height and time. Each stands for a way in which games shape a jump.
static const struct rise_shape {
    enum part part;
    double value; // of the time to the apex, the launch, the gravity, or per time to the apex
    double launch, gravity;
    double gravity_apex; // 0 for that of the fall
    double gravity_fall; // the least; 0 to leave it as it is
    double thrust_time;  // of the time to the apex
    bool thrust_lasts;
} RISE_SHAPES[] = {
    {PART_HOLD, 0.55, .launch = 0.65, .gravity = 1.4},
    {PART_APEX_SPEED, 0.6, .launch = 0.8, .gravity = 0.5, .gravity_fall = 2},
    {PART_APEX_SPEED, 0.25, .launch = 1.05, .gravity = 1.15, .gravity_apex = 0.6},
    {PART_APEX_SPEED, 0.25, .launch = 1.05, .gravity = 1.15, .gravity_apex = 0.6,
     .gravity_fall = 2},
    {PART_APEX_SPEED, 0.08, .launch = 1, .gravity = 1.05, .gravity_apex = 0.6},
    {PART_THRUST, 1.6, .launch = 0.7, .gravity = 1.3, .thrust_time = 0.6},
    {PART_THRUST, 5, .launch = 0.4, .gravity = 1.05, .thrust_time = 0.3},
    {PART_THRUST, 1.6, .launch = 0.55, .gravity = 1.3, .thrust_time = 0.35, .thrust_lasts = true},
    {PART_DRAG, 0.7, .launch = 1.25, .gravity = 0.9},
};

static struct hypothesis with_rise_shape(struct hypothesis hypothesis,
                                         const struct rise_shape *shape)
{
    struct rule rule = hypothesis_rule(&hypothesis);
    struct apex apex = hypothesis_apex(&hypothesis, HELD);
    double launch = 2 * apex.height_px / (apex.step + 1);
    double gravity = launch / apex.step;
    const double units[PART_COUNT] = {[PART_HOLD] = apex.step,
                                      [PART_APEX_SPEED] = shape->launch * launch,
                                      [PART_THRUST] = gravity,
                                      [PART_DRAG] = 1.0 / apex.step};
    hypothesis = with_part(hypothesis, shape->part, shape->value * units[shape->part]);
    for (size_t i = 0; i < G_N_ELEMENTS(RISE_SHAPES); i++)
        if (RISE_SHAPES[i].part != shape->part)
            hypothesis = without_part(hypothesis, RISE_SHAPES[i].part);
    hypothesis.steady = false;
    hypothesis.value[PART_LAUNCH] = shape->launch * launch;
    hypothesis = with_part(hypothesis, PART_GRAVITY_RISE, shape->gravity * gravity);
    hypothesis.thrust_lasts = shape->thrust_lasts;
    if (shape->part == PART_THRUST)
        hypothesis = with_part(hypothesis, PART_THRUST_TICKS, shape->thrust_time * apex.step);
    if (shape->gravity_apex > 0)
        hypothesis = with_part(hypothesis, PART_GRAVITY_APEX, shape->gravity_apex * gravity);
    if (shape->gravity_fall > 0)
        hypothesis = with_part(hypothesis, PART_GRAVITY_FALL,
                               fmax(rule.gravity_fall, shape->gravity_fall * gravity));
    return hypothesis;
}

// `releases` if some jumps are lower than the rest, which a hold or a thrust could explain as well.
static void vary_rise(const struct hypothesis *hypothesis, bool releases, double terminal,
                      struct variants *variants)
{
    for (const struct rise_shape *shape = RISE_SHAPES;
         shape < RISE_SHAPES + G_N_ELEMENTS(RISE_SHAPES); shape++) {
        if (hypothesis->has[shape->part] && !hypothesis->steady &&
            hypothesis->thrust_lasts == shape->thrust_lasts)
            continue;
        struct hypothesis shaped = with_rise_shape(*hypothesis, shape);
        if (shape->part == PART_DRAG)
            shaped.has[PART_GRAVITY_FALL] = shaped.has[PART_TERMINAL] = false;
        if (shape->part != PART_THRUST && (shape->part != PART_HOLD || shaped.has[PART_RELEASE]))
            add(variants, shaped, false);
        // A light top, a heavy fall and a limit to it together look much like none of them.
        if (shape->gravity_apex > 0 && shape->gravity_fall > 0 && terminal > 0 &&
            !shaped.has[PART_TERMINAL])
            add(variants, with_part(shaped, PART_TERMINAL, terminal), false);
        if (shape->part != PART_HOLD && shape->part != PART_THRUST)
            continue;
        shaped.has[PART_GRAVITY_FALL] = shaped.has[PART_RELEASE] = false;
        shaped.release = releases ? RELEASE_HOLD : RELEASE_NONE;
        add(variants, shaped, false);
        if (shape->part != PART_HOLD)
            continue;
        shaped = with_part(
            shaped, PART_GRAVITY_FALL,
            fmax(hypothesis_rule(hypothesis).gravity_fall, 1.5 * shaped.value[PART_GRAVITY_RISE]));
        add(variants, shaped, false);
        if (terminal > 0 && !shaped.has[PART_TERMINAL])
            add(variants, with_part(shaped, PART_TERMINAL, terminal), false);
    }
    if (hypothesis->has[PART_APEX_SPEED]) {
        struct hypothesis other =
            with_part(*hypothesis, PART_GRAVITY_APEX, hypothesis_rule(hypothesis).gravity_apex);
        other.has[PART_GRAVITY_APEX] = !hypothesis->has[PART_GRAVITY_APEX];
        add(variants, other, false);
    }
}

static double fastest_fall(const struct fit_context *context, const struct fit *fit)
{
    double fastest = 0;
    int points = MAX(SPEED_POINTS / context->stride, 1);
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        if (fit_explains(fit, each))
            fastest =
                fmax(fastest, -trace_speed(context->trace, MAX(each->last - points, each->first),
                                           each->last));
    return fastest / context->stride;
}

// Many games have just two gravities: one while the button is held in a rise, and one otherwise.
static struct hypothesis falling_as_released(struct hypothesis hypothesis)
{
    hypothesis.has[PART_RELEASE] = false;
    hypothesis.release = RELEASE_GRAVITY_TO_LANDING;
    return with_part(hypothesis, PART_GRAVITY_FALL, hypothesis.value[PART_RELEASE]);
}

struct variants variants_of_flight(const struct fit_context *context, const struct fit *fit)
{
    struct variants variants = {0};
    struct hypothesis hypothesis = fit->hypothesis;
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONAL_PARTS); i++)
        variants.count += variant_without(fit, OPTIONAL_PARTS[i], &variants.items[variants.count]);
    struct hypothesis two_gravities =
        with_part(hypothesis, PART_GRAVITY_FALL, hypothesis_rule(&hypothesis).gravity_fall);
    double terminal = 0.9 * fastest_fall(context, fit);
    if (!hypothesis.has[PART_GRAVITY_FALL] && !hypothesis.steady)
        add(&variants, two_gravities, false);
    if (!hypothesis.has[PART_TERMINAL] && terminal > 0) {
        add(&variants, with_part(hypothesis, PART_TERMINAL, terminal), false);
    }
    // A heavy fall that soon reaches its limit looks like neither on its own.
    if (!hypothesis.has[PART_GRAVITY_FALL] && !hypothesis.steady && terminal > 0) {
        two_gravities = with_part(two_gravities, PART_TERMINAL, terminal / 0.9);
        add(&variants, two_gravities, false);
        two_gravities.value[PART_LAUNCH] *= 0.9;
        two_gravities.value[PART_GRAVITY_RISE] *= 0.8;
        two_gravities.value[PART_GRAVITY_FALL] *= 2.5;
        add(&variants, two_gravities, false);
    }
    if (!hypothesis.steady && terminal > 0) {
        // By the jump itself, since a parabola fitted to a straight rise may peak anywhere.
        const struct arc *arc = fit->pool.alignments[0].arc;
        double steps = alignment_rise_steps(context, arc);
        struct hypothesis steady = {.steady = true,
                                    .release = hypothesis.release == RELEASE_NONE ? RELEASE_NONE
                                                                                  : RELEASE_HOLD};
        steady =
            with_part(with_part(steady, PART_LAUNCH, arc_rise_px(arc) / steps), PART_HOLD, steps);
        add(&variants, with_part(steady, PART_TERMINAL, terminal), false);
    }
    if (release_changes_gravity(hypothesis.release) && hypothesis.has[PART_RELEASE])
        add(&variants, falling_as_released(hypothesis), false);
    bool releases = hypothesis.release != RELEASE_NONE;
    for (int i = 0; i < fit->pool.count; i++)
        releases |= !fit_explains(fit, &fit->pool.alignments[i]);
    vary_rise(&hypothesis, releases, terminal, &variants);
    return variants;
}

// The release's value at a strength between 0, the mildest, and 1, a dead stop.
static double release_value_at(const struct hypothesis *hypothesis, double strength)
{
    double launch = hypothesis->value[PART_LAUNCH];
    double gravity = fmax(hypothesis->value[PART_GRAVITY_RISE], launch / LONGEST_FLIGHT_STEPS);
    if (release_changes_gravity(hypothesis->release))
        return gravity * pow(fmax(launch / gravity / 2, 2), strength);
    if (hypothesis->release == RELEASE_SCALE_EACH_TICK)
        return 1 - 0.8 * squared(strength);
    return (1 - strength) * (hypothesis->release == RELEASE_CAP ? launch : 1);
}

// The Geman-McClure loss, so that a jump which no value explains counts only so much.
static double pool_cost(const struct fit_context *context, const struct hypothesis *hypothesis,
                        struct pool pool, double scale_px)
{
    struct flights flights = flights_new(context, hypothesis, pool.alignments, pool.count);
    double cost = 0;
    for (struct alignment *each = pool.alignments; each < pool.alignments + pool.count; each++) {
        alignment_place(context, &flights, each);
        cost += alignment_points(each) * squared(each->rms_px) /
                (squared(scale_px) + squared(each->rms_px));
    }
    flights_free(&flights);
    return cost;
}

// A grid search, since each value has its own best releases. The rise changes smoothly with the
// value and finds it roughly; the fall is touchy and pins it down.
static void scan_release(const struct fit_context *context, const struct pool *pool,
                         double scale_px, struct hypothesis *hypothesis)
{
    static const struct {
        double gap;
        int reach;
        bool whole_flights;
    } PASSES[] = {
        {1.0 / 8, 4, false}, {1.0 / 16, 1, false}, {1.0 / 32, 1, false}, {1.0 / 80, 4, true}};
    struct pool rises = *pool;
    for (struct alignment *each = rises.alignments; each < rises.alignments + rises.count; each++)
        each->last = CLAMP(each->arc->top + 2, each->first, each->last);
    double best = 0.5;
    for (size_t pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        double centre = best;
        double least = INFINITY;
        for (int step = -PASSES[pass].reach; step <= PASSES[pass].reach; step++) {
            double strength = centre + step * PASSES[pass].gap;
            if (strength <= 0 || strength > 1)
                continue;
            hypothesis->value[PART_RELEASE] = release_value_at(hypothesis, strength);
            double cost = pool_cost(context, hypothesis, PASSES[pass].whole_flights ? *pool : rises,
                                    scale_px);
            if (cost < least) {
                least = cost;
                best = strength;
            }
        }
    }
    hypothesis->value[PART_RELEASE] = release_value_at(hypothesis, best);
}

struct variants variants_of_release(const struct fit_context *context, const struct fit *fit)
{
    struct variants variants = {0};
    struct pool shortened = {0};
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        if (each->release_step != HELD || each->rms_px > fit->tolerance_px / 2)
            shortened.alignments[shortened.count++] = *each;
    if (shortened.count == 0)
        return variants;
    for (int i = 0; shortened.count > MOST_SCANNED && i < MOST_SCANNED; i++)
        shortened.alignments[i] = shortened.alignments[i * shortened.count / MOST_SCANNED];
    shortened.count = MIN(shortened.count, MOST_SCANNED);

    g_auto(posed_context) posed = context_with_poses(context, &fit->shifts);
    struct hypothesis hypothesis = fit->hypothesis;
    for (enum release release = RELEASE_NONE + 1; release < RELEASE_COUNT; release++) {
        hypothesis.release = release;
        hypothesis.has[PART_RELEASE] = false;
        bool borrows =
            release == RELEASE_HOLD
                ? hypothesis.has[PART_HOLD] || hypothesis.has[PART_THRUST]
                : release == RELEASE_GRAVITY_TO_LANDING && hypothesis.has[PART_GRAVITY_FALL];
        if (borrows)
            add(&variants, hypothesis, true);
        if (release == RELEASE_HOLD || hypothesis.steady)
            continue;
        hypothesis.has[PART_RELEASE] = true;
        scan_release(&posed, &shortened, 2 * fit->tolerance_px, &hypothesis);
        add(&variants, hypothesis, true);
    }
    return variants;
}

struct fit variant_settled(const struct fit_context *context, struct fit fit,
                           const struct variant *variant, double score_to_beat)
{
    fit.hypothesis = variant->hypothesis;
    fit_settle(context, &fit, variant->realigns, score_to_beat);
    return fit;
}
