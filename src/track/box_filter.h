// Finds the player-sized clumps in a map of beliefs, by a centre-surround box filter.
#pragma once

#include "image/map.h"

// For a box with its middle at each pixel: the belief in it, favouring its middle, less some of
// that around it. The unit is one pixel of full belief.
struct box_response {
    int width, height;
    struct box box; // around (0, 0)
    int32_t *masses;
};

struct box_response box_filter_apply(const struct map *beliefs, int box_width, int box_height);
void box_filter_free(struct box_response *response);

float box_filter_mass_at(const struct box_response *response, struct point middle);

// Takes the heaviest clump out of the map, and returns its mass; 0 when none is left.
float box_filter_take_peak(struct box_response *response, struct point *middle);
