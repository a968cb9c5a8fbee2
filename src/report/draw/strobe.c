#include "report/draw/strobe.h"

#include "base/words.h"
#include "report/draw/marks.h"
#include "report/lookup.h"
#include "report/numeral.h"

#include <math.h>

// Lengths on a canvas of the plain width. The pen scales them to the real one.
enum {
    PLAIN_WIDTH = 1200,
    HEADER_HEIGHT = 104,
    FOOTER_HEIGHT = 40,
    MARGIN = 32,
    TITLE_SIZE = 32,
    SUBTITLE_SIZE = 17,
    LABEL_SIZE = 19,
    FOOTER_SIZE = 14,
    DOT_RADIUS = 4,
    TIME_ARROW_DROP = 30,
};

enum {
    LEAST_EXPOSURES = 7,
    MOST_EXPOSURES = 13,
    LEAST_TRAVEL_SPRITES = 3, // a jump that goes less far is spread out
    SPREAD_SPRITES = 8,
    MOST_VIEW_PX = 8192, // whatever a camera that went astray may claim
};

static const double SPREAD_PER_HEIGHT = 2;
static const double MOST_ARC_SHARE = 0.78; // of the picture's width
static const double LEAST_ASPECT = 1.6;
static const uint32_t COLOUR_DUSK =
    0xa3b8d4; // multiplies the scenery, so that the sprite stands out
static const double TILE_OPACITY = 0.12;
static const double GHOST_OPACITY = 0.8;
static const double GHOST_OUTLINE_OPACITY = 0.3;

struct strobe {
    const struct measurement *measurement;
    const struct jump *jump;
    const struct observation *takeoff, *apex, *last;
    bool captioned;
    int step_ticks;
    // A jump on the spot is spread out: each tick is drawn this much further to the side.
    double spread_px_tick;
    struct viewport view;
};

// Add this to a place on the observation's screen to get its place in the picture's world.
static double offset_x(const struct strobe *strobe, const struct observation *observation)
{
    return observation->camera_x +
           strobe->spread_px_tick * (observation->tick - strobe->takeoff->tick);
}

// Poses move the foot from side to side, which would make the arc look ragged.
static double middle_x(const struct strobe *strobe, const struct observation *observation)
{
    const struct observation *apex = strobe->apex;
    double from_body = drawn_box(apex).x + drawn_box(apex).width / 2.0 - apex->body_x;
    return view_x(&strobe->view, observation->body_x + from_body + offset_x(strobe, observation));
}

static struct box place_of(const struct strobe *strobe, const struct observation *observation)
{
    return box_moved(drawn_box(observation), (int)lround(offset_x(strobe, observation)),
                     (int)lround(observation->camera_y));
}

static struct box arc_bounds(const struct strobe *strobe)
{
    struct box bounds = place_of(strobe, strobe->apex);
    for (const struct observation *observation = strobe->takeoff; observation <= strobe->last;
         observation++)
        if (observation->sighting != SIGHTING_LOST)
            bounds = box_around_both(bounds, place_of(strobe, observation));
    return bounds;
}

// Moves a span by as little as puts it inside the bounds, or centres it on smaller ones.
static int keep_within(int start, int length, int bounds_start, int bounds_length)
{
    if (length >= bounds_length)
        return bounds_start - (length - bounds_length) / 2;
    return CLAMP(start, bounds_start, bounds_start + bounds_length - length);
}

static void plan_exposures(struct strobe *strobe)
{
    int ticks = MAX(strobe->last->tick - strobe->takeoff->tick, 1);
    int sprite_px = MAX(drawn_box(strobe->apex).width, 1);
    double travel_px = arc_bounds(strobe).width - sprite_px;
    // Spreading a jump onto a ledge would land it in the air, so that is a last resort.
    bool level = fabs(strobe->jump->drop_px - strobe->jump->height_px) < sprite_px / 2.0;
    if (travel_px < (level ? LEAST_TRAVEL_SPRITES : 1) * sprite_px) {
        double wanted_px =
            fmax(SPREAD_SPRITES * sprite_px, SPREAD_PER_HEIGHT * strobe->jump->height_px);
        bool leftwards = strobe->jump->speed_x_px_tick * ticks < -sprite_px / 2.0;
        strobe->spread_px_tick = (leftwards ? -1 : 1) * (wanted_px - travel_px) / ticks;
        travel_px = wanted_px;
    }
    double exposures = CLAMP(travel_px / sprite_px + 1, LEAST_EXPOSURES, MOST_EXPOSURES);
    strobe->step_ticks = (int)fmax(round(ticks / (exposures - 1)), 1);
}

