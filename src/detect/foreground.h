// Cuts whole moving things out of a few pictures each second, by background subtraction: a pixel is
// foreground if it differs from most of the pictures shortly before and after. Unlike a blob, a
// shape is whole however plain the thing is, and however far it goes between frames.
#pragma once

#include "camera/view.h"
#include "detect/blobs.h"
#include "detect/shape.h"
#include "image/histogram.h"

enum { MOST_SHAPES = 8 };

// The clearest of one frame.
struct shapes {
    struct shape items[MOST_SHAPES];
    float colours[MOST_SHAPES][HISTOGRAM_BINS]; // shares that add up to 1
    int count;
};

struct shape_finder;

struct shape_finder *shape_finder_new(int width, int height);
void shape_finder_free(struct shape_finder *finder);

// Takes every frame with its blobs. Now and then returns the shapes of an earlier one, else NULL.
// `sweep` takes parallax layers out, which is slow.
const struct shapes *shapes_find(struct shape_finder *finder, const struct viewed_frame *viewed,
                                 const struct blobs *blobs, bool sweep);
