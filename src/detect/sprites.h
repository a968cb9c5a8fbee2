// Sorts shapes into sprites by their colours and size, and ranks those by how much they fly.
#pragma once

#include "detect/foreground.h"

enum { MOST_SPRITES = 24 };

struct sprite {
    float colours[HISTOGRAM_BINS]; // the mean of its shapes'
    struct shape_set shapes;
    struct shape latest;
    double support; // the clarity of its shapes, counted in full where it went up or down
};

struct sprites {
    struct sprite items[MOST_SPRITES];
    int count;
};

void sprites_update(struct sprites *sprites, const struct shapes *shapes);

// Puts the best supported first.
void sprites_rank(struct sprites *sprites);
