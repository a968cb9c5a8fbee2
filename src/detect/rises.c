#include "detect/rises.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_RISE_FRAMES = 150,
    LONGEST_TOP_FRAMES = 50,
    LEAST_RISE_FRAMES = 3,
    REST_FRAMES = 5,
    LEAST_HEIGHT_PX = 6,
    LEAST_SIZE_PX = 4,
};

static const double DROP_PX = 3;              // below the apex, to be sure that it has passed
static const double LEVEL_PX = 1;             // what a blob's middle wobbles by
static const double LEAST_HEIGHT_SHARE = 0.4; // of the mover's own
static const double WORST_ROUGHNESS = 0.2;    // RMS error of the arc, as a share of its height
static const double UNSEEN_QUALITY = 0.4;
static const double FULL_PRESENCE = 0.7;
static const double SMALLEST_PLAYER_SHARE = 0.04; // of the height of the picture
static const double NEWBORN_QUALITY = 0.55;
static const double UNRESTED_QUALITY = 0.3;

static double altitude(const struct mover *mover, int frame)
{
    return -box_middle_y(mover_box(mover, frame));
}

// The first frame at the top from which the mover has only now dropped, or -1.
static int find_apex(const struct mover *mover, int frame, double drop_px)
{
    double now = altitude(mover, frame);
    int apex = frame;
    for (int at = frame - 1; at >= MAX(frame - LONGEST_TOP_FRAMES, mover->first_frame); at--) {
        double then = altitude(mover, at);
        if (then <= now)
            break;
        if (then >= altitude(mover, apex))
            apex = at;
    }
    double top = altitude(mover, apex);
    for (int at = apex; at < frame; at++)
        if (altitude(mover, at) <= top - drop_px)
            return -1;
    return now <= top - drop_px ? apex : -1;
}

// Walks back from the apex to where the rise began.
static int find_takeoff(const struct mover *mover, int apex, double level_px)
{
    int earliest = MAX(apex - LONGEST_RISE_FRAMES, mover->first_frame);
    int low = apex;
    for (int at = apex - 1; at >= earliest; at--) {
        if (altitude(mover, at) < altitude(mover, low) - level_px)
            low = at;
        bool under_way = altitude(mover, apex) - altitude(mover, low) > 2 * DROP_PX * level_px;
        if (low - at >= (under_way ? REST_FRAMES : LONGEST_TOP_FRAMES / 2))
            break;
    }
    return low;
}

// 1 when the rise slows as a thrown thing's does, or holds its speed first, and 0 when it is
// ragged.
static double smoothness(const struct mover *mover, const struct rise *rise)
{
    int frames = rise->apex_frame - rise->takeoff_frame;
    double sum = 0;
    for (int i = 0; i <= frames; i++) {
        double left = 1 - (double)i / frames;
        double left_before = fmin(left + 1.0 / frames, 1); // a blob trails its sprite
        double risen =
            altitude(mover, rise->takeoff_frame + i) - altitude(mover, rise->takeoff_frame);
        double share = risen / rise->height_px;
        double error = share - CLAMP(share, 1 - pow(left_before, 1.5), 1 - pow(left, 2.2));
        sum += error * error;
    }
    return fmax(0, 1 - sqrt(sum / frames) / (WORST_ROUGHNESS / 2));
}

// 1 when the mover kept its size, and less when it met others or fell apart.
static double steadiness(const struct mover *mover, const struct rise *rise)
{
    double sum = 0;
    for (int at = rise->takeoff_frame + 1; at < rise->apex_frame; at++) {
        double ratio = (double)box_area(mover_box(mover, at + 1)) / box_area(mover_box(mover, at));
        sum += fabs(log(ratio));
    }
    return fmax(0, 1 - 2 * sum / (rise->apex_frame - rise->takeoff_frame));
}

// A piece of backdrop can ride through a jump with the camera, but never changes on the way.
static double presence(const struct mover *mover, const struct rise *rise)
{
    int seen = 0;
    for (int at = rise->takeoff_frame + 1; at <= rise->apex_frame; at++)
        seen += mover->seen[at % TRAIL_FRAMES];
    double share = (double)seen / (rise->apex_frame - rise->takeoff_frame);
    return UNSEEN_QUALITY + (1 - UNSEEN_QUALITY) * fmin(1, share / FULL_PRESENCE);
}

// 1 for a thing as large as the smallest players, and not much longer one way than the other.
static double shapeliness(struct box box, int picture_height)
{
    double least_px = MIN(box.width, box.height);
    double size = fmin(1, least_px / (SMALLEST_PLAYER_SHARE * picture_height));
    return size * size * compactness(box);
}

// A thing that is first seen as it rises may have stood unseen, or may have been thrown.
static double restedness(const struct mover *mover, const struct rise *rise)
{
    if (rise->takeoff_frame <= mover->first_frame + 1)
        return NEWBORN_QUALITY;
    double low = INFINITY;
    double high = -INFINITY;
    for (int at = rise->takeoff_frame - REST_FRAMES; at < rise->takeoff_frame; at++) {
        low = fmin(low, altitude(mover, at));
        high = fmax(high, altitude(mover, at));
    }
    return high - low <= fmax(2, rise->height_px / 8) ? 1 : UNRESTED_QUALITY;
}

bool rise_find(const struct mover *mover, const struct frame_pair *pair, struct rise *rise)
{
    int picture_height = pair->after->height;
    int unit_px = coarseness(picture_height);
    int apex = find_apex(mover, pair->frame, DROP_PX * unit_px);
    if (apex < 0)
        return false;
    int takeoff = find_takeoff(mover, apex, LEVEL_PX * unit_px);
    *rise = (struct rise){takeoff, apex, altitude(mover, apex) - altitude(mover, takeoff), 0};
    struct box box = mover_box(mover, apex);
    if (apex - takeoff < LEAST_RISE_FRAMES ||
        MIN(box.width, box.height) < LEAST_SIZE_PX * unit_px ||
        rise->height_px < fmax(LEAST_HEIGHT_PX * unit_px, LEAST_HEIGHT_SHARE * box.height))
        return false;
    double reach = fmin(rise->height_px / box.height, 1);
    rise->quality = smoothness(mover, rise) * steadiness(mover, rise) * presence(mover, rise) *
                    shapeliness(box, picture_height) * restedness(mover, rise) * reach;
    return rise->quality > 0.1;
}
