#include "report/draw/annotate.h"

#include "base/words.h"
#include "report/draw/marks.h"
#include "report/lookup.h"
#include "report/numeral.h"

#include <math.h>

enum {
    // A picture is enlarged until it reaches one of these.
    LEAST_WIDTH = 640,
    LEAST_HEIGHT = 600,
    PLAIN_PEN_WIDTH = 960,
    CAPTION_HEIGHT = 64,
    CAPTION_MARGIN = 16,
    CAPTION_SIZE = 19,
    DETAIL_SIZE = 14,
};

static const double TILE_OPACITY = 0.2;

static void draw_path(const struct viewport *view, const struct observation *takeoff,
                      const struct observation *now)
{
    for (const struct observation *observation = takeoff; observation <= now; observation++) {
        if (observation->sighting == SIGHTING_LOST)
            cairo_new_sub_path(view->cr);
        else
            cairo_line_to(view->cr, view_x(view, observation->foot_x + observation->camera_x + 0.5),
                          view_y(view, observation->foot_y + observation->camera_y + 0.5));
    }
    mark_stroke(view, COLOUR_PATH, 2);
}

static void draw_marks(const struct viewport *view, const struct measurement *measurement,
                       const struct observation *observation, const struct jump *jump)
{
    view_clip(view);
    mark_tiles(view, &measurement->tiles, TILE_OPACITY);
    if (jump) {
        double row = jump_takeoff_row(&measurement->analysis, jump);
        if (isfinite(row))
            mark_level(view, row, COLOUR_LEVEL);
        draw_path(view, observation_at(measurement, jump->takeoff_frame), observation);
    }
    if (observation->sighting != SIGHTING_LOST) {
        mark_outline(view, &measurement->track, observation,
                     observation->sighting == SIGHTING_SEEN ? COLOUR_SEEN : COLOUR_DOUBT, 1);
        mark_foot(view, observation->foot_x + observation->camera_x,
                  observation->foot_y + observation->camera_y);
    }
    cairo_reset_clip(view->cr);
}

static char *describe_moment(const struct measurement *measurement,
                             const struct observation *observation, const struct jump *jump)
{
    if (!jump)
        return g_strdup_printf("tick %d", observation->tick);
    int ticks = observation->tick - observation_at(measurement, jump->takeoff_frame)->tick;
    const char *moment = "";
    if (observation->frame == jump->landing_frame)
        moment = "landing, ";
    else if (observation->frame == jump->apex_frame && jump->kind != JUMP_FALL)
        moment = "apex, ";
    int number = (int)(jump - measurement->analysis.jumps) + 1;
    if (observation->frame == jump->takeoff_frame)
        return g_strdup_printf("jump %d (%s): takeoff", number, jump_kind_name(jump));
    return g_strdup_printf("jump %d (%s): %s%d tick%s in", number, jump_kind_name(jump), moment,
                           ticks, plural(ticks));
}

static char *describe_height(const struct measurement *measurement,
                             const struct observation *observation, const struct jump *jump)
{
    double px = observation_heights(measurement, observation).foot_px -
                (jump ? jump->takeoff_height_px : 0);

    if (!isfinite(px))
        return g_strdup(observation->sighting == SIGHTING_LOST ? "player lost" : "height unknown");
    return length_label(measurement, px);
}

// Below the picture, where it hides nothing and no game's colours can drown it.
static void draw_caption(const struct viewport *view, int width,
                         const struct measurement *measurement,
                         const struct observation *observation, const struct jump *jump)
{
    double pen = view->pen;
    double left = CAPTION_MARGIN * pen;
    double right = width - left;
    double first = view->area.height + CAPTION_HEIGHT * pen * 0.33;
    double second = view->area.height + CAPTION_HEIGHT * pen * 0.72;
    bool seen = observation->sighting == SIGHTING_SEEN;

    g_autofree char *when =
        g_strdup_printf("frame %d · %.3f s", observation->frame, observation->time_s);
    g_autofree char *moment = describe_moment(measurement, observation, jump);
    g_autofree char *height = describe_height(measurement, observation, jump);
    g_autofree char *datum =
        g_strconcat(seen ? "" : "inferred, ", observation->fixed ? "marked by hand, " : "",
                    jump ? "above takeoff" : "above the first ground", NULL);
    canvas_text(view->cr, left, first,
                (struct type){CAPTION_SIZE * pen, COLOUR_WHITE, true, ALIGN_LEFT}, when);
    canvas_text(view->cr, left, second,
                (struct type){DETAIL_SIZE * pen, COLOUR_MUTED, false, ALIGN_LEFT}, moment);
    canvas_text(
        view->cr, right, first,
        (struct type){CAPTION_SIZE * pen, seen ? COLOUR_PATH : COLOUR_DOUBT, true, ALIGN_RIGHT},
        height);
    if (observation->sighting != SIGHTING_LOST)
        canvas_text(view->cr, right, second,
                    (struct type){DETAIL_SIZE * pen, COLOUR_MUTED, false, ALIGN_RIGHT}, datum);
}

cairo_surface_t *annotate_frame(const struct measurement *measurement,
                                const struct observation *observation,
                                const struct picture *picture)
{
    int zoom = (int)ceil(
        fmin((double)LEAST_WIDTH / picture->width, (double)LEAST_HEIGHT / picture->height));
    int width = MAX(picture->width * zoom, LEAST_WIDTH);
    struct viewport view = {
        .area = {(width - picture->width * zoom) / 2, 0, picture->width * zoom,
                 picture->height * zoom},
        .world_x = observation->camera_x,
        .world_y = observation->camera_y,
        .zoom = zoom,
        .pen = fmax((double)width / PLAIN_PEN_WIDTH, 1),
    };
    view.cr = canvas_new(width, view.area.height + (int)(CAPTION_HEIGHT * view.pen), COLOUR_NIGHT);
    canvas_put_picture(cairo_get_target(view.cr), (struct point){view.area.x, 0}, picture,
                       picture_box(picture), zoom);

    const struct jump *jump = jump_at(&measurement->analysis, observation->frame);
    draw_marks(&view, measurement, observation, jump);
    draw_caption(&view, width, measurement, observation, jump);
    return canvas_finish(view.cr);
}
