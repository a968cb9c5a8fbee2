#include "motion/model.h"

#include <math.h>

#include "base/numeric.h"
#include "motion/intervals.h"

enum { FIXED_POINT_ONE = 256, STANDING_POINTS = 3 };
static const double NO_GAIN_PX = 0.05;
static const double ANCHOR_DOUBT_SHARE = 0.16; // of the sprite's height
static const double MOST_ANCHOR_MARGIN = 0.05;
static const double FALL_RISES = 1.5;     // the time from takeoff by which a fall shows its gravity
static const double HEAVY_FALL_RATIO = 2; // to the rise's gravity, in games that have two

const char *const model_kind_names[MODEL_KIND_COUNT] = {"standing", "running", "double"};

// Games with sub-pixels mostly count in sixteenths or 256ths. An interval that is narrow for its
// step and still holds a multiple of it makes that multiple worth naming.
static void name_candidate(struct estimate *estimate)
{
    static const int DENOMINATORS[] = {16, FIXED_POINT_ONE};
    for (size_t i = 0; i < G_N_ELEMENTS(DENOMINATORS); i++) {
        double low = estimate->low * DENOMINATORS[i];
        double high = estimate->high * DENOMINATORS[i];
        bool finest = DENOMINATORS[i] == FIXED_POINT_ONE;
        if (ceil(low) == floor(high) && (finest || high - low < 0.75) && high < SHRT_MAX) {
            estimate->candidate_numerator = (int)floor(high) * (FIXED_POINT_ONE / DENOMINATORS[i]);
            estimate->candidate_denominator = FIXED_POINT_ONE;
            return;
        }
    }
}

static struct rule rule_per_tick(const struct hypothesis *hypothesis, int stride)
{
    struct rule fitted = hypothesis_rule(hypothesis);
    fitted.steps_per_tick = stride;
    return stride == 1 ? fitted : rule_resample(&fitted, stride);
}

// A part's value, or for PART_COUNT the slope of the path at takeoff.
static double figure_of(const struct hypothesis *hypothesis, int stride, enum part part)
{
    struct rule rule = rule_per_tick(hypothesis, stride);
    if (part < PART_COUNT)
        return rule.values[part];
    struct rule fitted = hypothesis_rule(hypothesis);
    const double instant_ticks = 1e-6;
    return rule_resample(&fitted, instant_ticks).launch / instant_ticks * stride;
}

static void take_in(struct estimate *estimate, double value, double margin)
{
    estimate->low = fmax(fmin(estimate->low, value - margin), 0);
    estimate->high = fmax(estimate->high, value + margin);
}

// Whether the other rule has that part too, and with the same meaning.
static bool shares_part(const struct hypothesis *own, const struct hypothesis *other,
                        enum part part)
{
    if (part <= PART_GRAVITY_FALL || part == PART_COUNT)
        return !other->steady;
    return hypothesis_source(other, part) != PART_COUNT &&
           (part == PART_RELEASE ? own->release == other->release
                                 : own->thrust_lasts == other->thrust_lasts);
}

// Where a rule with other parts or ticks fits about as well, the interval takes in its value too.
static struct estimate estimate_part(const struct search *search, const double *margins, int stride,
                                     enum part part)
{
    const struct hypothesis *hypothesis = &search->best.hypothesis;
    enum part source = part == PART_COUNT ? PART_LAUNCH : hypothesis_source(hypothesis, part);
    double value = figure_of(hypothesis, stride, part);
    struct estimate estimate = {.value = value, .low = value, .high = value};
    if (source == PART_COUNT)
        return estimate;
    struct hypothesis moved = *hypothesis;
    moved.value[source] = fmax(moved.value[source], 0) - margins[source];
    estimate.low = figure_of(&moved, stride, part);
    moved.value[source] += 2 * margins[source];
    estimate.high = figure_of(&moved, stride, part);
    double margin = (estimate.high - estimate.low) / 4;
    for (int i = 0; i < search->alternative_count; i++) {
        const struct alternative *other = &search->alternatives[i];
        if (search_allows(search, other) && shares_part(hypothesis, &other->hypothesis, part))
            take_in(&estimate, figure_of(&other->hypothesis, stride, part), margin);
    }
    if (stride == 1 && part < PART_COUNT)
        name_candidate(&estimate);
    return estimate;
}

