#include "grid/finder.h"

#include "base/parallel.h"
#include "grid/aspect.h"
#include "grid/border.h"
#include "grid/estimate.h"
#include "grid/phases.h"
#include "grid/stretch.h"

#include <math.h>

enum {
    SMALLEST_SIDE_PX = 16,
    // A video up to this size is the game alone, or its window. A larger one may be a desktop, or
    // begin with a title card.
    LARGEST_BARE_PX = 800 * 600,
    WINDOW_STEPS = 3,
    WINDOW_MARGINS = 32, // to a window's height
};

static const double SETTLING_STRENGTH = 5;
// An enlargement in only a part of the picture has to be plainer than one that fills it.
static const double WINDOW_STRENGTH = 6;
// Native pictures are only cropped when the game is at most this share of them.
static const double WORTH_CROPPING = 0.75;
static const double SAME_SCALE = 0.02;

struct grid_finder {
    struct box whole;
    struct grid_request request;
    struct grid_estimate best;
    struct border border;          // of the best estimate
    GArray *off_grid, *outside;    // of int: the frames that failed a check, ascending
    struct grid_estimate detected; // what the picture says for itself, when the scale was given
    double stretch[AXIS_COUNT];    // of the best estimate, when that has no grid
    struct phases phases;
    double art_px; // the size of the art's pixels, once the grid is finer than they are
    bool unstretched, zooms;
    bool in_window; // which is the request's crop
};

static bool check_request(struct box whole, struct grid_request request, struct failure *failure)
{
    struct box crop = request.crop;
    if (MIN(whole.width, whole.height) < SMALLEST_SIDE_PX)
        return fail_with(failure, STATUS_FILE, "the video is only %dx%d, too small to show a game",
                         whole.width, whole.height);
    if (box_is_empty(crop))
        crop = whole;
    if (crop.x < 0 || crop.y < 0 || crop.width > whole.width - crop.x ||
        crop.height > whole.height - crop.y)
        return fail_with(failure, STATUS_USAGE,
                         "--crop %d,%d,%d,%d reaches outside the picture, which is %dx%d", crop.x,
                         crop.y, crop.width, crop.height, whole.width, whole.height);
    if (request.scale_x > 0 && MIN(request.scale_x, request.scale_y) < 1)
        return fail_with(failure, STATUS_USAGE,
                         "--scale is the video pixels to one game pixel, and cannot be below 1");
    double width = crop.width / MAX(request.scale_x, 1);
    double height = crop.height / MAX(request.scale_y, 1);
    if (MIN(width, height) < SMALLEST_SIDE_PX)
        return fail_with(failure, STATUS_USAGE,
                         "that leaves a game of only %.0fx%.0f pixels; give a larger --crop or a "
                         "smaller --scale",
                         width, height);
    return true;
}

struct grid_finder *grid_finder_new(int width, int height, struct grid_request request,
                                    struct failure *failure)
{
    struct grid_finder blank = {.whole = {0, 0, width, height}, .request = request};
    return check_request(blank.whole, request, failure) ? grid_finder_new_like(&blank) : NULL;
}

struct grid_finder *grid_finder_new_like(const struct grid_finder *other)
{
    struct grid_finder *finder = g_new0(struct grid_finder, 1);
    finder->whole = other->whole;
    finder->request = other->request;
    finder->in_window = other->in_window;
    finder->off_grid = g_array_new(FALSE, FALSE, sizeof(int));
    finder->outside = g_array_new(FALSE, FALSE, sizeof(int));
    return finder;
}

bool grid_finder_may_show_desktop(const struct grid_finder *finder)
{
    return box_is_empty(finder->request.crop) && box_area(finder->border.inside) > LARGEST_BARE_PX;
}

void grid_finder_narrow(struct grid_finder *finder, struct box window)
{
    // If it is rather a room in the game, the floor must stay in the picture.
    int margin_px = window.height / WINDOW_MARGINS;
    struct grid_request request = finder->request;
    request.crop = box_overlap(box_grown(window, margin_px, margin_px), finder->whole);
    *finder = (struct grid_finder){finder->whole, request, .off_grid = finder->off_grid,
                                   .outside = finder->outside, .in_window = true};
}

void grid_finder_free(struct grid_finder *finder)
{
    if (!finder)
        return;
    g_array_unref(finder->off_grid);
    g_array_unref(finder->outside);
    g_free(finder);
}

struct quarters {
    const struct picture *picture;
    struct box area;
    struct grid_estimate estimates[WINDOW_STEPS * WINDOW_STEPS];
};

