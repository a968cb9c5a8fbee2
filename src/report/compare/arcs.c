#include "report/compare/outputs.h"
#include "report/draw/plot.h"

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

// The key cuts a long name at its end, so a start that it shares with another is cut first. Free
// with g_free.
static char *key_label(const struct comparison *comparison, int index)
{
    enum { ROOM = 22, KEPT = 5 }; // in characters
    const char *label = comparison->jumps[index].label;
    long shared = 0;
    for (int i = 0; i < comparison->count; i++) {
        const char *other = comparison->jumps[i].label;
        long bytes = 0;
        while (i != index && label[bytes] && label[bytes] == other[bytes])
            bytes++;
        shared = MAX(shared, g_utf8_strlen(label, bytes));
    }
    if (g_utf8_strlen(label, -1) <= ROOM || shared <= 2L * KEPT + 1)
        return g_strdup(label);
    g_autofree char *start = g_utf8_substring(label, 0, KEPT);
    return g_strconcat(start, "…", g_utf8_offset_to_pointer(label, shared - KEPT), NULL);
}

// `owned` takes the memory that the plot points to.
static struct plot plot_arcs(const struct comparison *comparison, GPtrArray *owned)
{
    struct plot_series *series = g_new0(struct plot_series, comparison->count);
    struct ruler ruler = comparison->reports[0].ruler;
    char *y_label = g_strdup_printf("Height (%s)", ruler_caption(ruler));
    g_ptr_array_add(owned, series);
    g_ptr_array_add(owned, y_label);
    const char *subtitle = "Each game's own rule, with the button held";
    for (int i = 0; i < comparison->count; i++) {
        const struct compared_jump *jump = &comparison->jumps[i];
        GArray *points = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
        g_autofree char *name = key_label(comparison, i);
        char *label = g_strconcat(jump->model ? "" : "* ", name, NULL);
        g_ptr_array_add(owned, label);
        if (jump->model) {
            trace_rule(points, jump);
        } else if (jump->leads && jump->report->saved->has_article) {
            trace_article(points, jump);
            subtitle = "With the button held; * marks one parabola, where no rule was fitted";
        }
        series[i] = (struct plot_series){.label = label,
                                         .style = i % PLOT_DOTS,
                                         .colour = plot_colour(i),
                                         .points = (void *)points->data,
                                         .count = (int)points->len};
        g_ptr_array_add(owned, g_array_free(points, FALSE));
    }
    return (struct plot){"Jumps compared", subtitle, "Time since takeoff (s)",
                         y_label,          series,   comparison->count};
}

cairo_surface_t *comparison_picture(const struct comparison *comparison)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    struct plot plot = plot_arcs(comparison, owned);
    return plot_draw(&plot);
}

char *comparison_svg(const struct comparison *comparison)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    struct plot plot = plot_arcs(comparison, owned);
    return plot_svg(&plot);
}
