#include "report/draw/animation.h"

#include "report/draw/marks.h"
#include "report/lookup.h"

#include <math.h>

enum {
    WIDTH = 880,
    HEIGHT = 480,
    HEADER_HEIGHT = 64,
    MARGIN = 20,
    SCENE_WIDTH = 480,
    SCENE_HEIGHT = HEIGHT - HEADER_HEIGHT,
    PLOT_LEFT = SCENE_WIDTH + 64,
    PLOT_TOP = HEADER_HEIGHT + 100,
    PLOT_WIDTH = WIDTH - PLOT_LEFT - 28,
    PLOT_BOTTOM = HEIGHT - 56,
    TITLE_SIZE = 24,
    READOUT_SIZE = 19,
    TEXT_SIZE = 14,
    LEAST_TICK_GAP = 48,
    ARROW_LENGTH = 70, // at the jump's greatest speed
    ARROW_GAP = 14,
    COLOUR_GRID = 0x2a3040,
};

enum {
    LEAD_FRAMES = 3,
    MOST_FRAMES = 400,
    END_PAUSE_CS = 120,
    SHORTEST_FRAME_CS = 2,
    LONGEST_FRAME_CS = 50
};

static const double SHOWN_FOR_S = 3;
static const double MOST_ARC_SHARE = 0.8; // of the scene's width and height

struct animation {
    const struct measurement *measurement;
    const struct jump *jump;
    const struct observation *first, *takeoff, *last;
    struct ruler ruler;
    double slowed;
    double fastest_px_tick, end_s, lowest_px, highest_px;
    struct viewport view;
    double scale; // under 1 for a jump that does not fit the scene at the game's own size
    struct picture picture;
    int drawn; // the frame that the canvas shows
};

static double seconds_at(const struct animation *animation, const struct observation *observation)
{
    return (observation->tick - animation->takeoff->tick) / animation->measurement->clock.tick_rate;
}

static double foot_px_at(const struct animation *animation, const struct observation *observation)
{
    return observation_heights(animation->measurement, observation).foot_px -
           animation->jump->takeoff_height_px;
}

struct velocity {
    double right, up; // in pixels a tick
};

// Between the neighbouring frames. The rule's path serves where there is one: it is not rounded.
static struct velocity velocity_at(const struct animation *animation,
                                   const struct observation *observation)
{
    if (observation <= animation->takeoff || observation >= animation->last)
        return (struct velocity){0, 0};
    const struct observation *before = observation - 1;
    const struct observation *after = observation + 1;
    struct heights from = observation_heights(animation->measurement, before);
    struct heights to = observation_heights(animation->measurement, after);
    double ticks = after->tick - before->tick;
    double up_px = isfinite(to.model_px - from.model_px) ? to.model_px - from.model_px
                                                         : to.body_px - from.body_px;
    double right_px = after->body_x + after->camera_x - before->body_x - before->camera_x;
    return isfinite(up_px / ticks) ? (struct velocity){right_px / ticks, up_px / ticks}
                                   : (struct velocity){0, 0};
}

static void plan(struct animation *animation)
{
    struct box arc = {0};
    for (const struct observation *at = animation->takeoff; at <= animation->last; at++) {
        if (at->sighting == SIGHTING_LOST)
            continue;
        arc = box_around_both(
            arc, box_moved(drawn_box(at), (int)lround(at->camera_x), (int)lround(at->camera_y)));
        struct velocity velocity = velocity_at(animation, at);
        animation->fastest_px_tick =
            fmax(animation->fastest_px_tick, hypot(velocity.right, velocity.up));
        animation->lowest_px = fmin(animation->lowest_px, foot_px_at(animation, at));
        animation->highest_px = fmax(animation->highest_px, foot_px_at(animation, at));
    }
    double zoom = MOST_ARC_SHARE * fmin((double)SCENE_WIDTH / MAX(arc.width, 1),
                                        (double)SCENE_HEIGHT / MAX(arc.height, 1));
    animation->scale = zoom < 2 ? zoom : 1;
    animation->view.zoom = zoom < 2 ? 1 : (int)zoom;
    animation->view.pen = 1 / animation->scale;
    struct box area = {0, 0, (int)ceil(SCENE_WIDTH / animation->scale),
                       (int)ceil(SCENE_HEIGHT / animation->scale)};
    animation->view.area = area;
    animation->view.world_x =
        round(arc.x + (arc.width - (double)area.width / animation->view.zoom) / 2);
    animation->view.world_y =
        round(arc.y + (arc.height - (double)area.height / animation->view.zoom) / 2);
}

