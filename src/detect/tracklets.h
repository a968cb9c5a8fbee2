// Links shapes from picture to picture, for as long as there is little doubt that they are one
// thing. A tracklet ends where its thing stands still, hides or meets another.
#pragma once

#include "detect/foreground.h"

static const double LONGEST_GAP_S = 0.35; // within one

struct tracklet {
    GArray *shapes;             // of struct shape, in order of time
    float colours[SHAPE_BINS];  // the mean of its shapes'
    double clarity;             // their sum
    double width_px, height_px; // their mean, by clarity
};

// An array of struct tracklet *, in the order in which they begin.
GPtrArray *tracklets_new(void);

// Takes the shapes of the next picture. Of very many tracklets, the faintest are forgotten.
void tracklets_add(GPtrArray *tracklets, const struct shapes *shapes, struct box screen);

// 1 for the same colours and size, and 0 for none in common.
double tracklet_likeness(const struct tracklet *a, const struct tracklet *b);

static inline const struct shape *tracklet_first(const struct tracklet *tracklet)
{
    return &g_array_index(tracklet->shapes, struct shape, 0);
}

static inline const struct shape *tracklet_last(const struct tracklet *tracklet)
{
    return tracklet_first(tracklet) + tracklet->shapes->len - 1;
}
