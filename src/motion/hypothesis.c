#include "motion/hypothesis.h"

#include <glib.h>
#include <math.h>
#include <string.h>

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
    struct rule rule = {.release = hypothesis->release,
                        .thrust_lasts = hypothesis->thrust_lasts,
                        .table_px = hypothesis->table_px,
                        .table_ticks = hypothesis->table_ticks};
    for (enum part part = 0; part < PART_COUNT; part++)
        rule.values[part] = value_of(hypothesis, part);
    rule.hold_ticks = round(rule.hold_ticks);
    if (hypothesis->steady)
        rule.gravity_rise = rule.gravity_fall = rule.launch + rule.terminal;
    return rule;
}

bool hypothesis_has_same_parts(const struct hypothesis *a, const struct hypothesis *b)
{
    return a->release == b->release && a->steady == b->steady &&
           a->thrust_lasts == b->thrust_lasts && memcmp(a->has, b->has, sizeof a->has) == 0;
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
    heights_px[0] = 0;
    rule_fly(&rule, (struct flight){0}, release_tick, blur, ticks, heights_px);
}

bool hypothesis_shapes_rise(const struct hypothesis *hypothesis)
{
    const bool *has = hypothesis->has;
    return has[PART_HOLD] || has[PART_APEX_SPEED] || has[PART_THRUST] || has[PART_DRAG];
}
