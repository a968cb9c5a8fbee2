// A rule while it is being fitted: which parts it has, and a value for each.
#pragma once

#include "motion/rule.h"

enum part {
    PART_LAUNCH,
    PART_GRAVITY_RISE,
    PART_GRAVITY_FALL,
    PART_TERMINAL,
    PART_APEX_SPEED,
    PART_GRAVITY_APEX,
    PART_HOLD,
    PART_CUT,
    PART_COUNT,
};

// A gravity that is not a part of its own is borrowed: the falling one from the rising one, and
// those of the apex and of a cut from the falling one.
struct guess {
    bool has[PART_COUNT];
    double value[PART_COUNT];
    enum cut cut;
    bool launch_only; // the other parts were taken from another jump of the same game
};

struct rule guess_rule(const struct guess *guess);
// The part whose value stands for `part`, or PART_COUNT if the rule has no such thing.
enum part guess_source(const struct guess *guess, enum part part);
int guess_free_parts(const struct guess *guess);
// Whether gravity changes at some speed or tick, so that flights jump as the values change.
bool guess_has_switch(const struct guess *guess);

static inline bool cut_changes_gravity(enum cut cut)
{
    return cut == CUT_GRAVITY_TO_APEX || cut == CUT_GRAVITY_TO_LANDING;
}

enum { HELD = 0 }; // as a release tick
enum { LONGEST_FLIGHT_STEPS = 1000 };

// Fills heights_px[0] to heights_px[ticks]. A `blur` above 0 spreads each change of gravity over
// that share of a tick, which gives least squares a slope to follow where the real rule has a step.
void guess_fly(const struct guess *guess, int release_tick, double blur, int ticks,
               double *heights_px);

struct apex {
    int step; // the last that rises
    double height_px;
};
struct apex guess_apex(const struct guess *guess, int release_tick);
