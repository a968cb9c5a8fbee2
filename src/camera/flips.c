#include "camera/flips.h"

#include <math.h>

// Of the picture. A shake moves it less, and no scroll reaches this speed from rest in one frame.
static const double LEAST_LEAP_SHARE = 1.0 / 6;
static const double MOST_REST_PX = 0.5;

static bool rests(const struct observation *now)
{
    return hypot(now->camera_x - now[-1].camera_x, now->camera_y - now[-1].camera_y) <=
           MOST_REST_PX;
}

void flips_mark(struct track *track, int width_px, int height_px)
{
    for (int i = 2; i + 1 < track->count; i++) {
        struct observation *now = &track->observations[i];
        bool leaps = fabs(now->camera_x - now[-1].camera_x) > LEAST_LEAP_SHARE * width_px ||
                     fabs(now->camera_y - now[-1].camera_y) > LEAST_LEAP_SHARE * height_px;
        // Two frames on either side, since one may only repeat a picture.
        now->cut |= leaps && rests(now - 1) && rests(now + 1) && (i < 3 || rests(now - 2)) &&
                    (i + 2 >= track->count || rests(now + 2));
    }
}
