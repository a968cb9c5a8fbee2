// The scenery of one jump without the player, pieced together from takeoff, apex and landing.
#pragma once

#include "measure.h"

#include <cairo.h>

enum { SCENERY_SHOTS = 3 };

struct scenery {
    const struct track *track;
    struct scenery_shot {
        const struct observation *observation;
        struct box place;         // in the world
        cairo_surface_t *surface; // NULL until its frame is offered
    } shots[SCENERY_SHOTS];       // later ones lie on top
};

struct scenery scenery_new(const struct measurement *measurement, const struct jump *jump);
void scenery_free(struct scenery *scenery);

bool scenery_wants_frame(const struct scenery *scenery, int frame);
// Ignores the frames that it does not want.
void scenery_offer_frame(struct scenery *scenery, int frame, const struct picture *picture);

// The part of the world that the shots show.
struct box scenery_bounds(const struct scenery *scenery);
// Paints in the world's coordinates.
void scenery_paint(const struct scenery *scenery, cairo_t *cr);
