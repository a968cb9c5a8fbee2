#include "report/draw/plot_paper.h"

#include <math.h>

static void fill(void *cr, struct box box, uint32_t colour)
{
    canvas_fill(cr, box, colour, 1);
}

static void put_text(void *cr, struct plot_text text)
{
    cairo_save(cr);
    cairo_translate(cr, round(text.x), round(text.y));
    cairo_rotate(cr, text.upright ? -G_PI_2 : 0);
    canvas_text_within(cr, 0, 0, text.type, text.most_width, text.words);
    cairo_restore(cr);
}

static void draw_series(void *cr, const struct plot_series *series)
{
    for (int i = 0; i < series->count; i++) {
        const struct plot_point *at = &series->points[i];
        if (isnan(at->x) || series->style == PLOT_DOTS)
            cairo_new_sub_path(cr);
        if (isnan(at->x))
            continue;
        if (series->style == PLOT_DOTS)
            cairo_arc(cr, at->x, at->y, PLOT_DOT_RADIUS, 0, 2 * G_PI);
        else
            cairo_line_to(cr, at->x, at->y);
    }
    canvas_colour(cr, series->colour, 1);
    cairo_set_line_width(cr, PLOT_LINE_WIDTH);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    const struct plot_dashes *dashes = &PLOT_DASHES_OF[series->style];
    cairo_set_dash(cr, dashes->lengths_px, dashes->count, 0);
    if (series->style == PLOT_DOTS)
        cairo_fill(cr);
    else
        cairo_stroke(cr);
}

cairo_surface_t *plot_draw(const struct plot *plot)
{
    struct box bounds = plot_bounds(plot);
    cairo_t *cr = canvas_new(bounds.width, bounds.height, COLOUR_WHITE);
    plot_lay_out(plot, &(struct plot_paper){cr, fill, put_text, draw_series});
    return canvas_finish(cr);
}
