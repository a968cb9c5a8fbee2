// Finds what changed between two pictures, other than by the scrolling of the scenery.
#pragma once

#include "camera/camera.h"

enum { MOST_BLOBS = 256 };

// A thing that moved gives one blob around its old and its new place, or several pieces of that.
struct blobs {
    struct box boxes[MOST_BLOBS]; // in the later picture
    int count;
};

struct blob_finder;

struct blob_finder *blob_finder_new(int width, int height);
void blob_finder_free(struct blob_finder *finder);

void blobs_find(struct blob_finder *finder, const struct picture *before,
                const struct picture *after, const struct flow *flow, struct camera_step step,
                struct blobs *blobs);

// The bounds of the part of `box` that differs from `other`, where that shows it moved by `shift`.
// What falls within `hidden` there counts as different.
struct box blob_tighten(const struct picture *picture, struct box box, const struct picture *other,
                        struct point shift, struct box hidden);

// How many pixels here stand for one of a picture that is 240 high; at least 1.
static inline int coarseness(int picture_height)
{
    return MAX(1, (picture_height + 60) / 240);
}

static inline bool fits_a_sprite(struct box box, struct box screen)
{
    return box.width <= screen.width / 3 && box.height <= screen.height * 2 / 5;
}

// 1 for a box that is at most twice as long one way as the other, as players are.
static inline double compactness(struct box box)
{
    return pow(fmin(1, 2.0 * MIN(box.width, box.height) / box_size(box)), 2);
}

// 0 for equal sizes, and the same for a half as for a double.
static inline double size_gap(struct point a, struct point b)
{
    return fabs(log((double)a.x / b.x)) + fabs(log((double)a.y / b.y));
}

// Intersection over union.
static inline double box_likeness(struct box a, struct box b)
{
    int shared = box_area(box_overlap(a, b));
    return (double)shared / (box_area(a) + box_area(b) - shared);
}
