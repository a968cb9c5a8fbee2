// PNG encoding. Safe to call from several threads at once.
#pragma once

#include <cairo.h>
#include <glib.h>

// `channels` is 3 for RGB or 4 for RGBA. Rows follow each other without a gap.
GBytes *png_from_pixels(const unsigned char *pixels, int width, int height, int channels);

// From an opaque image surface.
GBytes *png_from_surface(cairo_surface_t *surface);

// One of those, which a document then shows at its size on paper.
GBytes *png_with_resolution(GBytes *png, double dots_per_inch);
