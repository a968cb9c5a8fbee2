#include "report/compare/outputs.h"
#include "report/draw/png.h"

#include <math.h>

enum { PARABOLA_SEGMENTS = 64 };

static void trace_rule(GArray *points, const struct compared_jump *jump)
{
    const struct saved_report *report = jump->report->saved;
    const struct rule *rule = &jump->model->rule;
    struct flight flight = {0};
    do {
        struct plot_point point = {flight.tick / report->tick_rate,
                                   flight.height_px / jump->report->ruler.px};
        g_array_append_val(points, point);
        rule_step(rule, &flight, true);
    } while (flight.height_px > 0 && flight.tick < MOST_AIR_TICKS);
    // The ground lies within the last tick.
    double ticks = flight.tick - flight.height_px / flight.speed;
    struct plot_point landing = {ticks / report->tick_rate, 0};
    g_array_append_val(points, landing);
}

static void trace_article(GArray *points, const struct compared_jump *jump)
{
    const struct saved_report *report = jump->report->saved;
    for (int i = 0; i <= PARABOLA_SEGMENTS; i++) {
        double rises = 2.0 * i / PARABOLA_SEGMENTS; // time, in times to the apex
        struct plot_point point = {rises * report->seconds_to_apex, rises * (2 - rises) *
                                                                        report->height_px /
                                                                        jump->report->ruler.px};
        g_array_append_val(points, point);
    }
}

// Where the reports have no unit in common, only the shapes can be set side by side.
static void scale_to_peak(GArray *points)
{
    double peak = 0;
    for (guint i = 0; i < points->len; i++)
        peak = fmax(peak, g_array_index(points, struct plot_point, i).y);
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, struct plot_point, i).y /= peak;
}

static const char *unit_caption(const struct comparison *comparison)
{
    int assumed = 0;
    for (int i = 0; i < comparison->report_count; i++)
        assumed += comparison->reports[i].saved->yardsticks.tile_assumed;
    if (comparison->reports[0].ruler.unit != LENGTH_TILES || assumed == 0)
        return ruler_caption(comparison->reports[0].ruler);
    return assumed == comparison->report_count ? "assumed tiles" : "tiles, some assumed";
}

// `owned` takes the memory that the plot points to.
static struct plot plot_arcs(const struct comparison *comparison, struct plot_size size,
                             GPtrArray *owned)
{
    struct plot_series *series = g_new0(struct plot_series, comparison->count);
    bool mixed = comparison_mixes_units(comparison);
    char *y_label =
        g_strdup_printf("Height (%s)", mixed ? "share of its peak" : unit_caption(comparison));
    g_ptr_array_add(owned, series);
    g_ptr_array_add(owned, y_label);
    const char *subtitle = comparison->title ? NULL : "Each game's own rule, with the button held";
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        GArray *points = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
        char *label = g_strconcat(jump->model ? "" : "* ", jump->label, NULL);
        g_ptr_array_add(owned, label);
        if (jump->model) {
            trace_rule(points, jump);
        } else if (jump->leads && jump->report->saved->has_article) {
            trace_article(points, jump);
            subtitle = "* One parabola, since no rule was fitted";
        }
        if (mixed)
            scale_to_peak(points);
        series[i] = (struct plot_series){.label = label,
                                         .style = i % PLOT_DOTS,
                                         .colour = plot_colour(i),
                                         .points = (void *)points->data,
                                         .count = (int)points->len,
                                         .icon = jump->report->sprite};
        g_ptr_array_add(owned, g_array_free(points, FALSE));
    }
    const char *title = comparison_title(comparison);
    return (struct plot){.title = *title ? title : NULL,
                         .subtitle = subtitle,
                         .x_label = "Time since takeoff (s)",
                         .y_label = y_label,
                         .series = series,
                         .series_count = comparison->count,
                         .labels_peaks = true,
                         .size = size};
}

GBytes *comparison_png(const struct comparison *comparison, struct plot_size size)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    struct plot plot = plot_arcs(comparison, size, owned);
    g_autoptr(cairo_surface_t) picture = plot_draw(&plot);
    g_autoptr(GBytes) png = png_from_surface(picture);
    return png_with_resolution(png, size.dots_per_px * PLOT_PX_PER_INCH);
}

GBytes *comparison_pdf(const struct comparison *comparison, struct plot_size size)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    struct plot plot = plot_arcs(comparison, size, owned);
    return plot_pdf(&plot);
}

char *comparison_svg(const struct comparison *comparison, struct plot_size size)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    struct plot plot = plot_arcs(comparison, size, owned);
    return plot_svg(&plot);
}
