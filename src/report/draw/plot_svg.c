#include "report/draw/plot_paper.h"
#include "report/numeral.h"

#include <math.h>

static void fill(void *svg, struct box box, uint32_t colour)
{
    g_string_append_printf(svg, "<rect x='%d' y='%d' width='%d' height='%d' fill='#%06x'/>\n",
                           box.x, box.y, box.width, box.height, colour);
}

static void put_text(void *svg, struct plot_text text)
{
    static const char *const anchors[] = {
        [ALIGN_LEFT] = "start", [ALIGN_CENTRE] = "middle", [ALIGN_RIGHT] = "end"};
    g_autofree char *markup = g_markup_escape_text(text.words, -1);
    g_string_append_printf(svg,
                           "<text transform='translate(%.0f %.0f)%s' dy='.35em' font-size='%.1f'%s "
                           "text-anchor='%s' fill='#%06x'>%s</text>\n",
                           text.x, text.y, text.upright ? " rotate(-90)" : "", text.type.size,
                           text.type.bold ? " font-weight='bold'" : "", anchors[text.type.align],
                           text.type.colour, markup);
}

// A dot is a stroke of no length with round ends.
static void draw_series(void *svg, const struct plot_series *series)
{
    bool dots = series->style == PLOT_DOTS;
    const struct plot_pen *pen = &PLOT_PENS[series->style];
    g_string_append_printf(
        svg, "<path fill='none' stroke='#%06x' stroke-width='%g' stroke-linejoin='round'",
        series->colour, pen->width);
    for (int i = 0; i < pen->dash_count; i++)
        g_string_append_printf(svg, "%s%g%s", i == 0 ? " stroke-dasharray='" : " ", pen->dashes[i],
                               i == pen->dash_count - 1 ? "'" : "");
    g_string_append(svg, dots ? " stroke-linecap='round' d='" : " d='");
    for (int i = 0; i < series->count; i++) {
        const struct plot_point *at = &series->points[i];
        if (!isnan(at->x))
            g_string_append_printf(svg, "%c%s,%s%s", dots || i == 0 || isnan(at[-1].x) ? 'M' : 'L',
                                   numeral(at->x, 1).text, numeral(at->y, 1).text, dots ? "z" : "");
    }
    g_string_append(svg, "'/>\n");
}

static void put_icon(void *svg, cairo_surface_t *icon, struct plot_point corner, double scale)
{
    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_surface_write_to_png_stream(icon, canvas_append_bytes, png);
    g_autofree char *text = g_base64_encode(png->data, png->len);
    g_string_append_printf(svg,
                           "<image x='%.1f' y='%.1f' width='%.1f' height='%.1f' "
                           "xlink:href='data:image/png;base64,%s'/>\n",
                           corner.x, corner.y, scale * cairo_image_surface_get_width(icon),
                           scale * cairo_image_surface_get_height(icon), text);
}

char *plot_svg(const struct plot *plot)
{
    struct plot_sheet sheet = plot_sheet_of(plot);
    struct plot_size size = sheet.size;
    GString *svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' "
                    "xmlns:xlink='http://www.w3.org/1999/xlink' width='%g' height='%g' "
                    "viewBox='0 0 %g %g' font-family='sans-serif'>\n",
                    size.width_px, size.height_px, size.width_px / sheet.zoom,
                    size.height_px / sheet.zoom);
    plot_lay_out(plot, &(struct plot_paper){svg, fill, put_text, draw_series, put_icon});
    return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