// The part of the world to show: the arc with room for the labels, filled out with scenery.
static void plan_view(struct strobe *strobe, struct box shown)
{
    struct box arc = arc_bounds(strobe);
    double least_width = fmax(arc.width / MOST_ARC_SHARE, arc.height * LEAST_ASPECT * 1.3);
    int width = (int)CLAMP(least_width, 1, MOST_VIEW_PX);
    int above = width / 24;
    int below = width / 10;
    int height = MIN(arc.height + above + below, MOST_VIEW_PX);
    int zoom = (int)fmax(round((double)PLAIN_WIDTH / width), 1);
    double pen = (double)width * zoom / PLAIN_WIDTH;
    int left = arc.x - (width - arc.width) / 2;
    if (strobe->spread_px_tick == 0)
        left = keep_within(left, width, shown.x, shown.width);
    strobe->view = (struct viewport){
        .area = {0, strobe->captioned ? (int)(HEADER_HEIGHT * pen) : 0, width * zoom,
                 height * zoom},
        .world_x = CLAMP(left, arc.x + arc.width - width, arc.x),
        .world_y = arc.y - above,
        .zoom = zoom,
        .pen = pen,
    };
}

static void enter_world(const struct viewport *view)
{
    cairo_save(view->cr);
    cairo_translate(view->cr, view_x(view, 0), view_y(view, 0));
    cairo_scale(view->cr, view->zoom, view->zoom);
}

// The mean colour of that part of the world.
static uint32_t colour_of(const struct scenery *scenery, struct box part)
{
    g_autoptr(cairo_t) cr = canvas_new(part.width, part.height, COLOUR_NIGHT);
    cairo_translate(cr, -part.x, -part.y);
    scenery_paint(scenery, cr);
    return canvas_mean_colour(cairo_get_target(cr));
}

// Spread out, the jump would seem to pass through things that the player never met. It gets the
// colours of the air that it did cross, and of the ground that it left.
static void draw_backdrop(const struct strobe *strobe, const struct scenery *scenery,
                          double ground_row)
{
    const struct viewport *view = &strobe->view;
    struct box player =
        box_moved(drawn_box(strobe->takeoff), (int)lround(strobe->takeoff->camera_x), 0);
    int width = MAX(player.width, 1);
    int rise = (int)CLAMP(strobe->jump->height_px, 1, MOST_VIEW_PX);
    int floor_row = (int)ground_row + 1;
    struct box ground = view->area;
    ground.y = (int)view_y(view, floor_row);
    canvas_fill(view->cr, view->area,
                colour_of(scenery, (struct box){player.x, floor_row - rise, width, rise}), 1);
    canvas_fill(view->cr, ground,
                colour_of(scenery, (struct box){player.x, floor_row, width, MAX(width / 3, 1)}), 1);
}

static void draw_scenery(const struct strobe *strobe, const struct scenery *scenery,
                         double ground_row)
{
    const struct viewport *view = &strobe->view;
    if (strobe->spread_px_tick != 0) {
        draw_backdrop(strobe, scenery, ground_row);
    } else {
        enter_world(view);
        scenery_paint(scenery, view->cr);
        cairo_restore(view->cr);
    }
    cairo_set_operator(view->cr, CAIRO_OPERATOR_MULTIPLY);
    canvas_fill(view->cr, view->area, COLOUR_DUSK, 1);
    cairo_set_operator(view->cr, CAIRO_OPERATOR_OVER);
    mark_tiles(view, &strobe->measurement->tiles, TILE_OPACITY);
}

static void draw_exposure(const struct strobe *strobe, const struct observation *observation,
                          bool key)
{
    if (observation->sighting == SIGHTING_LOST)
        return;
    struct observation placed = *observation;
    placed.camera_x = round(offset_x(strobe, observation));
    placed.camera_y = round(observation->camera_y);
    // The outline keeps a sprite visible on scenery of its own colour.
    mark_outline(&strobe->view, &strobe->measurement->track, &placed, COLOUR_WHITE,
                 key ? 1 : GHOST_OUTLINE_OPACITY);
    if (observation->pose == NO_POSE)
        return;

    cairo_t *cr = strobe->view.cr;
    const struct sprite_image *pose = &strobe->measurement->track.poses[observation->pose];
    g_autoptr(cairo_surface_t) sprite = canvas_from_rgba(pose->rgba, pose->width, pose->height);
    enter_world(&strobe->view);
    cairo_translate(cr, drawn_box(observation).x + placed.camera_x,
                    drawn_box(observation).y + placed.camera_y);
    if (observation->mirrored)
        cairo_transform(cr, &(cairo_matrix_t){.xx = -1, .yy = 1, .x0 = pose->width});
    cairo_set_source_surface(cr, sprite, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, key ? 1 : GHOST_OPACITY);
    cairo_restore(cr);
}

