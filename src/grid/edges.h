// Where brightness steps along one axis of a picture. In enlarged pixel art it can only step
// where one game pixel ends and the next begins.
#pragma once

#include "image/picture.h"

enum { SPACING_STEPS_PER_PX = 4, SPACING_BINS = 32 * SPACING_STEPS_PER_PX };

// Steps that are closer than this enclose a single video pixel.
static const double ADJACENT_PX = 1.2;

struct edges {
    int length_px;
    // One sample for each boundary between video pixels that holds steps. Its weight grows slowly
    // with their number: the long edges of tiles are periodic too, and must not outvote the few of
    // a sprite that lie between them.
    int count;
    double *place_px, *weight;
    double total_weight;
    double evidence; // Kish's effective sample size
    int step_count;
    int spacings[SPACING_BINS]; // how far each step is from the one before, in its row or column
};

struct edges edges_of(const struct picture *picture, struct box region, enum axis axis);
void edges_free(struct edges *edges);

// The share of steps that follow another by less than this.
double edges_share_closer_than(const struct edges *edges, double spacing_px);
