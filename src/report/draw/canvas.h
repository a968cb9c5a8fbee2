// What every drawing needs from cairo: surfaces, colours and text.
#pragma once

#include "image/picture.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

// Colours are 0xRRGGBB.
enum {
    COLOUR_NIGHT = 0x14171f, // panels, and the rim that keeps a mark legible on a light game
    COLOUR_WHITE = 0xffffff,
    COLOUR_MUTED = 0xa3adc2,
    COLOUR_PATH = 0xffd23f,
    COLOUR_FOOT = 0xff3d71,
    COLOUR_SEEN = 0xa6ff4d,
    COLOUR_LEVEL = 0x3ee6d2,
    COLOUR_DOUBT = 0xff9f43,
};

enum align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

// How much of a text's width lies left of its anchor.
static inline double canvas_share_before(enum align align)
{
    return (double)align / ALIGN_RIGHT;
}

struct type {
    double size;
    uint32_t colour;
    bool bold;
    enum align align;
};

// A context on a new opaque surface, which cairo_get_target gives.
cairo_t *canvas_new(int width, int height, uint32_t background);
// Destroys the context and returns its surface.
cairo_surface_t *canvas_finish(cairo_t *cr);

// Copies `part` of the picture to `corner` of an image surface, each pixel as a square of `zoom`.
// It must lie inside both.
void canvas_put_picture(cairo_surface_t *surface, struct point corner,
                        const struct picture *picture, struct box part, int zoom);
// The whole picture at its own size.
cairo_surface_t *canvas_from_picture(const struct picture *picture);
// From rows of red, green, blue and an alpha that is 0 or 255.
cairo_surface_t *canvas_from_rgba(const unsigned char *rgba, int width, int height);

// A writer for cairo's streams, which adds to a GByteArray.
cairo_status_t canvas_append_bytes(void *array, const unsigned char *bytes, unsigned int size);

// Of an opaque image surface.
uint32_t canvas_mean_colour(cairo_surface_t *surface);

void canvas_colour(cairo_t *cr, uint32_t colour, double opacity);
void canvas_fill(cairo_t *cr, struct box box, uint32_t colour, double opacity);

// `y` is the middle of a capital letter. Any bytes will do as text. Returns the width.
double canvas_text(cairo_t *cr, double x, double y, struct type type, const char *text);
double canvas_text_width(cairo_t *cr, struct type type, const char *text);
// Ends with an ellipsis where the text is wider than `most_width`.
double canvas_text_within(cairo_t *cr, double x, double y, struct type type, double most_width,
                          const char *text);

// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double canvas_round_step(double least);
