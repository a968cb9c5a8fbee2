#include "detect/conduct.h"

#include <float.h>

enum { LEAST_BEATS = 2, BEAT_SLACK_FRAMES = 2, TELLING_HEIGHT_PX = 5 };

static const double HALF_SURE_RISES = 1.2;
static const double TELLING_SCROLL = 1.0 / 6; // of the screen's height
static const double CENTRE_SPREAD = 0.5;
static const double GOOD_RISE = 0.4;

// Each is a factor on the score.
static const double UNFOLLOWED = 0.15;
static const double UNPROVEN = 0.7; // nothing shows whether the camera would follow it
static const double AT_EDGE = 0.25;
static const double ONE_HEIGHT = 0.7;
static const double CLOCKWORK = 0.45;

void conduct_add_rise(struct conduct *conduct, struct rise rise, struct box takeoff,
                      struct box screen)
{
    double from_middle_x = (2.0 * takeoff.x + takeoff.width) / screen.width - 1;
    double from_middle_y = (2.0 * takeoff.y + takeoff.height) / screen.height - 1;
    conduct->rises[conduct->rise_count++ % KEPT_RISES] = rise;
    conduct->rise_quality += rise.quality;
    conduct->off_centre += rise.quality * hypot(from_middle_x, from_middle_y / 2);
}

void conduct_add_scroll(struct conduct *conduct, struct point scroll, struct point move, int frames,
                        struct box screen)
{
    double scroll_px = hypot(scroll.x, scroll.y);
    if (scroll_px == 0)
        return;
    double along_px = ((double)move.x * scroll.x + (double)move.y * scroll.y) / scroll_px;
    conduct->scroll += scroll_px / frames / screen.height;
    conduct->followed += CLAMP(along_px, -scroll_px, scroll_px) / frames / screen.height;
}

// Whether all its jumps come a whole number of beats apart. Some may have gone unseen.
static bool keeps_time(const struct conduct *conduct)
{
    int first = MAX(conduct->rise_count - KEPT_RISES, 0);
    int gaps[KEPT_RISES];
    int count = 0;
    int beat = INT_MAX;
    for (int i = first + 1; i < conduct->rise_count; i++, count++) {
        gaps[count] = conduct->rises[i % KEPT_RISES].takeoff_frame -
                      conduct->rises[(i - 1) % KEPT_RISES].takeoff_frame;
        beat = MIN(beat, MAX(gaps[count], 1));
    }
    for (int i = 0; i < count; i++)
        if (fabs(remainder(gaps[i], beat)) > MIN(BEAT_SLACK_FRAMES, beat / 16))
            return false;
    return count >= LEAST_BEATS;
}

static bool varies_height(const struct conduct *conduct)
{
    double lowest = INFINITY;
    double highest = 0;
    for (int i = 0; i < MIN(conduct->rise_count, KEPT_RISES); i++) {
        if (conduct->rises[i].quality >= GOOD_RISE) {
            lowest = fmin(lowest, conduct->rises[i].height_px);
            highest = fmax(highest, conduct->rises[i].height_px);
        }
    }
    return highest - lowest > fmax(TELLING_HEIGHT_PX, highest / 4);
}

static double variety(const struct conduct *conduct)
{
    if (varies_height(conduct))
        return 1;
    return keeps_time(conduct) ? CLOCKWORK : ONE_HEIGHT;
}

static double followed_share(const struct conduct *conduct)
{
    return CLAMP(conduct->followed / fmax(conduct->scroll, DBL_EPSILON), 0, 1);
}

double conduct_score(const struct conduct *conduct)
{
    if (conduct->rise_count == 0)
        return 0;
    double jumping = conduct->rise_quality / (conduct->rise_quality + HALF_SURE_RISES);
    // Status bars and lighting go with the camera too, but a camera keeps its player central.
    double off_centre = conduct->off_centre / conduct->rise_quality;
    double followed = fmin(1.5 * followed_share(conduct), 1) *
                      (AT_EDGE + (1 - AT_EDGE) * exp(-pow(off_centre / CENTRE_SPREAD, 2)));
    double shown = fmin(conduct->scroll / TELLING_SCROLL, 1);
    double camera = shown * (UNFOLLOWED + (1 - UNFOLLOWED) * followed) + (1 - shown) * UNPROVEN;
    return jumping * camera * variety(conduct);
}

static bool leads_camera(const struct conduct *conduct)
{
    return conduct->scroll > TELLING_SCROLL && followed_share(conduct) > 0.5;
}

bool conduct_is_mechanical(const struct conduct *conduct)
{
    return !varies_height(conduct) && keeps_time(conduct) && !leads_camera(conduct);
}

bool conduct_is_steered(const struct conduct *conduct)
{
    return varies_height(conduct) || leads_camera(conduct);
}
