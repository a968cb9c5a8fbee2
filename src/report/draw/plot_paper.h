// What a plot is drawn on: plot.c lays it out, and each format supplies these marks.
#pragma once

#include "report/draw/plot.h"

static const double PLOT_LINE_WIDTH = 2.5;
static const double PLOT_DOT_RADIUS = 3.5;
static const double PLOT_DASHES_PX[] = {8, 6};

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
