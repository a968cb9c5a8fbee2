// The equations of a jump that is one parabola. Any unit of length will do; time is in seconds.
#pragma once

#include "base/failure.h"
#include "motion/rule.h"

// People seldom manage a shorter press.
#define DESIGN_TAP_S 0.2

// What is not given, or cannot be worked out from what is, is NAN.
struct design {
    // Give exactly two. Gravity may have either sign, and comes back as a magnitude.
    double height, time, gravity, velocity;
    double min_height; // the rise after a release
    double mass, step;

    double termination_velocity;     // a release caps the upward speed to this
    double termination_time;         // the last moment at which a release matters
    double termination_time_article; // as the article prints it: the time then left to the apex
    double tap_height;               // of a press of DESIGN_TAP_S
    double impulse, force;
};

// Nothing given.
struct design design_blank(void);

// Fills in the rest. Impossible values fail with STATUS_USAGE.
bool design_solve(struct design *design, struct failure *failure);

// The rule whose ticks all lie on a solved design's parabola.
struct rule design_rule(const struct design *design, double px_per_unit, double tick_rate);
