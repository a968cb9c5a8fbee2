#include "report/draw/scenery.h"

#include "report/draw/marks.h"
#include "report/lookup.h"

#include <math.h>

// How far a sprite's colours may bleed past its cut-out, in smooth art or lossy video.
enum { FRINGE_PX = 2 };

struct scenery scenery_new(const struct measurement *measurement, const struct jump *jump)
{
    const int frames[SCENERY_SHOTS] = {jump_last_frame(jump), jump->apex_frame,
                                       jump->takeoff_frame};
    const struct grid *grid = &measurement->video.grid;
    struct scenery scenery = {.track = &measurement->track};
    for (int i = 0; i < SCENERY_SHOTS; i++) {
        const struct observation *observation = observation_at(measurement, frames[i]);
        scenery.shots[i].observation = observation;
        scenery.shots[i].place =
            (struct box){(int)lround(observation->camera_x), (int)lround(observation->camera_y),
                         grid->width, grid->height};
    }
    return scenery;
}

void scenery_free(struct scenery *scenery)
{
    for (int i = 0; i < SCENERY_SHOTS; i++)
        g_clear_pointer(&scenery->shots[i].surface, cairo_surface_destroy);
}

bool scenery_wants_frame(const struct scenery *scenery, int frame)
{
    for (int i = 0; i < SCENERY_SHOTS; i++)
        if (scenery->shots[i].observation->frame == frame)
            return true;
    return false;
}

void scenery_offer_frame(struct scenery *scenery, int frame, const struct picture *picture)
{
    for (int i = 0; i < SCENERY_SHOTS; i++)
        if (scenery->shots[i].observation->frame == frame)
            scenery->shots[i].surface = canvas_from_picture(picture);
}

struct box scenery_bounds(const struct scenery *scenery)
{
    struct box bounds = {0};
    for (int i = 0; i < SCENERY_SHOTS; i++)
        bounds = box_around_both(bounds, scenery->shots[i].place);
    return bounds;
}

// The player's place is filled from another shot. Once the camera has moved, a distant layer there
// no longer lines up, so the hole is then no larger than the sprite itself.
static void trace_hole(const struct scenery *scenery, const struct scenery_shot *shot, cairo_t *cr)
{
    struct box place = shot->place;
    struct box bounds = scenery_bounds(scenery);
    struct box player = box_moved(shot->observation->box, place.x, place.y);
    if (bounds.width > place.width || bounds.height > place.height) {
        mark_trace_shape(&(struct viewport){.cr = cr, .zoom = 1}, scenery->track, shot->observation,
                         0);
    } else {
        struct box hole = box_grown(player, FRINGE_PX, FRINGE_PX);
        cairo_rectangle(cr, hole.x, hole.y, hole.width, hole.height);
    }
}

static void paint_shot(const struct scenery *scenery, const struct scenery_shot *shot, cairo_t *cr,
                       bool with_player)
{
    struct box place = shot->place;
    cairo_rectangle(cr, place.x, place.y, place.width, place.height);
    if (!with_player && shot->observation->sighting != SIGHTING_LOST)
        trace_hole(scenery, shot, cr);
    cairo_set_source_surface(cr, shot->surface, place.x, place.y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cr);
}

// Whole shots go underneath, for any spot that the player covers in all of them.
void scenery_paint(const struct scenery *scenery, cairo_t *cr)
{
    for (int i = 0; i < 2 * SCENERY_SHOTS; i++) {
        const struct scenery_shot *shot = &scenery->shots[i % SCENERY_SHOTS];
        if (shot->surface)
            paint_shot(scenery, shot, cr, i < SCENERY_SHOTS);
    }
}