static void estimate_quarter(void *context, int index)
{
    struct quarters *quarters = context;
    struct box area = quarters->area;
    struct box window = {area.x + area.width / 4 * (index % WINDOW_STEPS),
                         area.y + area.height / 4 * (index / WINDOW_STEPS), area.width / 2,
                         area.height / 2};
    quarters->estimates[index] = estimate_of(quarters->picture, area, window);
}

// Looks for an enlargement in overlapping quarters of the area, in case the rest is not the game.
static struct grid_estimate estimate_in_quarters(const struct picture *picture, struct box area,
                                                 struct grid_estimate best)
{
    struct quarters quarters = {.picture = picture, .area = area};
    parallel_for(G_N_ELEMENTS(quarters.estimates), estimate_quarter, &quarters);
    double strength = WINDOW_STRENGTH;
    for (size_t i = 0; i < G_N_ELEMENTS(quarters.estimates); i++) {
        struct grid_estimate estimate = quarters.estimates[i];
        if (estimate.kind == PICTURE_ENLARGED && estimate.strength > strength) {
            best = estimate;
            strength = estimate.strength;
        }
    }
    return best;
}

static struct grid_estimate estimate_area(const struct grid_finder *finder,
                                          const struct picture *picture, struct box area)
{
    struct grid_request request = finder->request;
    if (request.scale_x > 0)
        return estimate_at_scale(picture, area, request.scale_x, request.scale_y);
    // A window's frame and title have the desktop's pixels, not the game's.
    struct grid_estimate estimate =
        estimate_of(picture, area, finder->in_window ? box_core(area) : area);
    if (estimate.kind == PICTURE_BLANK || estimate.kind == PICTURE_ENLARGED)
        return estimate;
    if (box_area(area) <= LARGEST_BARE_PX) {
        // Even a small video may show the window's title and menu above the game.
        struct box lower = {area.x, area.y + area.height / 4, area.width,
                            area.height - area.height / 4};
        struct grid_estimate below = estimate_of(picture, area, lower);
        return below.kind == PICTURE_ENLARGED && below.strength > WINDOW_STRENGTH ? below
                                                                                  : estimate;
    }
    // Sharp detail in a large picture may be the text of a desktop or a title card.
    estimate.kind = MIN(estimate.kind, PICTURE_FINE);
    return estimate_in_quarters(picture, area, estimate);
}

// A border is no use when it leaves too little, or takes away next to nothing from a native game.
static bool is_worth_cropping(const struct grid_finder *finder,
                              const struct grid_estimate *estimate, struct box inside)
{
    const struct lattice_axis *lines = estimate->lines;
    bool is_native = lines[AXIS_X].cell_px == 1 && lines[AXIS_Y].cell_px == 1;
    return estimate->kind != PICTURE_BLANK &&
           MIN(lines[AXIS_X].count, lines[AXIS_Y].count) >= 4 * SMALLEST_SIDE_PX &&
           (!is_native || box_area(inside) <= WORTH_CROPPING * box_area(finder->whole));
}

static bool is_plainly_enlarged(struct grid_estimate estimate)
{
    return estimate.kind == PICTURE_ENLARGED && estimate.strength >= SETTLING_STRENGTH;
}

// Dark scenery may pass for a border, so the larger area is the safer.
static bool tells_more(const struct grid_estimate *estimate, const struct grid_estimate *other)
{
    if (estimate->kind != other->kind)
        return estimate->kind > other->kind;
    if (estimate->strength != other->strength)
        return estimate->strength > other->strength;
    return box_area(estimate->region) > box_area(other->region);
}

enum grid_state grid_finder_offer(struct grid_finder *finder, const struct picture *picture)
{
    bool is_cropped = !box_is_empty(finder->request.crop);
    struct border border =
        is_cropped ? (struct border){.inside = finder->whole} : border_find(picture);
    struct grid_estimate estimate =
        estimate_area(finder, picture, is_cropped ? finder->request.crop : border.inside);
    if (box_area(border.inside) < box_area(finder->whole) &&
        !is_worth_cropping(finder, &estimate, border.inside)) {
        border.inside = finder->whole;
        estimate = estimate_area(finder, picture, finder->whole);
    }

