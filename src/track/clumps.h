// Finds the player-sized clumps in a map of beliefs.
#pragma once

#include "image/map.h"

// For a box with its middle at each pixel: the belief in it, favouring its middle, less some of
// that around it. The unit is one pixel of full belief.
struct clumps {
    int width, height;
    struct box box; // around (0, 0)
    int32_t *masses;
};

struct clumps clumps_weigh(const struct map *beliefs, int box_width, int box_height);
void clumps_free(struct clumps *clumps);

float clumps_mass_at(const struct clumps *clumps, struct point middle);

// Takes the heaviest clump out of the map, and returns its mass; 0 when none is left.
float clumps_take(struct clumps *clumps, struct point *middle);
