// The test game's player as a shape that can be drawn at any size and fraction of a pixel.
#pragma once

#include "support/art.h"

enum { LOOK_BONES_MAX = 13, LOOK_SAMPLES = 3 }; // a soft pixel takes this many samples each way

// All within `radius` of the line between two points.
struct bone {
    double from_x, from_y, to_x, to_y, radius;
    char ink;
};

struct look {
    enum game_look kind;
    struct box reach; // on screen: nothing is drawn outside it
    double x, y, scale_x, scale_y, turn_cos, turn_sin;
    struct figure figure;
    struct bone bones[LOOK_BONES_MAX]; // from front to back
    int bone_count;
};

struct look look_new(const struct game_options *options, const struct game_truth *truth);

// At a point on screen, where the first pixel's middle is (0.5, 0.5).
char look_ink(const struct look *look, double x, double y);
// At one of the LOOK_SAMPLES * LOOK_SAMPLES points of a pixel.
char look_sample(const struct look *look, int x, int y, int sample);

// Sets the truth's box and foot, from the pixels that the player covers at least half of.
void look_find_outline(const struct game_options *options, struct game_truth *truth);
