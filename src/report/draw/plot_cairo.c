#include "report/draw/plot_paper.h"

#include <cairo-pdf.h>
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
    canvas_text(cr, 0, 0, text.type, text.words);
    cairo_restore(cr);
}

static void draw_series(void *cr, const struct plot_series *series)
{
    const struct plot_pen *pen = &PLOT_PENS[series->style];
    for (int i = 0; i < series->count; i++) {
        const struct plot_point *at = &series->points[i];
        if (isnan(at->x) || series->style == PLOT_DOTS)
            cairo_new_sub_path(cr);
        if (isnan(at->x))
            continue;
        if (series->style == PLOT_DOTS)
            cairo_arc(cr, at->x, at->y, pen->width / 2, 0, 2 * G_PI);
        else
            cairo_line_to(cr, at->x, at->y);
    }
    canvas_colour(cr, series->colour, 1);
    cairo_set_line_width(cr, pen->width);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cr, pen->dashes, pen->dash_count, 0);
    if (series->style == PLOT_DOTS)
        cairo_fill(cr);
    else
        cairo_stroke(cr);
}

static void put_icon(void *cr, cairo_surface_t *icon, struct plot_point corner, double scale)
{
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, icon, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

static void draw(cairo_t *cr, const struct plot *plot, double scale)
{
    cairo_scale(cr, scale, scale);
    plot_lay_out(plot, &(struct plot_paper){cr, fill, put_text, draw_series, put_icon});
}

cairo_surface_t *plot_draw(const struct plot *plot)
{
    struct plot_sheet sheet = plot_sheet_of(plot);
    double dots = sheet.size.dots_per_px;
    cairo_t *cr = canvas_new((int)round(sheet.size.width_px * dots),
                             (int)round(sheet.size.height_px * dots), COLOUR_WHITE);
    draw(cr, plot, sheet.zoom * dots);
    return canvas_finish(cr);
}

GBytes *plot_pdf(const struct plot *plot)
{
    static const double POINTS_PER_PX = 72.0 / PLOT_PX_PER_INCH;
    struct plot_sheet sheet = plot_sheet_of(plot);
    GByteArray *pdf = g_byte_array_new();
    g_autoptr(cairo_surface_t) surface = cairo_pdf_surface_create_for_stream(
        canvas_append_bytes, pdf, sheet.size.width_px * POINTS_PER_PX,
        sheet.size.height_px * POINTS_PER_PX);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    draw(cr, plot, sheet.zoom * POINTS_PER_PX);
    cairo_surface_finish(surface);
    return g_byte_array_free_to_bytes(pdf);
}
