// The game's ticks, from timestamps and from what moved.
#pragma once

#include "base/notes.h"
#include "base/track.h"

struct clock {
    double fps;       // pictures per second
    double tick_rate; // game updates per second
};

// Sets each observation's tick. `tick_rate` is the user's, or 0 to find it.
struct clock clock_recover(struct track *track, double tick_rate, struct notes *notes);
