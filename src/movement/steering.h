// How a game changes the player's sideways speed, tick by tick. Pixels and ticks; right is
// positive.
#pragma once

#include "motion/analysis.h"

enum law {
    LAW_UNKNOWN, // the clip does not show it
    LAW_INSTANT,
    LAW_LINEAR, // the speed changes by the value in each tick
    LAW_DRAG,   // each tick takes that share off the gap to the speed that the keys ask for
    LAW_COUNT,
};
extern const char *const law_names[LAW_COUNT];

// A stop is also the slowing from a run to a walk. A turn lasts while the player still moves the
// old way.
enum phase {
    PHASE_START,
    PHASE_STOP,
    PHASE_TURN,
    PHASE_AIR_START,
    PHASE_AIR_STOP,
    PHASE_AIR_TURN,
    PHASE_COUNT,
};

struct phase_info {
    const char *key;   // in report.json
    const char *label; // for people
};
extern const struct phase_info phase_infos[PHASE_COUNT];

struct easing {
    enum law law;
    struct estimate estimate;
    double longest_ticks; // of an instant one: how long a linear change may take, unseen; or 0
};

// The sideways push of a wall jump. Until the landing, it has its own stop, and its own
// turn, which also serves as the start.
struct kick {
    double speed;   // in its first tick; 0 when none was fitted
    int hold_ticks; // after the first, in which the keys do nothing
    struct easing stop, turn;
};

struct steering {
    struct estimate top_speed, run_speed; // a value of 0 was not shown
    struct easing easings[PHASE_COUNT];
    struct kick kick;
};

// What stands in for a phase that was not shown: the same on the ground, then the start, then an
// instant change.
struct easing steering_easing(const struct steering *steering, enum phase phase);

// The speed that the keys ask for. `stick` is -1, 0 or 1.
double steering_target(const struct steering *steering, int stick, bool run);
// The speed in the next tick.
double steering_step(const struct steering *steering, double speed, double target, bool airborne);

// What describes any law, on the ground and at the top speed. Tick counts include the first.
enum handling { HANDLING_TICKS_TO_TOP, HANDLING_STOP_PX, HANDLING_TURN_TICKS, HANDLING_COUNT };
extern const char *const handling_keys[HANDLING_COUNT];

// Its value is NAN where a phase that it needs was not shown.
struct estimate steering_handling(const struct steering *steering, enum handling handling);
