// A game's jump, tick by tick. Pixels and ticks, as magnitudes; speed and height are up positive.
#pragma once

#include <stdbool.h>

// What letting go of the button does.
enum cut {
    CUT_NONE,
    CUT_CAP,                // upward speed is capped to cut_value
    CUT_SCALE_ONCE,         // upward speed is multiplied by cut_value, once
    CUT_SCALE_EACH_TICK,    // the same, on every tick of the rise
    CUT_GRAVITY_TO_APEX,    // gravity is cut_value while still rising
    CUT_GRAVITY_TO_LANDING, // gravity is cut_value from then on
    CUT_HOLD,               // the rise at constant speed ends
};

struct rule {
    double launch; // the rise in the first tick
    double gravity_rise, gravity_fall;
    double terminal;     // the fastest fall; 0 for no limit
    double apex_speed;   // slower than this, up or down, gravity is gravity_apex; 0 for never
    double gravity_apex; // may be above or below the other two
    int hold_ticks;      // ticks that rise by `launch` while held, the first included; 0 for none
    enum cut cut;
    double cut_value;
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
//  1. A release is final: pressing again does nothing. With CUT_NONE the button is ignored.
//  2. In the first `hold_ticks` ticks, until a release, the speed stays as it is: skip to 7.
//  3. CUT_CAP caps the speed.
//  4. Gravity is chosen by the speed so far, which is rising if above 0: that of a gravity cut,
//     else gravity_apex, else gravity_rise or gravity_fall. It is taken off the speed.
//  5. The scaling cuts multiply a speed that is still above 0.
//  6. A fall is limited to `terminal`.
//  7. The height grows by the speed.
void rule_step(const struct rule *rule, struct flight *flight, bool held);
