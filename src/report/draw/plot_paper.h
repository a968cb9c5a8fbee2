// What a plot is drawn on: plot.c and plot_labels.c lay it out, and each format supplies these
// marks. Lengths are those of the layout, which the sheet's zoom turns into pixels.
#pragma once

#include "report/draw/plot.h"

enum {
    PLOT_TEXT_SIZE = 15,
    PLOT_COLOUR_INK = 0x1c2130,
    PLOT_COLOUR_NOTE = 0x5b6478,
};

// Dashes are lengths of ink and of gap, in turn.
static const struct plot_pen {
    double width;
    int dash_count;
    double dashes[6];
} PLOT_PENS[PLOT_STYLE_COUNT] = {
    [PLOT_LINE] = {2.5, 0, {0}},
    [PLOT_DASHES] = {2.5, 2, {8, 6}},
    [PLOT_FINE_DASHES] = {2.5, 2, {2.5, 2.5}},
    [PLOT_DASH_DOT] = {2.5, 4, {12, 4, 2.5, 4}},
    [PLOT_LONG_DASHES] = {4.5, 2, {20, 5}},
    [PLOT_DASH_DOT_DOT] = {2.5, 6, {16, 3, 2.5, 3, 2.5, 3}},
    [PLOT_SPARSE_DASHES] = {4.5, 2, {4, 7}},
    [PLOT_PAIRED_DOTS] = {2.5, 4, {3, 2.5, 3, 10}},
    [PLOT_DOTS] = {7, 0, {0}},
    [PLOT_HAIRLINE] = {0.7, 0, {0}},
};

struct plot_text {
    const char *words; // printable
    struct type type;
    double x, y;
    bool upright; // reads from the bottom up
};

struct plot_paper {
    void *context;
    void (*fill)(void *context, struct box box, uint32_t colour);
    void (*text)(void *context, struct plot_text text);
    // Its points are places on the paper. One that is NAN leaves a gap.
    void (*series)(void *context, const struct plot_series *series);
    void (*icon)(void *context, cairo_surface_t *icon, struct plot_point corner, double scale);
};

struct plot_sheet {
    struct plot_size size; // with no zeros
    double zoom;
};

struct plot_sheet plot_sheet_of(const struct plot *plot);
void plot_lay_out(const struct plot *plot, const struct plot_paper *paper);
