// What the clocks that suit a series best make of it, put together on one scale of ticks.
#pragma once

#include "timing/model.h"

enum mark {
    MARK_NONE,
    MARK_REPEAT,
    MARK_SKIP,
    MARK_PAUSE,
    MARK_PAUSE_AT_APEX,
    MARK_HANG, // motionless at the top of a jump, with its ticks left as they were
};

struct moment {
    double ticks; // since the frame before
    float sigma_ticks;
    double speed; // at which the video plays here, where 1 is the usual
    enum mark mark;
};

struct timeline {
    struct clock_model model; // of most of the movement, at the rate by which ticks are counted
    bool contradicted;        // the movement does not suit the given rate
    double suited_rate;       // but this one
    struct moment *moments;   // one for each frame; free with g_free
};

// `given_rate` is the user's, or 0 to find it.
struct timeline timeline_of(const struct series *series, double given_rate);
