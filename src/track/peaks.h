// Finds the places in a part of a picture that are most like the player's portrait.
#pragma once

#include "track/box_filter.h"
#include "track/path.h"
#include "track/portrait.h"

// Its memory has room for `widest`.
struct peak_search {
    struct box widest; // on screen
    struct background scenery;
    struct background screen; // what does not scroll: status bars and far layers
    struct roi roi;
    struct box_filter filter;
    struct peak peaks[MOST_DETECTIONS]; // in the ROI
    int count;
};

struct peak_search peak_search_new(struct box screen, const struct seed *seed);
void peak_search_free(struct peak_search *search);
// Sets the ROI to that area of the screen, weighs it, and finds its peaks. `expected` is in the
// world.
void peak_search_run(struct peak_search *search, const struct portrait *portrait,
                     struct placed_picture shown, struct box area, struct point expected);
// The first two of those steps.
void peak_search_weigh(struct peak_search *search, const struct portrait *portrait,
                       struct placed_picture shown, struct box area);
