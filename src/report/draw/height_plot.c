#include "report/draw/height_plot.h"

#include "report/draw/plot.h"
#include "report/lookup.h"
#include "report/numeral.h"

#include <math.h>

enum { PARABOLA_POINTS = 65, COLOUR_BODY = 0x1c2130, COLOUR_POSED_FOOT = 0xb4bccc };

static const double SAME_HEIGHT_PX = 0.75;

static void trace_parabola(double seconds_to_apex, double height, struct plot_point *points)
{
    for (int i = 0; i < PARABOLA_POINTS; i++) {
        double phase = 2.0 * i / (PARABOLA_POINTS - 1); // 1 at the apex
        points[i] = (struct plot_point){phase * seconds_to_apex, height * phase * (2 - phase)};
    }
}

cairo_surface_t *height_plot_draw(const struct measurement *measurement, const struct jump *jump)
{
    struct ruler ruler = measurement_ruler(measurement);
    double rate = measurement->clock.tick_rate;
    const struct observation *takeoff = observation_at(measurement, jump->takeoff_frame);
    double start_px = observation_heights(measurement, takeoff).body_px;
    if (!isfinite(start_px))
        start_px = jump->takeoff_height_px;

    int count = jump_last_frame(jump) - jump->takeoff_frame + 1;
    g_autofree struct plot_point *body = g_new(struct plot_point, count);
    g_autofree struct plot_point *foot = g_new(struct plot_point, count);
    g_autofree struct plot_point *model = g_new(struct plot_point, count);
    bool foot_differs = false;
    for (int i = 0; i < count; i++) {
        struct heights heights =
            measurement->analysis.heights[&takeoff[i] - measurement->track.observations];
        if (takeoff[i].sighting != SIGHTING_SEEN)
            heights.body_px = heights.foot_px = NAN; // a place that is inferred was not measured
        double seconds = (takeoff[i].tick - takeoff->tick - jump->takeoff_delay_ticks) / rate;
        double foot_px = heights.foot_px - jump->takeoff_height_px;
        body[i] = (struct plot_point){seconds, (heights.body_px - start_px) / ruler.px};
        foot[i] = (struct plot_point){seconds, foot_px / ruler.px};
        model[i] = i ? (struct plot_point){seconds, (heights.model_px - start_px) / ruler.px}
                     : (struct plot_point){0, 0};
        foot_differs |= fabs(heights.body_px - start_px - foot_px) > SAME_HEIGHT_PX;
    }
    struct plot_point parabola[PARABOLA_POINTS];
    trace_parabola(jump->ticks_to_apex / rate, jump->height_px / ruler.px, parabola);

    struct plot_series series[4];
    int series_count = 0;
    if (measurement->analysis.has_article)
        series[series_count++] = (struct plot_series){
            "the article's parabola", PLOT_DASHES, plot_colour(1), parabola, PARABOLA_POINTS, NULL};
    if (jump->model != NO_MODEL)
        series[series_count++] =
            (struct plot_series){"the fitted rule", PLOT_LINE, plot_colour(0), model, count, NULL};
    if (foot_differs)
        series[series_count++] =
            (struct plot_series){"measured foot", PLOT_DOTS, COLOUR_POSED_FOOT, foot, count, NULL};
    series[series_count++] = (struct plot_series){
        foot_differs ? "measured body" : "measured", PLOT_DOTS, COLOUR_BODY, body, count, NULL};

    g_autofree char *name = measurement_name(measurement);
    g_autofree char *title = jump_headline(measurement, jump);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    g_string_printf(subtitle, "Frames %d to %d of %s", jump->takeoff_frame, jump_last_frame(jump),
                    name);
    if (ruler.unit != LENGTH_PX)
        g_string_append_printf(subtitle, "; %s is %s", ruler_length(ruler, ruler.px).text,
                               source_length(measurement, ruler.px).text);
    g_autofree char *y_label = g_strdup_printf("height (%s)", ruler_caption(ruler));
    return plot_draw(&(struct plot){.title = title,
                                    .subtitle = subtitle->str,
                                    .x_label = "time since takeoff (s)",
                                    .y_label = y_label,
                                    .series = series,
                                    .series_count = series_count});
}