// They are counted from the apex, and keep clear of the takeoff and the landing.
static void draw_exposures(const struct strobe *strobe)
{
    int step = strobe->step_ticks;
    int due = strobe->apex->tick - (strobe->apex->tick - strobe->takeoff->tick) / step * step;
    for (const struct observation *observation = strobe->takeoff; observation < strobe->last;
         observation++) {
        if (observation->tick < due)
            continue;
        int clearance =
            MIN(observation->tick - strobe->takeoff->tick, strobe->last->tick - observation->tick);
        if (2 * clearance >= step)
            draw_exposure(strobe, observation, false);
        due += step;
    }
    draw_exposure(strobe, strobe->takeoff, true);
    draw_exposure(strobe, strobe->last, true);
    draw_exposure(strobe, strobe->apex, true);
}

static void draw_dots(const struct strobe *strobe)
{
    const struct viewport *view = &strobe->view;
    for (const struct observation *observation = strobe->takeoff; observation <= strobe->last;
         observation++)
        if (observation->sighting != SIGHTING_LOST)
            mark_dot(view, middle_x(strobe, observation),
                     view_y(view, observation->foot_y + round(observation->camera_y) + 1),
                     DOT_RADIUS,
                     observation->sighting == SIGHTING_SEEN ? COLOUR_PATH : COLOUR_DOUBT);
}

static void draw_span(const struct viewport *view, double x, double y, double to_x, double to_y)
{
    double centre_x = (x + to_x) / 2;
    double centre_y = (y + to_y) / 2;
    mark_trace_arrow(view, centre_x, centre_y, x, y);
    mark_trace_arrow(view, centre_x, centre_y, to_x, to_y);
    mark_stroke(view, COLOUR_WHITE, 2.5);
}

static void draw_dimensions(const struct strobe *strobe, double ground_row)
{
    const struct viewport *view = &strobe->view;
    const struct jump *jump = strobe->jump;
    double ground = view_y(view, ground_row + 1);
    double top = view_y(view, ground_row - jump->height_px + 1);
    double apex = middle_x(strobe, strobe->apex);
    double takeoff = middle_x(strobe, strobe->takeoff);
    double below = ground + TIME_ARROW_DROP * view->pen;
    double clear = MARK_ARROW_HEAD * view->pen * 0.6;
    draw_span(view, apex, ground - clear / 2, apex, top + clear);
    draw_span(view, takeoff, below, apex, below);
    if (!strobe->captioned)
        return;

    struct type type = {LABEL_SIZE, COLOUR_WHITE, true, ALIGN_CENTRE};
    g_autofree char *height = length_label(strobe->measurement, jump->height_px);
    g_autofree char *time = g_strdup_printf(
        "%s frame%s · %s s", numeral(jump->ticks_to_apex, 1).text, plural(jump->ticks_to_apex),
        numeral(jump->ticks_to_apex / strobe->measurement->clock.tick_rate, 3).text);
    mark_label(view, apex, top + (ground - top) * 0.6, type, height);
    mark_label(view, (takeoff + apex) / 2, below + TIME_ARROW_DROP * view->pen, type, time);
}

static char *describe_rule(const struct measurement *measurement, const struct jump *jump)
{
    if (jump->model == NO_MODEL)
        return g_strdup("No rule was fitted to this jump");
    const struct rule *rule = &measurement->analysis.models[jump->model].rule;
    GString *text = g_string_new(NULL);
    if (rule->table_ticks > 0)
        g_string_printf(text, "a table of %d heights", rule->table_ticks);
    else if (rule_is_steady(rule))
        g_string_printf(text, "up at %.3g px/tick  ·  down at %.3g", rule->launch, rule->terminal);
    else
        g_string_printf(text, "launch %.3g px/tick  ·  gravity %.3g px/tick²", rule->launch,
                        rule->gravity_rise);
    if (rule->gravity_fall != rule->gravity_rise && rule->table_ticks == 0)
        g_string_append_printf(text, " rising, %.3g falling", rule->gravity_fall);
    g_string_append_printf(text, "  ·  %s ticks a second",
                           numeral(measurement->clock.tick_rate, 2).text);
    return g_string_free(text, FALSE);
}

