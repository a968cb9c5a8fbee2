// How a game's picture is bent on its way to the video: by a camera that zooms, a phone that is not
// square to the screen, or a curved tube.
#pragma once

#include "image/picture.h"

#include <complex.h>

// Points are x + iy, in pixels from the middle of the picture. A zeroed distortion is none.
struct distortion {
    double turn_rad;                // clockwise
    double bulge_per_px2;           // negative where the corners are drawn in
    double complex keystone_per_px; // points to where things look smaller
};

struct lens {
    struct distortion distortion;
    // Of double complex, by frame: its size is that frame's zoom, and its angle a further turn. May
    // be NULL.
    GArray *factors;
};

bool lens_is_plain(const struct lens *lens);

// From a point of the straight picture to where the frame shows it, and back.
double complex lens_bend(const struct lens *lens, int frame, double complex point);
double complex lens_unbend(const struct lens *lens, int frame, double complex point);

// The two have one size. What the frame does not show repeats its rim, since the edge of a blank
// would pass for a moving layer.
void lens_straighten(const struct lens *lens, int frame, const struct picture *bent,
                     struct picture *straight);
