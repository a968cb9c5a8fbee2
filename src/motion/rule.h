// A game's jump, tick by tick. Pixels and ticks, as magnitudes; speed and height are up positive.
#pragma once

#include <stdbool.h>

// What letting go of the button does.
enum release {
    RELEASE_NONE,
    RELEASE_CAP,                // upward speed is capped to release_value
    RELEASE_SCALE_ONCE,         // upward speed is multiplied by release_value, once
    RELEASE_SCALE_EACH_TICK,    // the same, on every tick of the rise
    RELEASE_GRAVITY_TO_APEX,    // gravity is release_value while still rising
    RELEASE_GRAVITY_TO_LANDING, // gravity is release_value from then on
    RELEASE_HOLD,               // the rise at constant speed ends
    RELEASE_COUNT,
};

// In the order of the rule's values. Each has a row in parameters.c.
enum part {
    PART_LAUNCH,
    PART_GRAVITY_RISE,
    PART_GRAVITY_FALL,
    PART_TERMINAL,
    PART_APEX_SPEED,
    PART_GRAVITY_APEX,
    PART_HOLD,
    PART_RELEASE,
    PART_COUNT,
};

// A part that the rule lacks is 0.
struct rule {
    union {
        struct {
            double launch; // the rise in the first tick
            double gravity_rise, gravity_fall;
            double terminal;     // the fastest fall
            double apex_speed;   // slower than this, up or down, gravity is gravity_apex
            double gravity_apex; // may be above or below the other two
            double hold_ticks;   // that rise by `launch` while held, the first included
            double release_value;
        };
        double values[PART_COUNT];
    };
    enum release release;
};

// Starts zeroed, at takeoff.
struct flight {
    int tick;
    double height_px;
    double speed; // the rise in the last tick
    bool released;
};

// Moves on by one tick. The first always rises by `launch`, whatever `held` says. In each later
// one:
//  1. A release is final: pressing again does nothing. With RELEASE_NONE the button is ignored.
//  2. RELEASE_CAP caps the speed.
//  3. Gravity is chosen by the speed so far, which is rising if above 0: that of a release, else
//     gravity_apex, else gravity_rise or gravity_fall.
//  4. It is taken off the speed, but for the part of the tick that lies within an unreleased hold.
//  5. The scaling releases multiply a speed that is still above 0.
//  6. A fall is limited to `terminal`.
//  7. The height grows by the speed.
void rule_step(const struct rule *rule, struct flight *flight, bool held);
// The same with each change of gravity spread over `blur_ticks`, which gives least squares a slope
// to follow where the rule has a step.
void rule_step_blurred(const struct rule *rule, struct flight *flight, bool held,
                       double blur_ticks);

enum { HELD = 0, MOST_AIR_TICKS = 20000 };

struct summary {
    double height_px;
    int ticks_to_apex;
    int air_ticks; // back to the level of takeoff; MOST_AIR_TICKS for a jump that never lands
};

// `release_tick` is the first without the button, counted from 1, or HELD.
struct summary rule_summary(const struct rule *rule, int release_tick);

// The rule whose steps, of another length than this one's ticks, lie on the same path.
struct rule rule_resample(const struct rule *rule, double ticks_per_step);