void model_describe_flight(struct model *model)
{
    const struct rule fine = rule_in_steps(&model->rule);
    const struct rule *rule = &fine;
    int stride = rule_steps_per_tick(&model->rule);
    struct summary held = rule_summary(rule, HELD);
    model->height_px = held.height_px;
    model->ticks_to_apex = (double)held.ticks_to_apex / stride;
    model->air_ticks =
        held.air_ticks < MOST_AIR_TICKS ? (double)held.air_ticks / stride : MOST_AIR_TICKS;
    if (rule->release == RELEASE_NONE)
        return;
    int steps = 1;
    while (steps < LONGEST_FLIGHT_STEPS &&
           rule_summary(rule, steps + 1).height_px < held.height_px - NO_GAIN_PX)
        steps++;
    model->longest_hold_ticks = (steps + stride - 1) / stride;
}

// The anchor of a sprite that deforms wanders alike in every jump, which no residual shows.
static void allow_for_deformation(const struct trace *trace, const struct hypothesis *hypothesis,
                                  double *margins)
{
    // The first pixels of that pass for noise, which the margins have already.
    double doubt_px = fmax(ANCHOR_DOUBT_SHARE * trace->sprite_height_px - 2, 0);
    double share = doubt_px / hypothesis_apex(hypothesis, HELD).height_px;
    for (enum part part = 0; part <= PART_TERMINAL && trace->track->deforms; part++)
        if (margins[part] > 0) {
            // A gravity goes with the square of a speed.
            double own = parameter_of(part, RELEASE_NONE)->unit == UNIT_GRAVITY ? 2 * share : share;
            margins[part] =
                hypot(margins[part], fmin(own, MOST_ANCHOR_MARGIN) * hypothesis->value[part]);
        }
}

// How far the player usually rises into the last picture before the rule takes off. A change of
// pose, or a sprite that was stretched into the ground, says nothing of that.
static double early_rise_px(const struct fit_context *context, const struct fit *fit)
{
    const struct trace *trace = context->trace;
    double rises_px[MOST_POOLED];
    int count = 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++) {
        int last = each->arc->start;
        while (last < each->arc->top && alignment_step(context, each, last + 1) == 0)
            last++;
        if (!fit_explains(fit, each) || last - STANDING_POINTS < each->arc->rest_start)
            continue;
        const struct trace_point *point = &trace->points[last];
        double ground_px = fmax(point[-1].body_px, point[-STANDING_POINTS].body_px);
        rises_px[count++] = point->pose == point[-1].pose ? point->body_px - ground_px : 0;
    }
    return count ? median(rises_px, count) : 0;
}

// Noise hides the first of a rise, so it may have begun sooner than the rule's. Returns the launch
// that it would then have, in the fit's own steps: far lower if the rise gains speed.
static double earlier_launch(const struct fit_context *context, const struct fit *fit)
{
    const struct arc *arc = fit->pool.alignments[0].arc;
    struct rule rule = hypothesis_rule(&fit->hypothesis);
    double gain = rule.thrust - rule.gravity_rise;
    if (arc->exact)
        return rule.launch;
    if (gain > 0) {
        double speed = rule.launch - gain / 2; // at takeoff
        double square = squared(speed) - 2 * gain * (0.5 + arc->ground_sigma_px);
        return square > 0 ? sqrt(square) + gain / 2 : 0;
    }
    double rise_px = early_rise_px(context, fit);
    if (rise_px <= 2 * context->trace->noise_px)
        return rule.launch;
    return 2 * rise_px < rule.launch * context->stride ? 0 : rule.launch - gain;
}

