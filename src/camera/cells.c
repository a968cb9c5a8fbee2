#include "camera/cells.h"

#include "camera/block_match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN_PX = 3,       // texture is measured this far around a patch
    LEAST_TEXTURE = 384, // one and a half levels per pixel
    UNKNOWN_COST = -1,
    NEAR_SEEDS = 18,
    NEAR_REACH_PX = 3,
    MIDDLE_REACH_PX = 9, // for every few seeds
    MIDDLE_EVERY = 4,
    REPEAT_REACH_PX = 32,
    REPEAT_PROBES = 6,
    LEAST_REPEAT_CELLS = 8,
    FAR_REACH_PX = 56,
};

static void measure_texture(const struct picture *picture, struct cell *cell)
{
    static const struct point nudges[] = {{MARGIN_PX, 0}, {0, MARGIN_PX}, {2, 2}, {2, -2}};
    cell->texture = 0;
    cell->least_texture = INT_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(nudges); i++) {
        int cost =
            patch_difference(picture, cell->corner, picture, point_moved(cell->corner, nudges[i]));
        cell->texture = MAX(cell->texture, cost);
        cell->least_texture = MIN(cell->least_texture, cost);
        if (i == 1 && cell->texture < LEAST_TEXTURE)
            return;
    }
}

static int spread(int index, int count, int length_px)
{
    return MARGIN_PX + index * (length_px - PATCH_PX - 2 * MARGIN_PX) / MAX(count - 1, 1);
}

int cells_along(int length_px, int most)
{
    return length_px < PATCH_PX + 2 * MARGIN_PX ? 0 : MIN(length_px / PATCH_PX, most);
}

void cells_start(struct cells *cells, const struct picture *before, const struct picture *after)
{
    cells->before = before;
    cells->after = after;
    cells->columns = cells_along(after->width, MOST_CELL_COLUMNS);
    cells->rows = cells_along(after->height, MOST_CELL_ROWS);
    cells->shift_count = 1;
    cells->shifts[0] = (struct point){0, 0};
    cells->count = 0;
    for (int row = 0; row < cells->rows; row++) {
        int y = spread(row, cells->rows, after->height);
        for (int column = 0; column < cells->columns; column++) {
            struct cell *cell = &cells->items[cells->count];
            cell->index = row * cells->columns + column;
            cell->corner = (struct point){spread(column, cells->columns, after->width), y};
            measure_texture(after, cell);
            if (cell->texture < LEAST_TEXTURE)
                continue;
            cell->costs[0] = patch_difference(before, cell->corner, after, cell->corner);
            cell->best_cost = cell->costs[0];
            cell->best_shift = 0;
            cells->count++;
        }
    }
}

// A cost must be under this to be clearly better than the cell's best.
static int cost_to_beat(const struct cell *cell)
{
    return MIN((cell->best_cost - COST_FLOOR) * 2 / 3, cell_cost_limit(cell));
}

static int cost_at(const struct cells *cells, const struct cell *cell, struct point shift)
{
    struct point from = point_moved(cell->corner, shift);
    if (!box_contains(picture_box(cells->before), (struct box){from.x, from.y, PATCH_PX, PATCH_PX}))
        return UNKNOWN_COST;
    return patch_difference(cells->before, from, cells->after, cell->corner);
}

void cells_try_shift(struct cells *cells, struct point shift)
{
    int slot = cells->shift_count;
    for (int i = 0; i < slot; i++)
        if (cells->shifts[i].x == shift.x && cells->shifts[i].y == shift.y)
            return;
    if (slot == MOST_SHIFTS)
        return;

    int improved = 0;
    for (int i = 0; i < cells->count; i++) {
        struct cell *cell = &cells->items[i];
        if (cost_to_beat(cell) > 0) {
            int cost = cell->costs[slot] = cost_at(cells, cell, shift);
            improved += cost >= 0 && cost < cost_to_beat(cell);
        }
    }
    if (improved == 0)
        return;

    cells->shifts[cells->shift_count++] = shift;
    for (int i = 0; i < cells->count; i++) {
        struct cell *cell = &cells->items[i];
        if (cost_to_beat(cell) <= 0)
            cell->costs[slot] = cost_at(cells, cell, shift);
        if (cell->costs[slot] >= 0 && cell->costs[slot] < cell->best_cost) {
            cell->best_cost = cell->costs[slot];
            cell->best_shift = slot;
        }
    }
}

// The cell with most to gain from a search, other than those `used`. A fixed scatter on the gain
// keeps one bright fire from taking every turn.
static struct cell *next_seed(struct cells *cells, bool *used, bool lost_only)
{
    int best = -1;
    int best_gain = 0;
    for (int i = 0; i < cells->count; i++) {
        const struct cell *cell = &cells->items[i];
        if (used[i] || cell->best_cost <= COST_FLOOR + cell->texture / 16 ||
            (lost_only && !cell_is_lost(cell)))
            continue;
        int scatter = 1 + (int)((uint32_t)cell->index * 2654435761U >> 29);
        int gain = MIN(cell->best_cost, cell->least_texture + cell->texture / 8) * scatter;
        if (gain > best_gain) {
            best = i;
            best_gain = gain;
        }
    }
    if (best < 0)
        return NULL;
    used[best] = true;
    return &cells->items[best];
}

static void search_around(const struct cells *cells, const struct cell *seed, struct point middle,
                          int reach_px, struct patch_match *best)
{
    // Along an edge or in a repeating texture many shifts match, and the nearest should win.
    int cost_per_px = 1 + seed->texture / (reach_px > MIDDLE_REACH_PX ? 2048 : 256);
    struct box shifts = box_grown((struct box){middle.x, middle.y, 1, 1}, reach_px, reach_px);
    patch_search(cells->before, cells->after, seed->corner, shifts, cost_per_px, best);
}

