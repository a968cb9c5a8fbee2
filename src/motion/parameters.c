#include "motion/parameters.h"

#include <stddef.h>

// Wide of any game, and narrow enough that no arithmetic on them overflows.
#define POSITIVE 1e-6, 1e6

// clang-format off
static const struct parameter PARTS[PART_COUNT] = {
    [PART_LAUNCH] = {"launch", "launch", UNIT_SPEED, POSITIVE,
                     "the first step, which has no gravity", NULL},
    [PART_GRAVITY_RISE] = {"gravity_rise", "rising gravity", UNIT_GRAVITY, POSITIVE,
                           NULL, NULL},
    [PART_GRAVITY_FALL] = {"gravity_fall", "falling gravity", UNIT_GRAVITY, POSITIVE,
                           NULL, NULL},
    [PART_TERMINAL] = {"terminal", "fastest fall", UNIT_SPEED, POSITIVE,
                       NULL, NULL},
    [PART_APEX_SPEED] = {"apex_speed", "apex speed", UNIT_SPEED, POSITIVE,
                         "slower than this is the top", NULL},
    [PART_GRAVITY_APEX] = {"gravity_apex", "apex gravity", UNIT_GRAVITY, POSITIVE,
                           "around the top of the jump", NULL},
    [PART_HOLD] = {"hold_ticks", "steady rise", UNIT_TICKS, 0, 1e6,
                   "gravity waits this long", NULL},
    [PART_THRUST] = {"thrust", "thrust", UNIT_GRAVITY, POSITIVE,
                     "against gravity at takeoff, while the button is held", NULL},
    [PART_THRUST_TICKS] = {"thrust_ticks", "thrust ends in", UNIT_TICKS, POSITIVE,
                           "from the takeoff", NULL},
    [PART_DRAG] = {"drag", "drag", UNIT_FACTOR, 1e-6, 1,
                   "the share of the speed lost in each step", NULL},
};

static const struct parameter RELEASES[RELEASE_COUNT] = {
    [RELEASE_CAP] = {"cap", "cap on release", UNIT_SPEED, 0, 1e6,
                     "caps the upward speed", "clamp"},
    [RELEASE_SCALE_ONCE] = {"scale_once", "release factor", UNIT_FACTOR, 0, 1,
                            "scales the upward speed, once", "clamp"},
    [RELEASE_SCALE_EACH_TICK] = {"scale_each_tick", "release factor", UNIT_FACTOR,
                                 0, 1, "scales the upward speed in each step", "clamp"},
    [RELEASE_GRAVITY_TO_APEX] = {"to_apex", "release gravity", UNIT_GRAVITY,
                                 POSITIVE, "raises gravity until the apex", "gravity"},
    [RELEASE_GRAVITY_TO_LANDING] = {"to_landing", "release gravity", UNIT_GRAVITY,
                                    POSITIVE, "raises gravity until landing", "gravity"},
    [RELEASE_HOLD] = {"hold", NULL, UNIT_FACTOR, 0, 0, "ends the upward push", "hold"},
};
// clang-format on

const struct parameter *parameter_of(enum part part, enum release release)
{
    return part == PART_RELEASE ? &RELEASES[release] : &PARTS[part];
}

double unit_factor(enum unit unit, double lengths_per_px, double ticks_per_step)
{
    double speed = lengths_per_px * ticks_per_step;
    return unit == UNIT_SPEED ? speed : unit == UNIT_GRAVITY ? speed * ticks_per_step : 1;
}

bool rule_has_value(const struct rule *rule, enum part part)
{
    if (part == PART_RELEASE)
        return RELEASES[rule->release].label != NULL;
    return rule->values[part] > 0 &&
           (part != PART_GRAVITY_FALL || rule->gravity_fall != rule->gravity_rise);
}

const char *rule_label(const struct rule *rule, enum part part)
{
    bool lone = part == PART_GRAVITY_RISE && !rule_has_value(rule, PART_GRAVITY_FALL);
    return lone ? "gravity" : parameter_of(part, rule->release)->label;
}
