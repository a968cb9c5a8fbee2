#include "grid/tiles.h"

#include "grid/tile_evidence.h"

#include <math.h>

enum {
    SMALLEST_TILE_PX = 6,
    SMALL_TILE_PX = 10,
    MOST_PICTURES = 24,
    FIRST_WAIT_PICTURES = 15,
    LEAST_REPEATS = 16,
    // Of fewer lines, three quarters lie on every second one by chance too often.
    LEAST_LINES = 9,
    MOST_PHASES = 4096,
};

// Of the outlines on a finer grid, the share that lie on a coarser one: a half by chance. On games
// whose tiles are known, the true size mostly gets the first. Under the second, a size is unlikely.
static const double ON_GRID_SHARE = 0.75;
static const double CANDIDATE_SHARE = 0.67;
// Small tiles are often the quarters of larger ones, so they need plainer evidence.
static const double SMALL_ON_GRID_SHARE = 0.95;

struct tile_finder {
    struct tile_evidence evidence;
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

// Looks often enough to see passing scenery several times, and at ever longer intervals in case the
// clip opens on a menu.
static bool wants_picture(const struct tile_finder *finder, const struct picture *picture,
                          double camera_x, double camera_y)
{
    int used = finder->evidence.picture_count;
    if (used == 0 || used == MOST_PICTURES)
        return used == 0;
    return fabs(camera_x - finder->last_x) > picture->width / 4.0 ||
           fabs(camera_y - finder->last_y) > picture->height / 4.0 ||
           finder->waited_pictures > FIRST_WAIT_PICTURES * used;
}

void tile_finder_offer(struct tile_finder *finder, const struct picture *picture, double camera_x,
                       double camera_y)
{
    finder->waited_pictures++;
    if (!wants_picture(finder, picture, camera_x, camera_y))
        return;
    tile_evidence_add(&finder->evidence, picture,
                      (struct point){(int)lround(camera_x), (int)lround(camera_y)});
    finder->waited_pictures = 0;
    finder->last_x = camera_x;
    finder->last_y = camera_y;
}

// The best place for a grid of some size among the outlines of one axis.
struct phase {
    int offset_px;
    int line_count;              // of the grid's lines that hold an outline
    double weight;               // of the outlines on them
    double on_halves, on_thirds; // of those that only a finer grid would hold, per line of it
};

static struct phase find_phase(const struct tile_evidence *evidence, int axis, double size_px)
{
    const GArray *outlines = evidence->outlines[axis];
    int bins = (int)fmin(ceil(size_px), MOST_PHASES);
    g_autofree double *weights = g_new0(double, bins);
    g_autofree int *counts = g_new0(int, bins);
    for (guint i = 0; i < outlines->len; i++) {
        const struct outline *outline = &g_array_index(outlines, struct outline, i);
        int length_px = evidence->picture_count > 1 ? outline->lasting_px : outline->length_px;
        double inside_px = outline->place_px - floor(outline->place_px / size_px) * size_px;
        weights[lround(inside_px) % bins] += sqrt(length_px);
        counts[lround(inside_px) % bins] += length_px > 0;
    }
    struct phase phase = {0};
    for (int bin = 1; bin < bins; bin++)
        if (weights[bin] > weights[phase.offset_px])
            phase.offset_px = bin;
    int reach = size_px > SMALL_TILE_PX; // a tile's own rim may be a pixel thick
    for (int bin = phase.offset_px + bins - reach; bin <= phase.offset_px + bins + reach; bin++) {
        phase.line_count = MAX(phase.line_count, counts[bin % bins]);
        phase.weight += weights[bin % bins];
        phase.on_halves += weights[(bin + bins / 2) % bins];
        phase.on_thirds +=
            (weights[(bin + bins / 3) % bins] + weights[(bin + 2 * bins / 3) % bins]) / 2;
    }
    return phase;
}

struct grid_fit {
    double share; // see ON_GRID_SHARE
    int line_count;
};

static struct grid_fit fit_grid(const struct tile_evidence *evidence, int size_px)
{
    struct phase x = find_phase(evidence, AXIS_X, size_px);
    struct phase y = find_phase(evidence, AXIS_Y, size_px);
    double finer = fmax(x.on_halves + y.on_halves, x.on_thirds + y.on_thirds);
    return (struct grid_fit){(x.weight + y.weight) / fmax(x.weight + y.weight + finer, 1),
                             x.line_count + y.line_count};
}

// Sideways repeats decide: upright ones are often just the spacing of the floors. 0 without any.
static int main_period(const struct tile_evidence *evidence)
{
    const int *counts = evidence->periods;
    int commonest = SMALLEST_TILE_PX;
    for (int period = SMALLEST_TILE_PX; period <= LARGEST_TILE_PX; period++)
        if (counts[period] > counts[commonest])
            commonest = period;
    return counts[commonest] >= LEAST_REPEATS ? commonest : 0;
}

// Whether most of the outlines lie on every third line. Their weight says little here, since a few
// long ones often do so by chance.
static bool is_third(const struct tile_evidence *evidence, int size_px)
{
    return fit_grid(evidence, 3 * size_px).line_count >
           ON_GRID_SHARE * fit_grid(evidence, size_px).line_count;
}

// The outlines must lie on a grid of this size, and a multiple of it must be unlikely.
static bool is_sure(const struct tile_evidence *evidence, int size_px)
{
    struct grid_fit fit = fit_grid(evidence, size_px);
    return fit.line_count >= LEAST_LINES &&
           fit.share >= (size_px > SMALL_TILE_PX ? ON_GRID_SHARE : SMALL_ON_GRID_SHARE) &&
           fit_grid(evidence, 2 * size_px).share <= CANDIDATE_SHARE && !is_third(evidence, size_px);
}

// A pattern may repeat within a tile, or span several, so the repeats only suggest the size.
static void detect_size(const struct tile_evidence *evidence, struct tiles *tiles)
{
    int period = main_period(evidence);
    const double sizes[MOST_TILE_CANDIDATES] = {period / 3.0, period / 2.0, period, 2.0 * period,
                                                3.0 * period};
    for (int i = 0; i < MOST_TILE_CANDIDATES; i++) {
        int size = (int)sizes[i];
        if (size != sizes[i] || size < SMALLEST_TILE_PX ||
            (size == 3 * period && !is_third(evidence, period)))
            continue;
        bool is_block = size == 2 * period && period <= SMALL_TILE_PX;
        if ((size == period || is_block) && is_sure(evidence, size)) {
            *tiles = (struct tiles){.source = TILE_DETECTED, size};
            return;
        }
        if (size == period || is_block || fit_grid(evidence, size).share > CANDIDATE_SHARE)
            tiles->candidates_px[tiles->candidate_count++] = size;
    }
}

static void remark_on_guess(const struct tiles *tiles, struct notes *notes)
{
    g_autoptr(GString) sizes = g_string_new(NULL);
    bool is_news = tiles->candidate_count > 1 || tiles->candidates_px[0] != ASSUMED_TILE_PX;
    for (int i = 0; is_news && i < tiles->candidate_count; i++) {
        const char *before = i + 1 < tiles->candidate_count ? ", " : " or ";
        g_string_append_printf(sizes, "%s%d", i == 0 ? " It may be " : before,
                               tiles->candidates_px[i]);
    }
    notes_remark(notes, "tile-assumed",
                 "The scenery does not settle the tile size, so %d pixels were assumed.%s%s If the "
                 "grid in the pictures does not fit the level, give the size with --tile.",
                 ASSUMED_TILE_PX, sizes->str, sizes->len ? "." : "");
}

struct tiles tile_finder_result(const struct tile_finder *finder, double given_px,
                                struct notes *notes)
{
    struct tiles tiles = {.source = TILE_GIVEN, .size_px = given_px};
    if (given_px <= 0) {
        tiles = (struct tiles){.source = TILE_ASSUMED, .size_px = ASSUMED_TILE_PX};
        detect_size(&finder->evidence, &tiles);
    }
    if (tiles.source == TILE_ASSUMED)
        remark_on_guess(&tiles, notes);
    tiles.offset_x_px = find_phase(&finder->evidence, AXIS_X, tiles.size_px).offset_px;
    tiles.offset_y_px = find_phase(&finder->evidence, AXIS_Y, tiles.size_px).offset_px;
    return tiles;
}
