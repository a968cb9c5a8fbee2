// The stepper's pictures: the part of each frame that lies around the sprite.
#pragma once

#include "image/picture.h"
#include "page/passages.h"

struct crop {
    struct box box; // on screen; empty when the frame is to have no picture
    GBytes *png;    // NULL until the frame is given
};

// One crop for each of the track's samples. Starts zeroed, which wants no frame.
struct crops {
    struct crop *items;
    int first_frame, count;
};

// Serves the passages in order, for as long as the work stays small beside decoding.
struct crops crops_plan(const struct track *track, const struct passages *passages,
                        struct box screen);
void crops_free(struct crops *crops);

bool crops_want(const struct crops *crops, int frame);
void crops_take(struct crops *crops, int frame, const struct picture *picture);

// That part of a picture as a PNG file. `box` lies within it.
GBytes *crop_png(const struct picture *picture, struct box box);
