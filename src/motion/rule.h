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
    RELEASE_HOLD,               // the hold or the thrust ends, and nothing else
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
    PART_THRUST,
    PART_THRUST_TICKS,
    PART_DRAG,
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
            double thrust;       // against gravity in the second tick, while held
            double thrust_ticks; // over which that fades to nothing, or lasts
            double drag;         // the share of the speed that each tick takes away
            double release_value;
        };
        double values[PART_COUNT];
    };
    enum release release;
    bool thrust_lasts; // at full strength, where it would otherwise fade
    // Where no formula fits: the height after each tick of a held jump, from the first. The values
    // above are then those of the nearest formula, which takes over after a release or the last
    // row.
    const double *table_px;
    int table_ticks;
    // Above 1, a tick is a picture, and the rule was fitted in this many steps to each.
    int steps_per_tick;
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
//     Until a release, a table gives the speed for as long as it lasts: skip to 7.
//  2. RELEASE_CAP caps the speed.
//  3. Gravity is chosen by the speed so far, which is rising if above 0: that of a release, else
//     gravity_apex, else gravity_rise or gravity_fall. Drag adds to it, and in an unreleased rise
//     what is left of the thrust takes from it.
//  4. That is taken off the speed, but for the part of the tick that lies within an unreleased
//  hold.
//  5. The scaling releases multiply a speed that is still above 0.
//  6. A fall is limited to `terminal`.
//  7. The height grows by the speed.
void rule_step(const struct rule *rule, struct flight *flight, bool held);
// Steps on to `last_tick`, and puts each height at its tick. Each change of gravity is spread over
// `blur` ticks, which gives least squares a slope to follow where the rule has a step.
void rule_fly(const struct rule *rule, struct flight flight, int release_tick, double blur,
              int last_tick, double *restrict heights_px);

// The share of the thrust that acts in the tick after this one.
static inline double rule_thrust_share(const struct rule *rule, int tick)
{
    double left_ticks = rule->thrust_ticks - (tick - 1);
    if (left_ticks <= 0)
        return 0;
    return !rule->thrust_lasts ? left_ticks / rule->thrust_ticks : left_ticks < 1 ? left_ticks : 1;
}

// Whether it goes up and down at constant speeds: its gravity is only there to turn it round at
// once.
bool rule_is_steady(const struct rule *rule);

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

static inline int rule_steps_per_tick(const struct rule *rule)
{
    return rule->steps_per_tick > 1 ? rule->steps_per_tick : 1;
}

// The rule in those steps. Whole pictures would miss its top, and the moment of its landing.
struct rule rule_in_steps(const struct rule *rule);
