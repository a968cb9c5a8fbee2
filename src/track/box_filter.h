// Finds the player-sized clumps in a map of beliefs, by a centre-surround box filter.
#pragma once

#include "image/map.h"

struct box_filter {
    int width, height;
    struct box box; // around (0, 0)
    // For a box with its middle at each pixel: the belief in it, favouring its middle, less some of
    // that around it.
    int32_t *masses;
    uint32_t *integral; // an integral image. Its sums may wrap round; their differences are right.
    int border, integral_width;
};

// For maps of at most this size, and boxes no longer than `most_box_px`.
struct box_filter box_filter_new(int width, int height, int most_box_px);
void box_filter_free(struct box_filter *filter);

void box_filter_apply(struct box_filter *filter, const struct map *beliefs, int box_width,
                      int box_height);

// The unit is one pixel of full belief.
float box_filter_mass_at(const struct box_filter *filter, struct point middle);

// Suppresses the highest peak in `area`, and returns its mass; 0 when none is left.
float box_filter_take_peak(struct box_filter *filter, struct box area, struct point *middle);
