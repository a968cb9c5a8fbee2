// A model of when the pictures were drawn, and what it makes of a series.
#pragma once

#include "timing/series.h"

// Of a steady clock: it softens the edge of a tick, which timestamps do not give exactly.
static const double LEAST_JITTER_TICKS = 0.02;

static const double NOISE_STEP = 1.5; // the factor between the levels that are tried

enum clock_kind {
    CLOCK_LOCKED,  // one tick for each of the recorder's beats
    CLOCK_TICKING, // whole ticks at a rate of the game's own
    CLOCK_WALL,    // no ticks: a picture shows any moment near its timestamp
};

// What speaks for a ticking clock's rate, apart from the movement.
enum rate_source { RATE_GIVEN, RATE_USUAL, RATE_ODD, RATE_FROM_LATTICE };

struct clock_model {
    enum clock_kind kind;
    enum rate_source source;
    double rate;         // ticks per second
    double jitter_ticks; // the standard deviation of how late a picture is drawn
    double drift_ticks;  // the same of how far the two clocks move apart in a frame
    double repeat_cost;  // of a picture that is shown again when a tick is due
    double skip_cost;    // of any other slip, which leaves no trace in the picture
    double prior_cost;   // how unusual such a clock is
    struct noise noise;
    bool phase_known;
    double tick_time_s; // if so, a moment at which a tick begins
};

static inline bool model_is_uneven(const struct clock_model *model)
{
    return model->kind == CLOCK_WALL || model->jitter_ticks > 0.1;
}

// The filter is only a rough account of a game, and a clock with more freedom fits some of the
// difference. It pays this for each frame with movement: about a fifth of what a true pattern
// gains.
static inline double model_freedom_cost(const struct clock_model *model,
                                        const struct series *series)
{
    if (model->source == RATE_FROM_LATTICE)
        return 0;
    return 0.1 * (model_is_uneven(model) + 0.3 * (model->kind == CLOCK_TICKING) +
                  0.5 * MAX(model->rate / series->fps - 1, 0));
}

// One frame by one model.
struct timing {
    double ticks; // since the frame before
    float sigma_ticks;
    float cost;
    bool slipped; // the ticks are not those that were due
};

struct clock_candidate {
    struct clock_model model;
    struct timing *timings; // one for each frame
};
