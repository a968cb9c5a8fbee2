// A cut-out of a sprite as a list of pixels to look for in a picture.
#pragma once

#include "image/picture.h"

#include <cairo.h>

struct sparse_template {
    int width, height; // of the opaque part; 0 when there is none
    GArray *probes;
    double contrast; // the mean cost of laying it on a plain picture of its own mean colour
};

// `image` is reduced by the two scales first.
struct sparse_template sparse_template_new(cairo_surface_t *image, double scale_x, double scale_y,
                                           bool mirrored);
void sparse_template_free(struct sparse_template *template);

struct sparse_template_match {
    struct box box;
    double misfit; // 0 for the same pixels, and about 1 for no likeness at all
};

// Improves on `best`, if it can, with a place that does not overlap `avoid`.
void sparse_template_search(const struct sparse_template *template, const struct picture *picture,
                            struct box avoid, struct sparse_template_match *best);
