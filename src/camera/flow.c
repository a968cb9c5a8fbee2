#include "camera/flow.h"

#include "camera/block_match.h"
#include "camera/layers.h"

#include <math.h>

// Fewer cells than this may be one sprite, which can come and go without the scene changing.
enum { LEAST_SCENE_CELLS = 10 };
enum { MOST_FAR_SEEDS = 48 };

// By how much the share of cells that match nowhere must exceed the usual one.
static const double SURGE_TO_SEARCH_FAR = 0.04;
static const double SURGE_PER_FAR_SEED = 0.01; // most seeds find only a place that looks alike
static const double SURGE_TO_DOUBT = 0.3;
static const double SURGE_TO_CUT = 0.5;
static const double USUAL_SHARE_RATE = 0.2;
static const double COARSE_CHANGE_TO_CUT = 0.65; // under 1, since a status bar outlasts a cut

struct flow_meter {
    struct cells cells;
    struct picture edges_before, edges_after;
    struct picture soft_before, soft_after;
    struct flow last; // between the last pictures that differed
    double usual_lost_share;
};

struct flow_meter *flow_meter_new(int width, int height)
{
    struct flow_meter *meter = g_new0(struct flow_meter, 1);
    meter->edges_before = picture_new(width, height);
    meter->edges_after = picture_new(width, height);
    meter->soft_before = picture_new(width, height);
    meter->soft_after = picture_new(width, height);
    return meter;
}

void flow_meter_free(struct flow_meter *meter)
{
    picture_free(&meter->edges_before);
    picture_free(&meter->edges_after);
    picture_free(&meter->soft_before);
    picture_free(&meter->soft_after);
    g_free(meter);
}

static double lost_share(const struct cells *cells)
{
    struct cell_count count = cells_count(cells);
    return (double)count.lost / MAX(count.usable, LEAST_SCENE_CELLS);
}

// Returns the share of cells that match nowhere.
static double find_layers(struct flow_meter *meter, const struct picture *before,
                          const struct picture *after, struct flow *flow)
{
    struct cells *cells = &meter->cells;
    cells_start(cells, before, after);
    for (int i = STILL_LAYER + 1; i < meter->last.layer_count; i++)
        cells_try_shift(cells, meter->last.layers[i].shift);
    struct point expected = meter->last.layers[meter->last.layer_count > 1].shift;
    cells_search_near(cells, expected);
    double surge = lost_share(cells) - meter->usual_lost_share;
    if (surge > SURGE_TO_SEARCH_FAR) {
        cells_search_far(cells, expected, (int)fmin(surge / SURGE_PER_FAR_SEED, MOST_FAR_SEEDS));
        cells_search_near(cells, cells->shifts[cells->shift_count - 1]);
    }
    cells_resolve_repeats(cells, &meter->last);
    cells_to_layers(cells, flow);
    return lost_share(cells);
}

// Cells are picked by their texture in the later picture, so they cannot show that it went blank.
static bool went_blank(struct cells *cells, const struct picture *before,
                       const struct picture *after)
{
    int count_after = cells_count(cells).usable;
    if (count_after >= LEAST_SCENE_CELLS)
        return false;
    // NOLINTNEXTLINE(readability-suspicious-call-argument): backwards on purpose
    cells_start(cells, after, before);
    return cells_count(cells).lost >= LEAST_SCENE_CELLS + 2 * count_after;
}

// Where frames are blended or blurred, or fine art moves by half a pixel, scrolling also leaves no
// detail that matches. Only the last steps are allowed for: some new one would suit the next room.
static bool changes_coarsely(const struct picture *before, const struct picture *after,
                             const struct flow *last)
{
    for (int layer = 0; layer < MAX(last->layer_count, 1); layer++)
        if (pixels_coarse_change(before, after, last->layers[layer].shift) <= COARSE_CHANGE_TO_CUT)
            return false;
    return true;
}

struct flow flow_measure(struct flow_meter *meter, const struct picture *before,
                         const struct picture *after)
{
    struct flow flow = {.change = pixels_change(before, after)};
    if (flow.change == 0)
        return flow;

    pixels_soften(before, &meter->soft_before);
    pixels_soften(after, &meter->soft_after);
    before = &meter->soft_before;
    after = &meter->soft_after;
    double lost = find_layers(meter, before, after, &flow);
    bool has_scene = cells_count(&meter->cells).usable >= 2 * LEAST_SCENE_CELLS;
    if (went_blank(&meter->cells, before, after))
        return (struct flow){.change = flow.change, .cut = true};
    if (has_scene && lost > meter->usual_lost_share + SURGE_TO_DOUBT) {
        struct flow by_edges = {.change = flow.change};
        // A flash, a tint or a fade changes every level, but leaves the edges where they were.
        pixels_draw_edges(before, &meter->edges_before);
        pixels_draw_edges(after, &meter->edges_after);
        double lost_by_edges =
            find_layers(meter, &meter->edges_before, &meter->edges_after, &by_edges);
        if (lost_by_edges < lost - SURGE_TO_SEARCH_FAR) {
            flow = by_edges;
            lost = lost_by_edges;
        }
    }

    double surge = has_scene ? lost - meter->usual_lost_share : 0;
    meter->usual_lost_share += USUAL_SHARE_RATE * (lost - meter->usual_lost_share);
    if (surge > SURGE_TO_CUT && changes_coarsely(before, after, &meter->last))
        return (struct flow){.change = flow.change, .cut = true};
    flow.unclear = surge > SURGE_TO_DOUBT;
    meter->last = flow;
    return flow;
}

static int cells_preferring(const struct flow *flow, int layer, int rival)
{
    int count = 0;
    for (int i = 0; i < flow->columns * flow->rows; i++)
        count += cell_prefers(flow->fits[i], layer, rival);
    return count;
}

struct point flow_largest_shift(const struct flow *flow)
{
    int largest = flow->layer_count > 1;
    bool is_scenery = cells_preferring(flow, largest, STILL_LAYER) >= LEAST_SCENE_CELLS;
    return flow->layers[is_scenery ? largest : STILL_LAYER].shift;
}

int flow_second_layer(const struct flow *flow, int world, unsigned kin)
{
    int rival = STILL_LAYER;
    int rival_size = flow->columns * flow->rows / 16;
    for (int layer = STILL_LAYER + 1; layer < flow->layer_count; layer++) {
        int size = cells_preferring(flow, layer, world);
        if (size > rival_size && !(kin >> layer & 1)) {
            rival = layer;
            rival_size = size;
        }
    }
    return rival;
}
