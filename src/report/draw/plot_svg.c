#include "base/words.h"
#include "report/draw/plot_paper.h"
#include "report/numeral.h"

#include <math.h>

// The viewer chooses the font, so the width of a letter is a guess. Of the font's size.
static const double LETTER_WIDTH = 0.52;

static void fill(void *svg, struct box box, uint32_t colour)
{
    g_string_append_printf(svg, "<rect x='%d' y='%d' width='%d' height='%d' fill='#%06x'/>\n",
                           box.x, box.y, box.width, box.height, colour);
}

// Free with g_free.
static char *fitted_markup(struct plot_text text)
{
    g_autofree char *words = words_printable(text.words);
    const char *end = words;
    for (double width = 0; *end && width < text.most_width; end = g_utf8_next_char(end))
        width += LETTER_WIDTH * text.type.size * (1 + g_unichar_iswide(g_utf8_get_char(end)));
    g_autofree char *markup = g_markup_escape_text(words, end - words);
    return g_strconcat(markup, *end ? "…" : "", NULL);
}

static void put_text(void *svg, struct plot_text text)
{
    static const char *const anchors[] = {
        [ALIGN_LEFT] = "start", [ALIGN_CENTRE] = "middle", [ALIGN_RIGHT] = "end"};
    g_autofree char *markup = fitted_markup(text);
    g_string_append_printf(svg,
                           "<text transform='translate(%.0f %.0f)%s' dy='.35em' font-size='%.0f'%s "
                           "text-anchor='%s' fill='#%06x'>%s</text>\n",
                           text.x, text.y, text.upright ? " rotate(-90)" : "", text.type.size,
                           text.type.bold ? " font-weight='bold'" : "", anchors[text.type.align],
                           text.type.colour, markup);
}

// A dot is a stroke of no length with round ends.
static void draw_series(void *svg, const struct plot_series *series)
{
    bool dots = series->style == PLOT_DOTS;
    g_string_append_printf(
        svg, "<path fill='none' stroke='#%06x' stroke-width='%g' stroke-linejoin='round'",
        series->colour, dots ? 2 * PLOT_DOT_RADIUS : PLOT_LINE_WIDTH);
    const struct plot_dashes *dashes = &PLOT_DASHES_OF[series->style];
    for (int i = 0; i < dashes->count; i++)
        g_string_append_printf(svg, "%s%g%s", i == 0 ? " stroke-dasharray='" : " ",
                               dashes->lengths_px[i], i == dashes->count - 1 ? "'" : "");
    g_string_append(svg, dots ? " stroke-linecap='round' d='" : " d='");
    for (int i = 0; i < series->count; i++) {
        const struct plot_point *at = &series->points[i];
        if (!isnan(at->x))
            g_string_append_printf(svg, "%c%s,%s%s", dots || i == 0 || isnan(at[-1].x) ? 'M' : 'L',
                                   numeral(at->x, 1).text, numeral(at->y, 1).text, dots ? "z" : "");
    }
    g_string_append(svg, "'/>\n");
}

char *plot_svg(const struct plot *plot)
{
    struct box bounds = plot_bounds(plot);
    GString *svg = g_string_new(NULL);
    g_string_printf(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif'>\n",
        bounds.width, bounds.height, bounds.width, bounds.height);
    plot_lay_out(plot, &(struct plot_paper){svg, fill, put_text, draw_series});
    return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
