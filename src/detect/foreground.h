// Cuts whole moving things out of some pictures each second, by background subtraction: a pixel is
// foreground if it differs from most of the pictures shortly before and after.
#pragma once

#include "camera/view.h"
#include "detect/shape.h"
#include "image/histogram.h"

enum { MOST_SHAPES = 12, SHAPE_BINS = HISTOGRAM_BINS / 16 };

// The clearest of one frame.
struct shapes {
    struct shape items[MOST_SHAPES];
    float colours[MOST_SHAPES][SHAPE_BINS]; // shares that add up to 1
    int count;
};

struct shape_finder;

struct shape_finder *shape_finder_new(int width, int height);
void shape_finder_free(struct shape_finder *finder);

// Takes every frame. Now and then returns the shapes of an earlier one, else NULL.
const struct shapes *shapes_find(struct shape_finder *finder, const struct viewed_frame *viewed);

// After the last frame, returns the shapes of each that was still waiting, and then NULL.
const struct shapes *shapes_find_last(struct shape_finder *finder);

// How many pixels here stand for one of a picture that is 240 high; at least 1.
static inline int coarseness(int picture_height)
{
    return MAX(1, (picture_height + 60) / 240);
}
