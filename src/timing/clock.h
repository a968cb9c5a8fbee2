// When each picture was drawn, in the game's ticks, from timestamps and from what moved.
#pragma once

#include "base/notes.h"
#include "base/track.h"

// What the user gave, or 0.
struct clock_options {
    double fps, tick_rate;
};

struct clock {
    double fps;       // pictures per second
    double tick_rate; // game updates per second
};

// Sets each observation's tick, phase and doubt in time. One that a pause hides is inferred.
struct clock clock_recover(struct track *track, struct clock_options given, struct notes *notes);
