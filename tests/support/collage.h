// Grey pictures made of textured rectangles, each of which scrolls at its own rate.
#pragma once

#include "image/picture.h"

enum finish {
    FINISH_PLAIN,
    FINISH_ROUGH,  // never repeats
    FINISH_FAINT,  // the same, at a third of the contrast
    FINISH_TILED,  // repeats every `period_px`
    FINISH_SMOOTH, // soft blotches, which can be drawn between pixels
    FINISH_STARS,  // dots, with what is behind showing between them
    FINISH_RAIN,   // streaks, likewise
    FINISH_GLOW,   // a round light that fades evenly from its middle
};

struct scrap {
    struct box box; // on screen while the camera is at (0, 0), in frame 0; empty ends a list
    enum finish finish;
    int period_px;
    double rate;           // 1 scrolls with the world, and 0 stays on screen
    struct point drift;    // its own movement in each frame
    bool rises_with_world; // so that `rate` is only for sideways scrolling
};

// Later scraps cover earlier ones, on a plain sky.
void collage_draw(const struct scrap *scraps, int frame, double camera_x, double camera_y,
                  struct picture *picture);

// Adds up to `levels` either way to each pixel's luma.
void collage_add_noise(struct picture *picture, int levels, GRand *random);
