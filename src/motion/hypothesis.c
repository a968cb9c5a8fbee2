#include "motion/hypothesis.h"

#include <glib.h>
#include <math.h>

enum part hypothesis_source(const struct hypothesis *hypothesis, enum part part)
{
    if (hypothesis->has[part])
        return part;
    bool as_fall = part == PART_GRAVITY_FALL ||
                   (part == PART_GRAVITY_APEX && hypothesis->has[PART_APEX_SPEED]) ||
                   (part == PART_RELEASE && release_changes_gravity(hypothesis->release));
    if (!as_fall)
        return PART_COUNT;
    return hypothesis->has[PART_GRAVITY_FALL] ? PART_GRAVITY_FALL : PART_GRAVITY_RISE;
}

static double value_of(const struct hypothesis *hypothesis, enum part part)
{
    enum part source = hypothesis_source(hypothesis, part);
    const struct parameter *parameter = parameter_of(part, hypothesis->release);
    return source == PART_COUNT
               ? 0
               : CLAMP(hypothesis->value[source], parameter->least, parameter->most);
}

struct rule hypothesis_rule(const struct hypothesis *hypothesis)
{
    struct rule rule = {.release = hypothesis->release};
    for (enum part part = 0; part < PART_COUNT; part++)
        rule.values[part] = value_of(hypothesis, part);
    rule.hold_ticks = round(rule.hold_ticks);
    return rule;
}

int hypothesis_free_parts(const struct hypothesis *hypothesis)
{
    int count = 0;
    for (int part = 0; part < PART_COUNT; part++)
        count += hypothesis->has[part];
    return hypothesis->launch_only ? 1 : count;
}

bool hypothesis_has_switch(const struct hypothesis *hypothesis)
{
    return hypothesis->has[PART_GRAVITY_FALL] || hypothesis->has[PART_APEX_SPEED] ||
           hypothesis->has[PART_HOLD] || hypothesis->release == RELEASE_GRAVITY_TO_APEX;
}

struct apex hypothesis_apex(const struct hypothesis *hypothesis, int release_tick)
{
    struct rule rule = hypothesis_rule(hypothesis);
    struct flight flight = {0};
    struct apex apex;
    rule_step(&rule, &flight, true);
    do {
        apex = (struct apex){flight.tick, flight.height_px};
        rule_step(&rule, &flight, release_tick == HELD || flight.tick + 1 < release_tick);
    } while (flight.speed > 0 && flight.tick < LONGEST_FLIGHT_STEPS);
    return apex;
}

void hypothesis_fly(const struct hypothesis *hypothesis, int release_tick, double blur, int ticks,
                    double *heights_px)
{
    struct rule rule = hypothesis_rule(hypothesis);
    if (blur > 0)
        rule.hold_ticks = value_of(hypothesis, PART_HOLD);
    struct flight flight = {0};
    heights_px[0] = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        rule_step_blurred(&rule, &flight, release_tick == HELD || tick < release_tick, blur);
        heights_px[tick] = flight.height_px;
    }
}
