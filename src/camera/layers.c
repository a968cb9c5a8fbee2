#include "camera/layers.h"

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
        if (cost < 0) {
            flow->fits[cell->index] |= 1U << layer;
            flow->entering[cell->index] |= 1U << layer;
        } else if (cost > cell_tolerated_cost(cell))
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
    memset(flow->entering, 0, sizeof flow->entering);
    int shifts[MOST_LAYERS];
    int shift = 0;
    do {
        int layer = flow->layer_count++;
        shifts[layer] = shift;
        flow->layers[layer] = (struct layer){.shift = cells->shifts[shift]};
        for (int i = 0; i < cells->count; i++)
            if (cells->items[i].costs[shift] >= 0 && allows(&cells->items[i], shift))
                flow->fits[cells->items[i].index] |= 1U << layer;
    } while (flow->layer_count < MOST_LAYERS && (shift = next_layer(cells, flow)) != 0);

    for (int i = 0; i < cells->count; i++)
        if (flow->fits[cells->items[i].index])
            weigh_cell(&cells->items[i], shifts, flow);
}