static void draw_picture(struct animation *animation, const struct observation *observation)
{
    const struct viewport *view = &animation->view;
    struct failure failure; // the frame stays dark, and the report says that pictures are missing
    double time_s = 0;
    if (game_frames_read(animation->measurement->game_frames, observation->frame,
                         &animation->picture, &time_s, &failure) != READ_PICTURE)
        return;
    g_autoptr(cairo_surface_t) picture = canvas_from_picture(&animation->picture);
    cairo_save(view->cr);
    cairo_translate(view->cr, view_x(view, round(observation->camera_x)),
                    view_y(view, round(observation->camera_y)));
    cairo_scale(view->cr, view->zoom, view->zoom);
    cairo_set_source_surface(view->cr, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(view->cr),
                             animation->scale == 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(view->cr);
    cairo_restore(view->cr);
}

// Poses move the foot from side to side, which would make the path look ragged.
static double middle_x(const struct animation *animation, const struct observation *observation)
{
    const struct observation *takeoff = animation->takeoff;
    double from_body = drawn_box(takeoff).x + drawn_box(takeoff).width / 2.0 - takeoff->body_x;
    return view_x(&animation->view, observation->body_x + observation->camera_x + from_body);
}

static void draw_speed_arrow(const struct animation *animation, const struct observation *now)
{
    const struct viewport *view = &animation->view;
    struct velocity velocity = velocity_at(animation, now);
    if (now->sighting == SIGHTING_LOST || (velocity.right == 0 && velocity.up == 0))
        return;
    double reach = ARROW_LENGTH * view->pen / animation->fastest_px_tick;
    double ahead = drawn_box(now).width / 2.0 * view->zoom + ARROW_GAP * view->pen;
    bool leftwards =
        middle_x(animation, animation->last) < middle_x(animation, animation->takeoff) - ahead;
    double x = middle_x(animation, now) + (leftwards ? -ahead : ahead);
    double y = view_y(view, drawn_box(now).y + drawn_box(now).height / 2.0 + now->camera_y);
    mark_trace_arrow(view, x, y, x + velocity.right * reach, y - velocity.up * reach);
    mark_stroke(view, COLOUR_FOOT, 3.5);
}

static bool hides_dot(const struct animation *animation, const struct observation *now,
                      const struct observation *earlier)
{
    double x = (middle_x(animation, earlier) - middle_x(animation, now)) / animation->view.zoom;
    double y = earlier->foot_y + earlier->camera_y + 1 - now->camera_y - drawn_box(now).y;
    return fabs(x) < drawn_box(now).width / 2.0 && y > 0 && y < drawn_box(now).height - 1;
}

static void draw_scene(struct animation *animation, const struct observation *now)
{
    const struct viewport *view = &animation->view;
    cairo_save(view->cr);
    cairo_rectangle(view->cr, 0, HEADER_HEIGHT, SCENE_WIDTH, SCENE_HEIGHT);
    cairo_clip(view->cr);
    cairo_translate(view->cr, 0, HEADER_HEIGHT);
    cairo_scale(view->cr, animation->scale, animation->scale);
    draw_picture(animation, now);
    mark_level(view, jump_takeoff_row(&animation->measurement->analysis, animation->jump),
               COLOUR_LEVEL);
    // The path runs behind the player.
    for (const struct observation *at = animation->takeoff; at <= now; at++)
        if (at->sighting != SIGHTING_LOST && !hides_dot(animation, now, at))
            mark_dot(view, middle_x(animation, at), view_y(view, at->foot_y + at->camera_y + 1), 3,
                     COLOUR_PATH);
    draw_speed_arrow(animation, now);
    cairo_restore(view->cr);
}

static double plot_x(const struct animation *animation, double seconds)
{
    return PLOT_LEFT + seconds / animation->end_s * PLOT_WIDTH;
}

static double plot_y(const struct animation *animation, double px)
{
    return PLOT_BOTTOM - (px - animation->lowest_px) /
                             (animation->highest_px - animation->lowest_px) *
                             (PLOT_BOTTOM - PLOT_TOP);
}

static void draw_axes(const struct animation *animation)
{
    cairo_t *cr = animation->view.cr;
    struct type left = {TEXT_SIZE, COLOUR_MUTED, false, ALIGN_RIGHT};
    struct type below = {TEXT_SIZE, COLOUR_MUTED, false, ALIGN_CENTRE};
    double unit_px = animation->ruler.px;
    double step = canvas_round_step((animation->highest_px - animation->lowest_px) / unit_px *
                                    LEAST_TICK_GAP / (PLOT_BOTTOM - PLOT_TOP));
    for (int i = (int)ceil(animation->lowest_px / unit_px / step);
         i * step * unit_px <= animation->highest_px; i++) {
        int y = (int)plot_y(animation, i * step * unit_px);
        canvas_fill(cr, (struct box){PLOT_LEFT, y, PLOT_WIDTH, 1}, i ? COLOUR_GRID : COLOUR_LEVEL,
                    1);
        canvas_text(cr, PLOT_LEFT - 10, y, left, numeral(i * step, 3).text);
    }
    step = canvas_round_step(animation->end_s * LEAST_TICK_GAP / PLOT_WIDTH);
    for (int i = 0; i * step <= animation->end_s; i++) {
        int x = (int)plot_x(animation, i * step);
        canvas_fill(cr, (struct box){x, PLOT_TOP, 1, PLOT_BOTTOM - PLOT_TOP}, COLOUR_GRID, 1);
        canvas_text(cr, x, PLOT_BOTTOM + 16, below, numeral(i * step, 3).text);
    }
    g_autofree char *title =
        g_strdup_printf("height (%s) against time (s)", ruler_caption(animation->ruler));
    canvas_text(cr, PLOT_LEFT + PLOT_WIDTH / 2.0, PLOT_BOTTOM + 38, below, title);
}

static void draw_plot(const struct animation *animation, const struct observation *now)
{
    struct viewport paper = {.cr = animation->view.cr, .pen = 1};
    draw_axes(animation);
    for (const struct observation *at = animation->takeoff; at <= now; at++)
        if (at->sighting != SIGHTING_LOST)
            mark_dot(&paper, plot_x(animation, seconds_at(animation, at)),
                     plot_y(animation, foot_px_at(animation, at)), at == now ? 6 : 3,
                     at == now ? COLOUR_WHITE : COLOUR_PATH);
}

static void draw_readout(const struct animation *animation, int column, const char *name,
                         uint32_t colour, double value, int decimals, const char *unit)
{
    enum { LEFT = SCENE_WIDTH + MARGIN, COLUMN_WIDTH = (WIDTH - LEFT) / 3 };
    cairo_t *cr = animation->view.cr;
    int x = LEFT + column * (COLUMN_WIDTH - 8);
    g_autofree char *number =
        isfinite(value) ? g_strdup_printf("%.*f", decimals, value + 0.0) : g_strdup("-");
    struct type small = {TEXT_SIZE, COLOUR_MUTED, false, ALIGN_LEFT};
    canvas_text(cr, x, HEADER_HEIGHT + 12, small, name);
    canvas_text(cr, x, HEADER_HEIGHT + 37, (struct type){READOUT_SIZE, colour, true, ALIGN_LEFT},
                number);
    canvas_text(cr, x, HEADER_HEIGHT + 60, small, unit);
}

static void draw_captions(const struct animation *animation, const struct observation *now)
{
    const struct measurement *measurement = animation->measurement;
    struct ruler ruler = animation->ruler;
    g_autofree char *title = jump_headline(measurement, animation->jump);
    g_autofree char *pace = g_strdup_printf("%s times slower", numeral(animation->slowed, 1).text);
    g_autofree char *speed_unit = g_strconcat(ruler.symbol, "/s", NULL);
    bool warned = measurement->notes.warnings.count > 0;
    canvas_text(animation->view.cr, MARGIN, HEADER_HEIGHT / 2.0,
                (struct type){TITLE_SIZE, COLOUR_WHITE, true, ALIGN_LEFT}, title);
    canvas_text(animation->view.cr, WIDTH - MARGIN, HEADER_HEIGHT / 2.0 - 8 * warned,
                (struct type){TEXT_SIZE, COLOUR_MUTED, false, ALIGN_RIGHT}, pace);
    if (warned)
        canvas_text(animation->view.cr, WIDTH - MARGIN, HEADER_HEIGHT / 2.0 + 10,
                    (struct type){TEXT_SIZE, COLOUR_DOUBT, false, ALIGN_RIGHT},
                    "See the report's warnings");
    int decimals = ruler.unit == LENGTH_PX ? 0 : 2;
    draw_readout(animation, 0, "since takeoff", COLOUR_WHITE, fmax(seconds_at(animation, now), 0),
                 2, "s");
    draw_readout(animation, 1, "height", COLOUR_PATH, foot_px_at(animation, now) / ruler.px,
                 decimals, ruler.symbol);
    draw_readout(animation, 2, "upward speed", COLOUR_FOOT,
                 velocity_at(animation, now).up * measurement->clock.tick_rate / ruler.px,
                 decimals / 2, speed_unit);
}

static const uint32_t *draw_frame(void *context, int frame)
{
    struct animation *animation = context;
    cairo_t *cr = animation->view.cr;
    const struct observation *now =
        animation->first + MIN(frame, animation->last - animation->first);
    if (now->frame != animation->drawn) {
        canvas_fill(cr, (struct box){0, 0, WIDTH, HEIGHT}, COLOUR_NIGHT, 1);
        draw_scene(animation, now);
        draw_plot(animation, now);
        draw_captions(animation, now);
        cairo_surface_flush(cairo_get_target(cr));
        animation->drawn = now->frame;
    }
    return (const void *)cairo_image_surface_get_data(cairo_get_target(cr));
}

GBytes *animation_encode(const struct measurement *measurement, const struct jump *jump,
                         enum clip_format format, struct failure *failure)
{
    g_autoptr(cairo_t) cr = canvas_new(WIDTH, HEIGHT, COLOUR_NIGHT);
    int first_frame =
        MAX(jump->takeoff_frame - LEAD_FRAMES, measurement->track.observations[0].frame);
    int last_frame = MIN(jump_last_frame(jump), first_frame + MOST_FRAMES);
    struct animation animation = {
        .measurement = measurement,
        .jump = jump,
        .first = observation_at(measurement, first_frame),
        .takeoff = observation_at(measurement, jump->takeoff_frame),
        .last = observation_at(measurement, last_frame),
        .ruler = measurement_ruler(measurement),
        .highest_px = 1,
        .view = {.cr = cr},
        .picture = picture_new(measurement->video.grid.width, measurement->video.grid.height),
        .drawn = NO_FRAME,
    };
    plan(&animation);
    animation.end_s =
        fmax(seconds_at(&animation, animation.last), 1 / measurement->clock.tick_rate);
    int air_frames = MAX(last_frame - jump->takeoff_frame, 1);
    int frame_cs = (int)CLAMP(round(100 * fmax(SHOWN_FOR_S, 2 * animation.end_s) / air_frames),
                              SHORTEST_FRAME_CS, LONGEST_FRAME_CS);
    animation.slowed = frame_cs / 100.0 * air_frames / animation.end_s;
    struct clip clip = {
        format,   WIDTH,      HEIGHT,    last_frame - first_frame + 1 + END_PAUSE_CS / frame_cs,
        frame_cs, draw_frame, &animation};
    GBytes *file = clip_encode(&clip, failure);
    picture_free(&animation.picture);
    return file;
}
