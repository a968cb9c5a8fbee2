// The clocks that suit a series best, and which of them holds in each frame.
#pragma once

#include "timing/stretches.h"

struct clocks {
    const struct series *series;
    struct clock_candidate candidates[MOST_CANDIDATES];
    int count;
    int *choices;             // a candidate for each frame
    struct clock_model usual; // that of most of the movement
    struct noise noise;       // that no pattern of ticks accounts for
    double cost;
};

struct clocks clocks_weigh(const struct series *series);
// The one clock that ticks at this rate.
struct clocks clocks_assume(const struct series *series, struct noise noise, double rate);
void clocks_free(struct clocks *clocks);

static inline const struct clock_model *clocks_model_at(const struct clocks *clocks, int frame)
{
    return &clocks->candidates[clocks->choices[frame]].model;
}

static inline const struct timing *clocks_timing_at(const struct clocks *clocks, int frame)
{
    return &clocks->candidates[clocks->choices[frame]].timings[frame];
}

// Whether the rates lie as far apart as an editor's change of speed would put them.
bool clocks_differ_in_speed(double rate, double other);
