// One model of when the pictures were drawn, and what it makes of each frame. The game's clock runs
// at a steady rate, and a picture shows the tick that it has reached, give or take a jitter. Any
// picture may be shown again instead, and now and then the clock slips: it loses or gains time.
#pragma once

#include "timing/series.h"

enum clock_kind {
    CLOCK_LOCKED,  // one tick for each period of the frame rate
    CLOCK_TICKING, // whole ticks at a rate of the game's own
    CLOCK_WALL,    // no ticks: a picture shows any moment near its timestamp
};

struct clock_model {
    enum clock_kind kind;
    double rate;         // ticks per second
    double jitter_ticks; // the standard deviation of how late a picture is drawn
    struct noise noise;
};

enum mark {
    MARK_NONE,
    MARK_LOST_TIME,
    MARK_GAINED_TIME,
    MARK_PAUSE,
    MARK_HANG, // motionless at the top of a jump, with its ticks left as they were
};

struct moment {
    double ticks;         // since the frame before
    double slipped_ticks; // gained for good, or lost if negative
    enum mark mark;
};

struct timeline {
    struct clock_model model;
    double suited_rate;     // when the movement contradicts the given rate; otherwise 0
    struct moment *moments; // one for each frame; free with g_free
};