    const struct grid_estimate *best = &finder->best;
    if (box_is_empty(best->region) || tells_more(&estimate, best)) {
        finder->best = estimate;
        finder->border = border;
        bool may_be_stretched = finder->request.scale_x == 0 && estimate.kind != PICTURE_ENLARGED &&
                                box_area(estimate.region) <= LARGEST_BARE_PX;
        finder->stretch[AXIS_X] = finder->stretch[AXIS_Y] = 1;
        if (may_be_stretched)
            stretch_find(picture, estimate.region, finder->stretch);
    }
    if (finder->request.scale_x > 0 && !is_plainly_enlarged(finder->detected))
        finder->detected = estimate_of(picture, estimate.region, estimate.region);
    if (estimate.kind == PICTURE_BLANK)
        return GRID_BLANK;
    bool is_bare = box_area(estimate.region) <= LARGEST_BARE_PX;
    bool settled = estimate.kind == PICTURE_ENLARGED ? is_plainly_enlarged(estimate)
                                                     : estimate.kind >= PICTURE_FINE && is_bare;
    return settled ? GRID_SETTLED : GRID_OPEN;
}

static bool is_slightly_enlarged(const struct grid_finder *finder)
{
    return fmin(finder->stretch[AXIS_X], finder->stretch[AXIS_Y]) > 1;
}

static enum grid_source source_of(const struct grid_finder *finder)
{
    if (finder->request.scale_x > 0)
        return GRID_GIVEN;
    switch (finder->best.kind) {
    case PICTURE_ENLARGED:
        return finder->best.lines[AXIS_X].cell_px * finder->best.lines[AXIS_Y].cell_px == 1
                   ? GRID_NATIVE
                   : GRID_DETECTED;
    case PICTURE_SHARP:
    case PICTURE_FINE:
        return is_slightly_enlarged(finder) ? GRID_UNKNOWN : GRID_NATIVE;
    default:
        return GRID_UNKNOWN;
    }
}

struct grid grid_finder_result(const struct grid_finder *finder)
{
    struct lattice_axis x = finder->best.lines[AXIS_X];
    struct lattice_axis y = finder->best.lines[AXIS_Y];
    return (struct grid){source_of(finder), x.cell_px, y.cell_px, x.origin_px,
                         y.origin_px,       x.count,   y.count,   NULL};
}

bool grid_finder_is_unclear(const struct grid_finder *finder)
{
    return finder->best.kind == PICTURE_PERIODIC;
}

void grid_finder_watch(struct grid_finder *finder, const struct picture *picture,
                       const struct box *boxes, int count)
{
    if (source_of(finder) == GRID_DETECTED)
        phases_add(&finder->phases, picture, finder->best.lines, boxes, count);
}

bool grid_finder_may_refine(const struct grid_finder *finder, int more_pictures)
{
    return source_of(finder) == GRID_DETECTED &&
           phases_may_show_steps(&finder->phases, more_pictures);
}

void grid_finder_refine(struct grid_finder *finder)
{
    double art_px = finder->best.lines[AXIS_Y].cell_px;
    if (phases_refine(&finder->phases, finder->best.lines))
        finder->art_px = art_px;
}

void grid_finder_unstretch(struct grid_finder *finder, const struct picture *picture)
{
    if (finder->request.scale_x > 0 || finder->best.kind == PICTURE_ENLARGED)
        return;
    struct aspect aspect = aspect_find(picture, finder->best.region);
    struct lattice_axis *lines = &finder->best.lines[aspect.axis];
    finder->unstretched = aspect.stretch != 1;
    int count = (int)lround(lines->count / aspect.stretch);
    *lines = (struct lattice_axis){lines->origin_px, (double)lines->count / count, count};
}

bool grid_finder_is_unstretched(const struct grid_finder *finder)
{
    return finder->unstretched;
}

void grid_finder_allow_zoom(struct grid_finder *finder)
{
    finder->zooms = true;
    g_array_set_size(finder->off_grid, 0);
}

bool grid_finder_wants_check(const struct grid_finder *finder)
{
    return source_of(finder) == GRID_DETECTED ||
           box_area(finder->border.inside) < box_area(finder->whole);
}

static void insert_once(GArray *frames, int frame)
{
    guint place = 0;
    while (place < frames->len && g_array_index(frames, int, place) < frame)
        place++;
    if (place == frames->len || g_array_index(frames, int, place) != frame)
        g_array_insert_val(frames, place, frame);
}

void grid_finder_check(struct grid_finder *finder, const struct picture *picture, int frame)
{
    if (source_of(finder) == GRID_DETECTED && !finder->zooms &&
        estimate_is_contradicted(&finder->best, picture))
        insert_once(finder->off_grid, frame);
    if (border_is_crossed(&finder->border, picture))
        insert_once(finder->outside, frame);
}

bool grid_finder_disagrees(const struct grid_finder *finder, const struct picture *picture)
{
    enum grid_source source = source_of(finder);
    if (border_is_crossed(&finder->border, picture))
        return true;
    if (source == GRID_GIVEN)
        return false;
    if (source == GRID_DETECTED)
        return estimate_is_contradicted(&finder->best, picture);
    struct box area =
        box_is_empty(finder->request.crop) ? border_find(picture).inside : finder->request.crop;
    return is_plainly_enlarged(estimate_of(picture, area, area));
}

