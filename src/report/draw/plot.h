// A chart with axes, on white, for a page or for print.
#pragma once

#include "report/draw/canvas.h"

// The lines can be told apart without their colours.
enum plot_style {
    PLOT_LINE,
    PLOT_DASHES,
    PLOT_FINE_DASHES,
    PLOT_DASH_DOT,
    PLOT_LONG_DASHES,
    PLOT_DASH_DOT_DOT,
    PLOT_SPARSE_DASHES,
    PLOT_PAIRED_DOTS,
    PLOT_DOTS, // one at each point, and no line
    PLOT_HAIRLINE,
    PLOT_STYLE_COUNT,
};

struct plot_point {
    double x, y; // a point that is not finite leaves a gap
};

struct plot_series {
    const char *label;
    enum plot_style style;
    uint32_t colour;
    const struct plot_point *points;
    int count;
    cairo_surface_t *icon; // beside a peak's label, or NULL
};

// A pixel is that of CSS. Zeros leave the size to the plot.
enum { PLOT_PX_PER_INCH = 96 };
struct plot_size {
    double width_px, height_px;
    double dots_per_px; // in a PNG
};

struct plot {
    const char *title, *subtitle; // each may be NULL
    const char *x_label, *y_label;
    const struct plot_series *series; // later ones lie on top
    int series_count;
    bool labels_peaks; // in place of a legend
    struct plot_size size;
};

// Colours that stay apart for colour-blind readers. They repeat after the ninth.
uint32_t plot_colour(int index);

// The axes take in every point, and zero.
cairo_surface_t *plot_draw(const struct plot *plot);
GBytes *plot_pdf(const struct plot *plot);
// With its text as text. Free with g_free.
char *plot_svg(const struct plot *plot);
