// A whole moving thing as one picture shows it.
#pragma once

#include "base/geometry.h"

static const double SHAPE_PITCH_S = 0.058; // at least, from one picture that is cut to the next

struct shape {
    int frame;
    double time_s;
    int scene;           // counts the cuts before it
    struct box box;      // on screen
    struct point camera; // world = screen + camera
    double clarity;      // 0 to 1: how much it looks like one whole sprite
    double detail;       // the squared steps between its pixels, summed: shrinking and blur lose it
};

// Its middle in the world.
static inline double shape_x(const struct shape *shape)
{
    return shape->camera.x + shape->box.x + shape->box.width / 2.0;
}

static inline double shape_y(const struct shape *shape)
{
    return shape->camera.y + shape->box.y + shape->box.height / 2.0;
}

// 0 for boxes of one size, and the same for a half as for a double.
static inline double size_gap(struct box a, struct box b)
{
    return fabs(log((double)a.width / b.width)) + fabs(log((double)a.height / b.height));
}