static bool given_scale_is_contradicted(const struct grid_finder *finder)
{
    const struct lattice_axis *seen = finder->detected.lines;
    return is_plainly_enlarged(finder->detected) &&
           (fabs(seen[AXIS_X].cell_px / finder->request.scale_x - 1) > SAME_SCALE ||
            fabs(seen[AXIS_Y].cell_px / finder->request.scale_y - 1) > SAME_SCALE);
}

static void add_check_warnings(const struct grid_finder *finder, struct notes *notes)
{
    g_autofree char *off_grid = notes_name_frames_within(finder->off_grid, 0, INT_MAX);
    if (off_grid)
        notes_warn(notes, "grid-changed",
                   "The pixel grid does not fit the picture around %s, so lengths there may be "
                   "wrong. Measure one part with --from, --to and --at, or give --scale.",
                   off_grid);
    g_autofree char *outside = notes_name_frames_within(finder->outside, 0, INT_MAX);
    if (outside)
        notes_warn(notes, "grid-changed",
                   "Something is drawn outside the game area around %s. If that is a part of the "
                   "game, give the area with --crop; the whole picture is --crop 0,0,%d,%d.",
                   outside, finder->whole.width, finder->whole.height);
}

void grid_finder_add_notes(const struct grid_finder *finder, bool tile_given, struct notes *notes)
{
    enum grid_source source = source_of(finder);
    if (finder->unstretched)
        notes_remark(notes, "allowed-for",
                     "The picture's tiles are %.2f times as wide as they are high, so it was "
                     "stretched to make them square. If the game draws them so, give --scale 1.",
                     finder->best.lines[AXIS_X].cell_px / finder->best.lines[AXIS_Y].cell_px);
    else if (fabs(finder->stretch[AXIS_X] / finder->stretch[AXIS_Y] - 1) > SAME_SCALE)
        notes_warn(
            notes, "grid-unclear",
            "The picture looks stretched in all frames, too slightly to show its pixel grid, "
            "so a tile may be another size in height than in width. Try --scale %.3g,%.3g, "
            "or record at the game's own size.",
            finder->stretch[AXIS_X], finder->stretch[AXIS_Y]);
    else if (tile_given && (grid_finder_is_unclear(finder) || is_slightly_enlarged(finder)))
        notes_warn(notes, "grid-unclear",
                   "The picture looks enlarged in all frames, but its pixel grid is too faint to "
                   "measure, so lengths and --tile are in video pixels. Give --scale, or record at "
                   "a whole scale without smoothing.");
    else if (source == GRID_UNKNOWN)
        notes_remark(notes, "grid-unknown",
                     "No pixel grid was found, so lengths are in video pixels. If the game was "
                     "enlarged, give --scale.");
    else if (given_scale_is_contradicted(finder))
        notes_warn(notes, "grid-unclear",
                   "The picture shows pixels of %.4g by %.4g, so with --scale %.4g,%.4g lengths in "
                   "all frames are not in the game's pixels. Leave --scale out, unless the game "
                   "moves in finer steps than it is drawn in.",
                   finder->detected.lines[AXIS_X].cell_px, finder->detected.lines[AXIS_Y].cell_px,
                   finder->request.scale_x, finder->request.scale_y);
    else if (source == GRID_GIVEN && finder->best.kind == PICTURE_FINE)
        notes_remark(notes, "grid-unknown",
                     "The picture shows no pixel grid at the given --scale; it was used as given.");
    else if (source == GRID_DETECTED &&
             box_area(finder->best.region) < box_area(finder->border.inside) &&
             box_is_empty(finder->request.crop))
        notes_remark(notes, "grid-unknown",
                     "The pixel grid shows in only a part of the picture. If the rest is not the "
                     "game, leave it out with --crop.");
    struct box crop = finder->request.crop;
    if (finder->in_window)
        notes_remark(
            notes, "allowed-for",
            "The game seems to run in a window, so only the area %d,%d,%d,%d was measured. "
            "The whole picture is --crop 0,0,%d,%d.",
            crop.x, crop.y, crop.width, crop.height, finder->whole.width, finder->whole.height);
    if (finder->art_px > 0)
        notes_remark(
            notes, "allowed-for",
            "The art's pixels are %.4g video pixels high, but it moves in steps of %.4g, so "
            "those count as the game's pixels. To count in the art's, give --scale.",
            finder->art_px, finder->best.lines[AXIS_Y].cell_px);
    add_check_warnings(finder, notes);
}
