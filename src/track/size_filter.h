// Keeps the follower's box at the size that the player has had lately, as after a crouch or a
// power-up.
#pragma once

#include "base/geometry.h"

enum { SHAPE_MEMORY = 12, FEWEST_SHAPES = 4, MOST_GROWTH = 3 };

struct size_axis {
    int px, first_px;
    int recent_px[SHAPE_MEMORY]; // a ring
};

struct size_filter {
    struct size_axis width, height;
    int count; // of shapes learnt
};

struct size_filter size_filter_new(struct box first);
void size_filter_learn(struct size_filter *size, struct box shape);
