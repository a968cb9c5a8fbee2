// Looks all over a picture for a sprite that was given as an image, as it is and mirrored.
#pragma once

#include "image/template.h"

#include <cairo.h>

struct sprite_search {
    struct box bounds; // of the opaque part; empty when there is none
    // Without the outline, whose pixels must differ, a sprite of one colour would match any patch
    // of that colour.
    struct template inside, outline;
    struct map zeros, cost_limits, outline_limits; // each of one value, and the picture's size
    double plain_cost;                             // on a plain picture of its own mean colour
};

struct sprite_match {
    struct box box;
    double misfit; // 0 for the same pixels, and about 1 for no likeness at all
};

// `image` is reduced by the two scales first, and must then fit in `area`, the pictures' box.
struct sprite_search sprite_search_new(cairo_surface_t *image, double scale_x, double scale_y,
                                       struct box area);
void sprite_search_free(struct sprite_search *search);

// Improves on `best`, if it can, with a place that does not overlap `avoid`.
void sprite_search_run(const struct sprite_search *search, const struct picture *picture,
                       struct box avoid, struct sprite_match *best);