// Where a release makes the rest of the flight heavier, only a jump that is held on the way down
// shows that the fall is lighter otherwise.
static int count_falls_shown(const struct fit_context *context, const struct fit *fit)
{
    bool needs_hold = fit->hypothesis.release == RELEASE_GRAVITY_TO_LANDING;
    int count = 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++) {
        double steps = each->release_step == HELD || !needs_hold
                           ? alignment_step(context, each, each->last)
                           : each->release_step;
        int apex_step =
            hypothesis_apex(&fit->hypothesis, needs_hold ? HELD : each->release_step).step;
        count += fit_explains(fit, each) && steps >= FALL_RISES * apex_step ? each->repeats : 0;
    }
    return count;
}

// A double jump or a ledge may end every jump near its top.
static void allow_for_unseen_fall(const struct fit_context *context, const struct fit *fit,
                                  struct model *model)
{
    int count = count_falls_shown(context, fit);
    struct estimate *fall = &model->estimates[PART_GRAVITY_FALL];
    if (fit->hypothesis.release == RELEASE_GRAVITY_TO_LANDING && count < 2)
        take_in(fall, model->rule.release_value, 0);
    else if (count == 0 && !fit->hypothesis.has[PART_GRAVITY_FALL])
        take_in(fall, HEAVY_FALL_RATIO * fall->value, 0);
}

// The rule scales the speed after gravity, and many games do so before. Returns the factor with
// which those would make the same short jumps, by least squares.
static double factor_before_gravity(const struct fit *fit)
{
    struct rule rule = hypothesis_rule(&fit->hypothesis);
    double speeds = 0;
    double squares = 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++) {
        struct flight flight = {0};
        while (fit_explains(fit, each) && flight.tick < each->release_step - 1)
            rule_step(&rule, &flight, true);
        speeds += fmax(flight.speed, 0);
        squares += squared(fmax(flight.speed, 0));
    }
    double gain = squares > 0 ? (1 - rule.release_value) * rule.gravity_rise * speeds / squares : 0;
    return fmin(rule.release_value + gain, 1);
}

struct model model_of_family(const struct families *families, int index)
{
    const struct family *family = &families->items[index];
    struct search search = family->search;
    search.best.hypothesis.table_ticks = 0; // the intervals are the formula's
    double margins[PART_COUNT];
    if (family->table_px)
        search.best.tolerance_px = INFINITY;
    intervals_find_margins(&family->context, &search.best, margins);
    if (index > 0) {
        double inherited[PART_COUNT];
        intervals_find_margins(&families->items[0].context, &families->items[0].search.best,
                               inherited);
        for (enum part part = 0; part < PART_COUNT; part++)
            if (search.best.hypothesis.fixed[part])
                margins[part] = inherited[part];
        if (search.best.hypothesis.fixed[PART_GRAVITY_RISE])
            margins[PART_LAUNCH] = hypot(margins[PART_LAUNCH], inherited[PART_LAUNCH]);
    }
    allow_for_deformation(family->context.trace, &search.best.hypothesis, margins);
    int stride = families->context.stride;
    struct model model = {.rule = rule_per_tick(&family->search.best.hypothesis, stride),
                          .takeoff_speed = estimate_part(&search, margins, stride, PART_COUNT)};
    for (enum part part = 0; part < PART_COUNT; part++)
        model.estimates[part] = estimate_part(&search, margins, stride, part);
    struct rule fitted = hypothesis_rule(&family->search.best.hypothesis);
    double hidden = (fitted.launch - earlier_launch(&family->context, &search.best)) * stride;
    take_in(&model.estimates[PART_LAUNCH], model.estimates[PART_LAUNCH].value - hidden, 0);
    take_in(&model.takeoff_speed, model.takeoff_speed.value - hidden, 0);
    if (index == 0)
        allow_for_unseen_fall(&family->context, &search.best, &model);
    if (fitted.release == RELEASE_SCALE_ONCE && fitted.release_value > 0)
        take_in(&model.estimates[PART_RELEASE], factor_before_gravity(&search.best),
                margins[PART_RELEASE]);
    model_describe_flight(&model);
    return model;
}
