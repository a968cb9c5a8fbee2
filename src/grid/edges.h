// Where brightness steps along one axis of a picture. In enlarged pixel art it can only step
// where one game pixel ends and the next begins.
#pragma once

#include "image/picture.h"

enum { SPACING_STEPS_PER_PX = 4, SPACING_BINS = 32 * SPACING_STEPS_PER_PX };

// Steps that are closer than this enclose a single video pixel.
static const double ADJACENT_PX = 1.2;

// The steps that lie nearest to one boundary between video pixels.
struct edge_bin {
    int count;
    double offset_sum_px;
};

struct edges {
    int length_px;
    struct edge_bin *bins; // bins[i] is the boundary before pixel i
    int total;
    int spacings[SPACING_BINS]; // how far each step is from the one before, in its row or column
};

struct edges edges_of(const struct picture *picture, struct box region, enum axis axis);
void edges_free(struct edges *edges);

// The share of steps that follow another by less than this.
double edges_share_closer_than(const struct edges *edges, double spacing_px);