static void draw_captions(const struct strobe *strobe)
{
    const struct measurement *measurement = strobe->measurement;
    const struct viewport *view = &strobe->view;
    double pen = view->pen;
    g_autofree char *title = jump_headline(measurement, strobe->jump);
    g_autofree char *rule = describe_rule(measurement, strobe->jump);
    g_autofree char *exposures =
        measurement->track.pose_count > 0
            ? g_strdup_printf("The sprite every %d tick%s, a", strobe->step_ticks,
                              plural(strobe->step_ticks))
            : g_strdup("A");
    g_autofree char *key =
        g_strdup_printf("Frames %d to %d. %s dot at foot height for every frame.%s",
                        strobe->takeoff->frame, strobe->last->frame, exposures,
                        strobe->spread_px_tick != 0 ? " Spread out: time runs sideways." : "");
    struct type small = {FOOTER_SIZE * pen, COLOUR_MUTED, false, ALIGN_LEFT};
    double footer = view->area.y + view->area.height + FOOTER_HEIGHT * pen / 2;
    canvas_text(view->cr, MARGIN * pen, HEADER_HEIGHT * pen * 0.37,
                (struct type){TITLE_SIZE * pen, COLOUR_WHITE, true, ALIGN_LEFT}, title);
    canvas_text(view->cr, MARGIN * pen, HEADER_HEIGHT * pen * 0.74,
                (struct type){SUBTITLE_SIZE * pen, COLOUR_MUTED, false, ALIGN_LEFT}, rule);
    canvas_text(view->cr, MARGIN * pen, footer, small, key);
    if (measurement->notes.warnings.count > 0)
        canvas_text(view->cr, view->area.width - MARGIN * pen, HEADER_HEIGHT * pen * 0.37,
                    (struct type){SUBTITLE_SIZE * pen, COLOUR_DOUBT, false, ALIGN_RIGHT},
                    "See the report's warnings");
}

// Where the player must have been, for an apex at which it was lost.
static struct observation unseen_apex(const struct strobe *strobe)
{
    const struct observation *takeoff = strobe->takeoff;
    double share =
        (double)(strobe->apex->tick - takeoff->tick) / MAX(strobe->last->tick - takeoff->tick, 1);
    struct observation apex = *takeoff;
    apex.sighting = SIGHTING_LOST;
    apex.tick = strobe->apex->tick;
    apex.camera_x += share * (strobe->last->body_x + strobe->last->camera_x - takeoff->body_x -
                              takeoff->camera_x);
    apex.camera_y -= strobe->jump->height_px;
    return apex;
}

cairo_surface_t *strobe_draw(const struct measurement *measurement, const struct jump *jump,
                             const struct scenery *scenery, bool captioned)
{
    struct strobe strobe = {
        .captioned = captioned,
        .measurement = measurement,
        .jump = jump,
        .takeoff = observation_at(measurement, jump->takeoff_frame),
        .apex = observation_at(measurement, jump->apex_frame),
        .last = observation_at(measurement, jump_last_frame(jump)),
    };
    struct observation apex =
        strobe.apex->sighting == SIGHTING_LOST ? unseen_apex(&strobe) : *strobe.apex;
    strobe.apex = &apex;
    plan_exposures(&strobe);
    plan_view(&strobe, scenery_bounds(scenery));
    struct viewport *view = &strobe.view;
    int height =
        view->area.y + view->area.height + (captioned ? (int)(FOOTER_HEIGHT * view->pen) : 0);
    view->cr = canvas_new(view->area.width, height, COLOUR_NIGHT);

    double ground_row = jump_takeoff_row(&measurement->analysis, jump);
    view_clip(view);
    draw_scenery(&strobe, scenery, ground_row);
    mark_level(view, ground_row, COLOUR_LEVEL);
    mark_level(view, ground_row - jump->height_px, COLOUR_LEVEL);
    draw_dots(&strobe);
    draw_exposures(&strobe);
    draw_dimensions(&strobe, ground_row);
    cairo_reset_clip(view->cr);
    if (captioned)
        draw_captions(&strobe);
    return canvas_finish(view->cr);
}
