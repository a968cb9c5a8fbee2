// The loops over pixels that measuring motion needs. All but the first look at luma alone.
#pragma once

#include "image/picture.h"

enum { PATCH_PX = 16, GRADIENT_REACH_PX = 2 };

// See `change` in struct flow.
float pixels_change(const struct picture *before, const struct picture *after);

// How much the means of whole patches changed, against how much they differ from their neighbours'.
// Blur hardly moves those, a scroll by a whole patch gives about 1, and another scene more. `shift`
// is allowed for, and is a layer's.
double pixels_coarse_change(const struct picture *before, const struct picture *after,
                            struct point shift);

// The sum of absolute differences between two patches, each given by its top left corner.
int patch_difference(const struct picture *a, struct point in_a, const struct picture *b,
                     struct point in_b);

// The sum of its absolute second differences, a step each way. An edge bends by twice its
// difference, and an even slope not at all.
int patch_bend(const struct picture *picture, struct point corner, struct point step);

struct patch_match {
    struct point shift;
    int cost;
};

// Improves on `best`, if it can, with a shift in `shifts` at which `before` shows the patch of
// `after`. Each pixel of distance from the middle of `shifts` adds `cost_per_px`.
void patch_search(const struct picture *before, const struct picture *after, struct point corner,
                  struct box shifts, int cost_per_px, struct patch_match *best);

// Products of the gradients (x, y) and the difference (d) between two patches, summed.
struct gradient_sums {
    int xx, xy, yy, xd, yd, dd;
};

// Reads GRADIENT_REACH_PX beyond each side of both patches.
struct gradient_sums patch_gradients(const struct picture *before, struct point in_before,
                                     const struct picture *after, struct point in_after);

// Draws the edges of `picture`, at a strength that does not depend on its brightness or contrast.
void pixels_draw_edges(const struct picture *picture, struct picture *edges);

// Sets the luma of `soft` to the mean of each 2x2 block, which cancels an ordered dither.
void pixels_soften(const struct picture *picture, struct picture *soft);

// The same for the part of `picture` from `corner` on, which must have a pixel to spare beyond it.
void pixels_soften_part(const struct picture *picture, struct point corner, struct picture *soft);
