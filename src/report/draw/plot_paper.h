// What a plot is drawn on: plot.c lays it out, and each format supplies these marks.
#pragma once

#include "report/draw/plot.h"

static const double PLOT_LINE_WIDTH = 2.5;
static const double PLOT_DOT_RADIUS = 3.5;

// Lengths of ink and of gap, in turn.
static const struct plot_dashes {
    int count;
    double lengths_px[6];
} PLOT_DASHES_OF[PLOT_DOTS + 1] = {
    [PLOT_DASHES] = {2, {8, 6}},
    [PLOT_FINE_DASHES] = {2, {2.5, 2.5}},
    [PLOT_DASH_DOT] = {4, {12, 4, 2.5, 4}},
    [PLOT_LONG_DASHES] = {2, {22, 6}},
    [PLOT_DASH_DOT_DOT] = {6, {16, 3, 2.5, 3, 2.5, 3}},
    [PLOT_SPARSE_DASHES] = {2, {3, 8}},
    [PLOT_PAIRED_DOTS] = {4, {3, 2.5, 3, 10}},
};

struct plot_text {
    const char *words;
    struct type type;
    double x, y, most_width;
    bool upright; // reads from the bottom up
};

struct plot_paper {
    void *context;
    void (*fill)(void *context, struct box box, uint32_t colour);
    void (*text)(void *context, struct plot_text text);
    // Its points are places on the paper. One that is NAN leaves a gap.
    void (*series)(void *context, const struct plot_series *series);
};

struct box plot_bounds(const struct plot *plot);
void plot_lay_out(const struct plot *plot, const struct plot_paper *paper);