void cells_search_near(struct cells *cells, struct point expected)
{
    bool used[MOST_CELLS] = {0};
    for (int turn = 0; turn < NEAR_SEEDS; turn++) {
        const struct cell *seed = next_seed(cells, used, false);
        if (!seed)
            return;
        struct patch_match best = {.cost = cost_to_beat(seed)};
        int reach_px = turn % MIDDLE_EVERY == 1 ? MIDDLE_REACH_PX : NEAR_REACH_PX;
        search_around(cells, seed, expected, reach_px, &best);
        if (MAX(abs(expected.x), abs(expected.y)) >= reach_px)
            search_around(cells, seed, (struct point){0, 0}, NEAR_REACH_PX, &best);
        if (!cell_is_lost(seed))
            search_around(cells, seed, cells->shifts[seed->best_shift], 1, &best);
        cells_try_shift(cells, best.shift);
    }
}

void cells_search_far(struct cells *cells, struct point expected, int seeds)
{
    bool used[MOST_CELLS] = {0};
    int reach_px = MAX(FAR_REACH_PX, cells->after->height / 6);
    for (int turn = 0; turn < seeds; turn++) {
        const struct cell *seed = next_seed(cells, used, true);
        if (!seed)
            return;
        struct patch_match best = {.cost = cost_to_beat(seed)};
        search_around(cells, seed, expected, reach_px, &best);
        if (MAX(abs(expected.x), abs(expected.y)) > MIDDLE_REACH_PX)
            search_around(cells, seed, (struct point){0, 0}, reach_px, &best);
        cells_try_shift(cells, best.shift);
    }
}

static int distance(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

// The index of the moving shift that is best for most cells, or 0.
static int main_shift(const struct cells *cells)
{
    int counts[MOST_SHIFTS] = {0};
    int best = 0;
    for (int i = 0; i < cells->count; i++) {
        int shift = cells->items[i].best_shift;
        if (shift != 0 && !cell_is_lost(&cells->items[i]) && ++counts[shift] > counts[best])
            best = shift;
    }
    return counts[best] >= LEAST_REPEAT_CELLS ? best : 0;
}

// What the whole picture would lose by trading a shift for `other`. Cells that match nowhere count
// as well: they are the outlines of the texture, mixed with what lies behind it.
static int cost_of_trade(const struct cells *cells, int shift, struct point other)
{
    int sum = 0;
    for (int i = 0; i < cells->count; i++) {
        const struct cell *cell = &cells->items[i];
        int cost = cost_at(cells, cell, other);
        if (cost >= 0 && cell->costs[shift] >= 0)
            sum += MIN(cost, cell->costs[0]) - MIN(cell->costs[shift], cell->costs[0]);
    }
    return sum;
}

static void put_shift_first(struct cells *cells, struct point shift)
{
    struct point others[MOST_SHIFTS];
    int count = cells->shift_count;
    memcpy(others, cells->shifts, sizeof others);
    cells_start(cells, cells->before, cells->after);
    cells_try_shift(cells, shift);
    for (int i = 1; i < count; i++)
        cells_try_shift(cells, others[i]);
}

void cells_resolve_repeats(struct cells *cells, struct point expected)
{
    int shift = main_shift(cells);
    struct point found = cells->shifts[shift];
    if (shift == 0 || distance(found, expected) < NEAR_REACH_PX)
        return;
    const struct cell *members[MOST_CELLS];
    int count = 0;
    for (int i = 0; i < cells->count; i++)
        if (cells->items[i].best_shift == shift && !cell_is_lost(&cells->items[i]))
            members[count++] = &cells->items[i];
    if (count == 0)
        return;

    struct point best = found;
    int best_cost = count * distance(found, expected);
    for (int i = 0; i < 4 * REPEAT_REACH_PX; i++) {
        static const struct point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        int period_px = 2 + i / 4;
        struct point other = {found.x + ways[i % 4].x * period_px,
                              found.y + ways[i % 4].y * period_px};
        int agreeing = 0;
        for (int probe = 0; probe < REPEAT_PROBES; probe++) {
            const struct cell *cell = members[probe * count / REPEAT_PROBES];
            int cost = cost_at(cells, cell, other);
            agreeing += cost >= 0 && cost <= cell_cost_limit(cell);
        }
        if (agreeing < REPEAT_PROBES / 3)
            continue;
        int cost = cost_of_trade(cells, shift, other) + count * distance(other, expected);
        if (cost < best_cost) {
            best = other;
            best_cost = cost;
        }
    }
    if (distance(best, found) > 0)
        put_shift_first(cells, best);
}

// Grain on a plain surface differs as much from itself in every direction, and matches nowhere.
static bool is_grain(const struct cell *cell)
{
    return cell->texture < DECISIVE_COST && 3 * cell->least_texture > 2 * cell->texture &&
           cell->costs[0] < cell->texture * 3 / 2;
}

struct cell_count cells_count(const struct cells *cells)
{
    struct cell_count count = {0};
    int shift = main_shift(cells);
    for (int i = 0; i < cells->count; i++) {
        const struct cell *cell = &cells->items[i];
        if (!cell_is_lost(cell)) {
            count.usable++;
        } else if (!is_grain(cell) && cell->costs[shift] >= 0) {
            count.usable++;
            count.lost++;
        }
    }
    return count;
}
