#include "camera/layers.h"

#include "camera/block_match.h"

#include <math.h>
#include <string.h>

enum { FULL_TEXTURE = 1024, LEAST_LAYER_CELLS = 2 };

// Whether nothing in the cell speaks against the shift.
static bool allows(const struct cell *cell, int shift)
{
    return !cell_is_lost(cell) && cell->costs[shift] <= cell_tolerated_cost(cell);
}

// The shift that accounts for most of the cells that no layer has taken, or 0 when none is left.
static int next_layer(const struct cells *cells, const struct flow *flow)
{
    int best = 0;
    int best_count = LEAST_LAYER_CELLS - 1;
    for (int shift = 1; shift < cells->shift_count; shift++) {
        int count = 0;
        for (int i = 0; i < cells->count; i++) {
            const struct cell *cell = &cells->items[i];
            count += !flow->fits[cell->index] && cell->costs[shift] >= 0 && allows(cell, shift);
        }
        if (count > best_count) {
            best = shift;
            best_count = count;
        }
    }
    return best;
}

static int8_t to_fraction_steps(double px)
{
    return (int8_t)lround(fmax(-1, fmin(px, 1)) * FRACTION_STEPS);
}

// One step of Lucas and Kanade's method.
static struct fraction measure_fraction(const struct cells *cells, const struct cell *cell,
                                        int shift)
{
    struct fraction fraction = {.cell = (uint16_t)cell->index,
                                .contrast = (uint8_t)(cell->least_texture / (PATCH_PX * PATCH_PX))};
    if (cell->costs[shift] == 0)
        return fraction;
    struct gradient_sums s = patch_gradients(
        cells->before, point_moved(cell->corner, cells->shifts[shift]), cells->after, cell->corner);
    double determinant = fmax((double)s.xx * s.yy - (double)s.xy * s.xy, 1);
    double x_px = ((double)s.xd * s.yy - (double)s.yd * s.xy) / determinant;
    double y_px = ((double)s.yd * s.xx - (double)s.xd * s.xy) / determinant;
    fraction.x = to_fraction_steps(x_px);
    fraction.y = to_fraction_steps(y_px);
    fraction.significant = x_px * s.xd + y_px * s.yd > s.dd / 2.0;
    return fraction;
}

// Takes cells from all over the layer, of those that are textured in every direction.
static void sample_fractions(const struct cells *cells, int shift, struct layer *layer)
{
    const struct cell *members[MOST_CELLS];
    int count = 0;
    struct box corners = box_grown((struct box){0, 0, cells->before->width - PATCH_PX + 1,
                                                cells->before->height - PATCH_PX + 1},
                                   -GRADIENT_REACH_PX, -GRADIENT_REACH_PX);
    for (int i = 0; i < cells->count; i++) {
        const struct cell *cell = &cells->items[i];
        struct point from = point_moved(cell->corner, layer->shift);
        if (allows(cell, shift) && box_holds(corners, from.x, from.y) &&
            cell->least_texture > cell->texture / 4)
            members[count++] = cell;
    }
    layer->fraction_count = MIN(count, MOST_FRACTIONS);
    for (int i = 0; i < layer->fraction_count; i++)
        layer->fractions[i] =
            measure_fraction(cells, members[i * count / layer->fraction_count], shift);
}

// Stars and haze are faint or sparse, and seldom what the player stands on, so they count for less.
static uint8_t margin_over(const struct cell *cell, int cost)
{
    int margin =
        CLAMP(cost - cell_tolerated_cost(cell), 0, DECISIVE_COST) * FULL_MARGIN / DECISIVE_COST;
    return (uint8_t)(margin * MIN(cell->texture, FULL_TEXTURE) / FULL_TEXTURE);
}

// `shifts` has the index of each layer's shift.
static void weigh_cell(const struct cell *cell, const int *shifts, struct flow *flow)
{
    int nearest_cost = INT_MAX;
    for (int layer = 0; layer < flow->layer_count; layer++) {
        int cost = cell->costs[shifts[layer]];
        // That the layer would have brought the cell in from outside is no evidence against it.
        if (cost < 0)
            flow->fits[cell->index] |= 1U << layer;
        else if (cost > cell_tolerated_cost(cell))
            nearest_cost = MIN(nearest_cost, cost);
    }
    flow->margin[cell->index] = margin_over(cell, nearest_cost);
    flow->margin_over_still[cell->index] = margin_over(cell, cell->costs[0]);
}

void cells_to_layers(const struct cells *cells, struct flow *flow)
{
    flow->columns = cells->columns;
    flow->rows = cells->rows;
    flow->layer_count = 0;
    memset(flow->fits, 0, sizeof flow->fits);
    int shifts[MOST_LAYERS];
    int shift = 0;
    do {
        int layer = flow->layer_count++;
        shifts[layer] = shift;
        flow->layers[layer] = (struct layer){.shift = cells->shifts[shift]};
        sample_fractions(cells, shift, &flow->layers[layer]);
        for (int i = 0; i < cells->count; i++)
            if (cells->items[i].costs[shift] >= 0 && allows(&cells->items[i], shift))
                flow->fits[cells->items[i].index] |= 1U << layer;
    } while (flow->layer_count < MOST_LAYERS && (shift = next_layer(cells, flow)) != 0);

    for (int i = 0; i < cells->count; i++)
        if (flow->fits[cells->items[i].index])
            weigh_cell(&cells->items[i], shifts, flow);
}
