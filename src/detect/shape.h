// A whole moving thing as one picture shows it, and the clearest such views of one thing.
#pragma once

#include "base/geometry.h"

enum { KEPT_SHAPES = 24 };

struct shape {
    int frame;
    double time_s;
    struct box box;     // on screen
    struct point place; // its middle in the world
    bool central;       // on screen
    bool flying;        // known once it has been sorted to a sprite
    double clarity;     // 0 to 1: how much it looks like one whole sprite
};

static inline struct point shape_size(const struct shape *shape)
{
    return (struct point){shape->box.width, shape->box.height};
}

// Starts zeroed.
struct shape_set {
    int count; // of all that were added
    struct shape clearest[KEPT_SHAPES];
};

void shape_set_add(struct shape_set *set, const struct shape *shape);

// A clear one of the usual size. Its clarity is 0 if the set is empty.
const struct shape *shape_set_best(const struct shape_set *set);

// The best on the ground if that one is in flight, and the other way round. NULL without one.
const struct shape *shape_set_second(const struct shape_set *set);
