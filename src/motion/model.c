#include "motion/model.h"

#include <math.h>

#include "motion/intervals.h"

enum { FIXED_POINT_ONE = 256 };
static const double NO_GAIN_PX = 0.05;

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
    struct rule rule = rule_resample(&fitted, stride);
    rule.hold_ticks = round(rule.hold_ticks);
    return rule;
}

static struct estimate estimate_part(const struct hypothesis *hypothesis, const double *margins,
                                     int stride, enum part part)
{
    enum part source = hypothesis_source(hypothesis, part);
    if (source == PART_COUNT)
        return (struct estimate){NAN, NAN, NAN, 0, 0};
    double values[3];
    for (int side = -1; side <= 1; side++) {
        struct hypothesis moved = *hypothesis;
        moved.value[source] = fmax(moved.value[source], 0) + side * margins[source];
        values[side + 1] = rule_per_tick(&moved, stride).values[part];
    }
    struct estimate estimate = {.low = values[0], .value = values[1], .high = values[2]};
    if (stride == 1)
        name_candidate(&estimate);
    return estimate;
}

static void describe_flight(struct model *model)
{
    struct summary held = rule_summary(&model->rule, HELD);
    model->height_px = held.height_px;
    model->ticks_to_apex = held.ticks_to_apex;
    model->air_ticks = held.air_ticks;
    if (model->rule.release == RELEASE_NONE)
        return;
    model->longest_hold_ticks = 1;
    while (model->longest_hold_ticks < LONGEST_FLIGHT_STEPS &&
           rule_summary(&model->rule, model->longest_hold_ticks + 1).height_px <
               held.height_px - NO_GAIN_PX)
        model->longest_hold_ticks++;
}

struct model model_of_family(const struct families *families, int index)
{
    const struct family *family = &families->items[index];
    const struct hypothesis *hypothesis = &family->fit.hypothesis;
    double margins[PART_COUNT];
    intervals_find_margins(&family->context, &family->fit, margins);
    if (family->parent != NO_FAMILY) {
        const struct family *parent = &families->items[family->parent];
        double own_margin = margins[PART_LAUNCH];
        intervals_find_margins(&parent->context, &parent->fit, margins);
        margins[PART_LAUNCH] = hypot(margins[PART_LAUNCH], own_margin);
    }
    // A lone takeoff that was read a tick early or late passes for a launch of its own.
    if (index > 0 && family->fit.count == 1 && !family->fit.alignments[0].arc->exact)
        margins[PART_LAUNCH] += hypothesis->value[PART_GRAVITY_RISE];
    int stride = families->context.stride;
    struct model model = {.rule = rule_per_tick(hypothesis, stride)};
    for (enum part part = 0; part < PART_COUNT; part++)
        model.estimates[part] = estimate_part(hypothesis, margins, stride, part);
    describe_flight(&model);
    return model;
}
