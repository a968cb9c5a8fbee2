#include "grid/tiles.h"

#include "grid/tile_evidence.h"

#include <math.h>

enum {
    SMALLEST_TILE_PX = 6,
    CONSOLE_TILE_PX = 8,
    SMALL_TILE_PX = 10,
    MOST_PICTURES = 8,
    FIRST_WAIT_PICTURES = 30,
    LEAST_REPEATS = 16,
    LEAST_OUTLINES = 12,
    MOST_PHASES = 4096,
};

static const double MULTIPLE_SHARE = 0.3; // of the commonest period, for a multiple of it to count
static const double ON_GRID_SHARE = 0.8;
static const double OFF_GRID_SHARE = 0.72;

struct tile_finder {
    struct tile_evidence evidence;
    int pictures_used;
    int waited_pictures;
    double last_x, last_y; // the camera at the last picture used
};

struct tile_finder *tile_finder_new(void)
{
    struct tile_finder *finder = g_new0(struct tile_finder, 1);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        finder->evidence.outlines[axis] = g_array_new(false, false, sizeof(struct outline));
    return finder;
}

void tile_finder_free(struct tile_finder *finder)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        g_array_unref(finder->evidence.outlines[axis]);
    g_free(finder);
}

// Looks again at new scenery, and at ever longer intervals in case the clip opens on a menu.
static bool wants_picture(const struct tile_finder *finder, const struct picture *picture,
                          double camera_x, double camera_y)
{
    if (finder->pictures_used == 0 || finder->pictures_used == MOST_PICTURES)
        return finder->pictures_used == 0;
    return fabs(camera_x - finder->last_x) > picture->width / 2.0 ||
           fabs(camera_y - finder->last_y) > picture->height / 2.0 ||
           finder->waited_pictures > FIRST_WAIT_PICTURES << finder->pictures_used;
}

void tile_finder_offer(struct tile_finder *finder, const struct picture *picture, double camera_x,
                       double camera_y)
{
    finder->waited_pictures++;
    if (!wants_picture(finder, picture, camera_x, camera_y))
        return;
    tile_evidence_add(&finder->evidence, picture,
                      (struct point){(int)lround(camera_x), (int)lround(camera_y)});
    finder->pictures_used++;
    finder->waited_pictures = 0;
    finder->last_x = camera_x;
    finder->last_y = camera_y;
}

struct phase {
    int offset_px;
    double weight;          // of the outlines at that offset, or a pixel off it
    double opposite_weight; // of those half a tile away
};

static struct phase find_phase(const GArray *outlines, double size_px)
{
    int bins = (int)fmin(ceil(size_px), MOST_PHASES);
    g_autofree double *weights = g_new0(double, bins);
    for (guint i = 0; i < outlines->len; i++) {
        const struct outline *outline = &g_array_index(outlines, struct outline, i);
        double inside_px = outline->place_px - floor(outline->place_px / size_px) * size_px;
        weights[lround(inside_px) % bins] += sqrt(outline->length_px);
    }
    struct phase phase = {0};
    for (int bin = 1; bin < bins; bin++)
        if (weights[bin] > weights[phase.offset_px])
            phase.offset_px = bin;
    for (int near = bins - 1; near <= bins + 1; near++) {
        phase.weight += weights[(phase.offset_px + near) % bins];
        phase.opposite_weight += weights[(phase.offset_px + bins / 2 + near) % bins];
    }
    return phase;
}

// Of the outlines on a grid of half this size, the share that lie on one of this size too.
static double share_on_grid(const struct tile_evidence *evidence, int size_px)
{
    struct phase x = find_phase(evidence->outlines[AXIS_X], size_px);
    struct phase y = find_phase(evidence->outlines[AXIS_Y], size_px);
    if (evidence->outlines[AXIS_X]->len + evidence->outlines[AXIS_Y]->len < LEAST_OUTLINES)
        return NAN;
    return (x.weight + y.weight) / (x.weight + y.weight + x.opposite_weight + y.opposite_weight);
}

// A tile's own pattern may repeat within it, so a common multiple beats the commonest period.
// Sideways repeats decide: upright ones are often just the spacing of the floors.
static int main_period(const struct tile_evidence *evidence)
{
    const int *counts = evidence->periods;
    int commonest = SMALLEST_TILE_PX;
    for (int period = SMALLEST_TILE_PX; period <= LARGEST_TILE_PX; period++)
        if (counts[period] > counts[commonest])
            commonest = period;
    if (counts[commonest] < LEAST_REPEATS)
        return 0;
    int doubled = 2 * commonest;
    bool doubles = doubled <= LARGEST_TILE_PX &&
                   counts[doubled] >= MAX(MULTIPLE_SHARE * counts[commonest], LEAST_REPEATS);
    return doubles ? doubled : commonest;
}

// 0 when the evidence does not settle it.
static int detect_size(const struct tile_evidence *evidence)
{
    int period = main_period(evidence);
    if (period > SMALL_TILE_PX) {
        // Evenly spaced posts or windows repeat too, but the rows do not follow their spacing.
        bool confirmed =
            period % CONSOLE_TILE_PX == 0 || share_on_grid(evidence, period) >= ON_GRID_SHARE;
        return confirmed ? period : 0;
    }
    // Levels are often laid out in blocks of two by two small tiles. Only the outlines show that.
    int small_px = period > 0 ? period : CONSOLE_TILE_PX;
    double share = share_on_grid(evidence, 2 * small_px);
    if (period > 0 && share >= ON_GRID_SHARE)
        return 2 * small_px;
    if (share <= OFF_GRID_SHARE && share_on_grid(evidence, small_px) >= ON_GRID_SHARE)
        return small_px;
    return 0;
}

struct tiles tile_finder_result(const struct tile_finder *finder, double given_px,
                                struct notes *notes)
{
    struct tiles tiles = {.source = TILE_GIVEN, .size_px = given_px};
    if (given_px <= 0) {
        int size_px = detect_size(&finder->evidence);
        tiles.source = size_px > 0 ? TILE_DETECTED : TILE_ASSUMED;
        tiles.size_px = size_px > 0 ? size_px : ASSUMED_TILE_PX;
    }
    if (tiles.source == TILE_ASSUMED)
        notes_remark(notes, "tile-assumed",
                     "The scenery does not settle the tile size, so %d pixels were assumed. If the "
                     "grid in the pictures does not fit the level, give the size with --tile.",
                     ASSUMED_TILE_PX);
    tiles.offset_x_px = find_phase(finder->evidence.outlines[AXIS_X], tiles.size_px).offset_px;
    tiles.offset_y_px = find_phase(finder->evidence.outlines[AXIS_Y], tiles.size_px).offset_px;
    return tiles;
}
