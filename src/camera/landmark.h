// A patch of scenery as it first looked. Finding that look again in each frame, and not the look of
// the frame before, is what keeps small errors from adding up.
#pragma once

#include "camera/block_match.h"

#include <complex.h>

enum {
    LANDMARK_PX = PATCH_PX + 2 * GRADIENT_REACH_PX,
    MOST_REACH_PX = 8,
};

struct landmark {
    uint8_t luma[LANDMARK_PX * LANDMARK_PX]; // softened
    double complex place;  // of its middle, by the camera; as in struct similarity
    double complex normal; // as in struct correspondence
    int texture;           // as in struct cell
};

// False where the picture is plain, or ends.
bool landmark_take(struct landmark *landmark, const struct picture *picture, double complex near);

enum landmark_search { LANDMARK_OUTSIDE, LANDMARK_MISSING, LANDMARK_FOUND };

// Looks up to `reach_px` from `*place`, and moves that to where it is, to a fraction of a pixel.
enum landmark_search landmark_find(const struct landmark *landmark, const struct picture *picture,
                                   int reach_px, double complex *place);
