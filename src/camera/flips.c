#include "camera/flips.h"

#include <math.h>
#include <stdlib.h>

// Of the picture. A shake moves it less, and no scroll reaches this speed from rest in one frame.
static const double LEAST_LEAP_SHARE = 1.0 / 6;
static const double MOST_REST_PX = 0.5;

bool flips_scenery_leaps(const struct viewed_frame *viewed)
{
    // A floor that repeats may look the same in the next room, so that only the backdrop leaps.
    struct point layer = flow_largest_shift(viewed->flow);
    double x_px = fmax(fabs(viewed->step.x_px), abs(layer.x));
    double y_px = fmax(fabs(viewed->step.y_px), abs(layer.y));
    return x_px > LEAST_LEAP_SHARE * viewed->picture->width ||
           y_px > LEAST_LEAP_SHARE * viewed->picture->height;
}

static bool rests(const struct observation *now)
{
    return hypot(now->camera_x - now[-1].camera_x, now->camera_y - now[-1].camera_y) <=
           MOST_REST_PX;
}

void flips_mark(struct track *track)
{
    for (int i = 2; i + 1 < track->count; i++) {
        struct observation *now = &track->observations[i];
        // Two frames on either side, since one may only repeat a picture.
        now->cut |= now->scenery_leaps && rests(now - 1) && rests(now + 1) &&
                    (i < 3 || rests(now - 2)) && (i + 2 >= track->count || rests(now + 2));
    }
}
