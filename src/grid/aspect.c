#include "grid/aspect.h"

#include "base/quantile.h"
#include "grid/tile_evidence.h"

#include <math.h>

enum { MOST_PATCHES = 1500, SHORTEST_PERIOD_PX = 8, LEAST_PATCHES = 12, NUDGE_PX = 2 };

static const double MOST_STRETCH = 1.3;
static const double MATCHING_SHARE = 0.4; // of the texture, which a repeat may leave unexplained
static const double SAME_STRETCH = 0.02;
static const double AGREEING_SHARE = 0.7;
static const double WHOLE_PX = 0.06;

// A patch, and the way along one axis from it.
struct probe {
    const uint8_t *patch;
    ptrdiff_t along, stride;
    int room_px;
    int texture;
};

static int cost_at(const struct probe *probe, int distance_px, int limit)
{
    return tile_patch_difference(probe->patch, distance_px * probe->along, probe->stride, limit);
}

// The least distance in a range at which the patch comes again, to a fraction of a pixel, or 0.
static double find_repeat_px(const struct probe *probe, double least_px, double most_px)
{
    for (int at = (int)lround(least_px); at <= MIN(lround(most_px), probe->room_px - 1); at++) {
        int cost = cost_at(probe, at, probe->texture);
        if (cost >= probe->texture)
            continue;
        int before = cost_at(probe, at - 1, G_MAXINT);
        int after = cost_at(probe, at + 1, G_MAXINT);
        if (cost >= before || cost > after)
            continue;
        // The tip of the V through the three costs.
        double slope = MAX(before, after) - cost;
        double fraction = cost == 0 ? 0 : (before - after) / (2 * slope);
        if (cost - slope * fabs(fraction) < MATCHING_SHARE * probe->texture)
            return at + fraction;
    }
    return 0;
}

// The furthest repeat in a row gives the period most precisely.
static double averaged_px(const struct probe *probe, double period_px)
{
    for (int repeats = 2;; repeats++) {
        double distance_px =
            find_repeat_px(probe, repeats * period_px - 1, repeats * period_px + 1);
        if (distance_px == 0)
            return period_px;
        period_px = distance_px / repeats;
    }
}

// The width and height of the pattern that the patch is part of. False if it is part of none.
static bool measure_patch(const struct picture *picture, struct box region, struct point corner,
                          double sizes_px[AXIS_COUNT])
{
    const uint8_t *patch = picture_row(picture, 0, corner.y) + corner.x;
    struct probe probes[AXIS_COUNT] = {
        {patch, 1, picture->stride, region.x + region.width - TILE_PATCH_PX - corner.x, 0},
        {patch, picture->stride, picture->stride,
         region.y + region.height - TILE_PATCH_PX - corner.y, 0}};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        probes[axis].texture = cost_at(&probes[axis], NUDGE_PX, G_MAXINT);
        if (probes[axis].texture < LEAST_TILE_TEXTURE)
            return false;
    }
    double width_px = sizes_px[AXIS_X] =
        find_repeat_px(&probes[AXIS_X], SHORTEST_PERIOD_PX, LARGEST_TILE_PX / 2.0);
    if (width_px == 0)
        return false;
    // A square comes first, since a fine pattern repeats at many heights.
    sizes_px[AXIS_Y] = find_repeat_px(&probes[AXIS_Y], width_px, width_px);
    if (sizes_px[AXIS_Y] == 0)
        sizes_px[AXIS_Y] =
            find_repeat_px(&probes[AXIS_Y], width_px / MOST_STRETCH, width_px * MOST_STRETCH);
    if (sizes_px[AXIS_Y] == 0)
        return false;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        sizes_px[axis] = averaged_px(&probes[axis], sizes_px[axis]);
    return true;
}

struct aspect aspect_find(const struct picture *picture, struct box region)
{
    int pitch_px = MAX((int)ceil(sqrt((double)box_area(region) / MOST_PATCHES)), TILE_PATCH_PX / 2);
    double flatnesses[MOST_PATCHES];
    double fractions_px[AXIS_COUNT][MOST_PATCHES];
    int count = 0;
    int first_y = 0;
    int last_y = 0;
    int margin_px = TILE_PATCH_PX + NUDGE_PX;
    for (int y = region.y; y + margin_px < region.y + region.height; y += pitch_px) {
        for (int x = region.x; x + margin_px < region.x + region.width; x += pitch_px) {
            double sizes_px[AXIS_COUNT];
            if (count == MOST_PATCHES ||
                !measure_patch(picture, region, (struct point){x, y}, sizes_px))
                continue;
            for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
                fractions_px[axis][count] = fabs(remainder(sizes_px[axis], 1));
            first_y = count == 0 ? y : first_y;
            last_y = y;
            flatnesses[count++] = sizes_px[AXIS_X] / sizes_px[AXIS_Y];
        }
    }
    const struct aspect square = {AXIS_X, 1};
    // Patches side by side all measure the same two bands, which may be alike by chance.
    if (count < LEAST_PATCHES || last_y - first_y < TILE_PATCH_PX)
        return square;
    double flatness = median(flatnesses, count);
    int agreeing = 0;
    for (int i = 0; i < count; i++)
        agreeing += fabs(flatnesses[i] / flatness - 1) < SAME_STRETCH;
    double across_px = median(fractions_px[AXIS_X], count);
    double down_px = median(fractions_px[AXIS_Y], count);
    // Bricks that are whole pixels both ways may have been drawn like that.
    if (agreeing < AGREEING_SHARE * count || fabs(flatness - 1) < SAME_STRETCH ||
        fmax(across_px, down_px) < WHOLE_PX)
        return square;
    return across_px > down_px ? (struct aspect){AXIS_X, flatness}
                               : (struct aspect){AXIS_Y, 1 / flatness};
}
