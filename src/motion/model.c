#include "motion/model.h"

#include <math.h>

#include "motion/margins.h"

enum { FIXED_POINT_ONE = 256 };
static const double NO_GAIN_PX = 0.05;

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

// The rule that takes one step for `stride` of this one's.
static struct rule coarsened(struct rule rule, int stride)
{
    double area = stride * stride;
    // Gravity is taken off all at once, and not bit by bit over the finer steps.
    double lag = rule.gravity_rise * stride * (stride - 1) / 2;
    struct rule coarse = {
        .launch = rule.launch * stride - (rule.hold_ticks ? 0 : lag),
        .gravity_rise = rule.gravity_rise * area,
        .gravity_fall = rule.gravity_fall * area,
        .terminal = rule.terminal * stride,
        .apex_speed = rule.apex_speed * stride,
        .gravity_apex = rule.gravity_apex * area,
        .hold_ticks = (rule.hold_ticks + stride - 1) / stride,
        .cut = rule.cut,
        .cut_value = rule.cut_value,
    };
    if (rule.cut == CUT_CAP)
        coarse.cut_value = rule.cut_value * stride + lag;
    else if (rule.cut == CUT_SCALE_EACH_TICK)
        coarse.cut_value = pow(rule.cut_value, stride);
    else if (cut_changes_gravity(rule.cut))
        coarse.cut_value *= area;
    return coarse;
}

static double rule_part(const struct rule *rule, enum part part)
{
    const double values[PART_COUNT] = {
        [PART_LAUNCH] = rule->launch,
        [PART_GRAVITY_RISE] = rule->gravity_rise,
        [PART_GRAVITY_FALL] = rule->gravity_fall,
        [PART_TERMINAL] = rule->terminal,
        [PART_APEX_SPEED] = rule->apex_speed,
        [PART_GRAVITY_APEX] = rule->gravity_apex,
        [PART_HOLD] = rule->hold_ticks,
        [PART_CUT] = rule->cut_value,
    };
    return values[part];
}

static struct estimate estimate_part(const struct guess *guess, const double *margins, int stride,
                                     enum part part)
{
    enum part source = guess_source(guess, part);
    if (source == PART_COUNT)
        return (struct estimate){NAN, NAN, NAN, 0, 0};
    double values[3];
    for (int side = -1; side <= 1; side++) {
        struct guess moved = *guess;
        moved.value[source] = fmax(moved.value[source], 0) + side * margins[source];
        struct rule rule = coarsened(guess_rule(&moved), stride);
        values[side + 1] = rule_part(&rule, part);
    }
    struct estimate estimate = {.low = values[0], .value = values[1], .high = values[2]};
    if (stride == 1)
        name_candidate(&estimate);
    return estimate;
}

static double height_with_hold(const struct rule *rule, int held_ticks, int *ticks_to_apex)
{
    struct flight flight = {0};
    double top_px = 0;
    for (*ticks_to_apex = 0; *ticks_to_apex < LONGEST_FLIGHT_STEPS; ++*ticks_to_apex) {
        rule_step(rule, &flight, flight.tick < held_ticks);
        if (flight.speed <= 0)
            break;
        top_px = flight.height_px;
    }
    return top_px;
}

static void describe_flight(struct model *model)
{
    const struct rule *rule = &model->rule;
    model->height_px = height_with_hold(rule, INT_MAX, &model->ticks_to_apex);
    struct flight flight = {0};
    do
        rule_step(rule, &flight, true);
    while (flight.height_px > NO_GAIN_PX && flight.tick < 2 * LONGEST_FLIGHT_STEPS);
    model->air_ticks = flight.tick;
    if (rule->cut == CUT_NONE)
        return;
    int ticks = 0;
    model->longest_hold_ticks = 1;
    while (height_with_hold(rule, model->longest_hold_ticks, &ticks) <
           model->height_px - NO_GAIN_PX)
        model->longest_hold_ticks++;
}

struct model model_of_family(const struct families *families, int index)
{
    const struct family *family = &families->items[index];
    const struct guess *guess = &family->fit.guess;
    double margins[PART_COUNT];
    margins_find(&family->bench, &family->fit, margins);
    if (family->parent != NO_FAMILY) {
        const struct family *parent = &families->items[family->parent];
        double own_margin = margins[PART_LAUNCH];
        margins_find(&parent->bench, &parent->fit, margins);
        margins[PART_LAUNCH] = hypot(margins[PART_LAUNCH], own_margin);
    }
    // A lone takeoff that was read a tick early or late passes for a launch of its own.
    if (index > 0 && family->fit.count == 1 && !family->fit.trials[0].arc->exact)
        margins[PART_LAUNCH] += guess->value[PART_GRAVITY_RISE];
    int stride = families->bench.stride;
    struct model model = {
        .rule = coarsened(guess_rule(guess), stride),
        .launch = estimate_part(guess, margins, stride, PART_LAUNCH),
        .gravity_rise = estimate_part(guess, margins, stride, PART_GRAVITY_RISE),
        .gravity_fall = estimate_part(guess, margins, stride, PART_GRAVITY_FALL),
        .terminal = estimate_part(guess, margins, stride, PART_TERMINAL),
        .apex_speed = estimate_part(guess, margins, stride, PART_APEX_SPEED),
        .gravity_apex = estimate_part(guess, margins, stride, PART_GRAVITY_APEX),
        .cut_value = estimate_part(guess, margins, stride, PART_CUT),
    };
    describe_flight(&model);
    return model;
}
