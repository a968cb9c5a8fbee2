#include "camera/cells.h"

#include "camera/block_match.h"

#include <math.h>
#include <stdlib.h>

enum {
    MARGIN_PX = 3,       // texture is measured this far around a patch
    LEAST_TEXTURE = 384, // one and a half levels per pixel
    UNKNOWN_COST = -1,
    NEAR_SEEDS = 18,
    NEAR_REACH_PX = 3,
    MIDDLE_REACH_PX = 9, // for every few seeds
    MIDDLE_EVERY = 4,
    REPEAT_REACH_PX = 32,
    VOTE_PX = 6, // one cell outweighs a repeat that is this much nearer to the expected shift
    REPEAT_PROBES = 6,
    LEAST_REPEAT_CELLS = 8,
    CHANCE_SPREADS = 3, // by which votes may lean one way, where rain or sprites cover some cells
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
    // Mere shading is as often a light that moves with the player as a part of the level.
    int least_bend = cell->texture / 2;
    if (patch_bend(picture, cell->corner, nudges[0]) < least_bend &&
        patch_bend(picture, cell->corner, nudges[1]) < least_bend)
        cell->texture = 0;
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

// How many cells would lose by trading a shift for `other`, less those that would gain. Cells that
// match nowhere count as well: they are the outlines of the texture, mixed with what lies behind
// it.
static double votes_against(const struct cells *cells, int shift, struct point other)
{
    double votes[2] = {0}; // for the trade, and against it
    for (const struct cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        int limit = cell_cost_limit(cell);
        struct patch_match matches[] = {{cells->shifts[shift], cell->costs[shift]},
                                        {other, cost_at(cells, cell, other)}};
        if (matches[0].cost < 0 || matches[1].cost < 0)
            continue;
        // Of two repeats, one may be nearer to a whole pixel. That does not make it the right one.
        struct patch_match *worse = &matches[matches[1].cost > matches[0].cost];
        if (worse->cost > limit && MIN(matches[0].cost, matches[1].cost) <= limit)
            search_around(cells, cell, worse->shift, 1, worse);
        int loss = MAX(MIN(matches[1].cost, cell->costs[0]), limit) -
                   MAX(MIN(matches[0].cost, cell->costs[0]), limit);
        votes[loss > 0] += (double)MIN(abs(loss), limit) / limit;
    }
    double chance = CHANCE_SPREADS * sqrt(fmin(votes[true], votes[false]));
    double lead = votes[true] - votes[false];
    return lead - CLAMP(lead, -chance, chance);
}

static void replace_shift(struct cells *cells, int slot, struct point shift)
{
    cells->shifts[slot] = shift;
    for (struct cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        cell->costs[slot] = cost_at(cells, cell, shift);
        cell->best_cost = INT_MAX;
        for (int i = 0; i < cells->shift_count; i++) {
            if (cell->costs[i] >= 0 && cell->costs[i] < cell->best_cost) {
                cell->best_cost = cell->costs[i];
                cell->best_shift = i;
            }
        }
    }
}

// How most of these cells moved a frame ago. If that had repeats too, the slowest is taken.
static struct point last_shift_of(const struct cell **members, int count, const struct flow *last)
{
    int counts[MOST_LAYERS] = {0};
    int most = 0;
    for (int layer = 0; layer < last->layer_count; layer++) {
        for (int i = 0; i < count; i++)
            counts[layer] += last->fits[members[i]->index] >> layer & 1;
        most = MAX(most, counts[layer]);
    }
    struct point slowest = {0, 0};
    int least_px = INT_MAX;
    for (int layer = 0; layer < last->layer_count; layer++) {
        int length_px = distance(last->layers[layer].shift, (struct point){0, 0});
        if (5 * counts[layer] > 4 * most && length_px < least_px) {
            slowest = last->layers[layer].shift;
            least_px = length_px;
        }
    }
    return slowest;
}

// Scenery mostly goes on as it went, and is more often slow than fast.
static double surprise_px(struct point shift, struct point expected)
{
    return distance(shift, expected) + distance(shift, (struct point){0, 0}) / 2.0;
}

// A cell that matches at rest as well tells nothing if it is a straight edge, and otherwise that
// the shift is a repeat of rest.
static bool shows_shift(const struct cell *cell, int shift)
{
    int limit = cell_cost_limit(cell);
    return cell->costs[shift] >= 0 && cell->costs[shift] <= limit &&
           MAX(cell->costs[0], cell->least_texture) > limit;
}

static struct point best_repeat(const struct cells *cells, int shift, const struct flow *last)
{
    struct point found = cells->shifts[shift];
    const struct cell *members[MOST_CELLS];
    int count = 0;
    for (const struct cell *cell = cells->items; cell < cells->items + cells->count; cell++)
        if (shows_shift(cell, shift))
            members[count++] = cell;
    struct point expected = last_shift_of(members, count, last);
    if (count < LEAST_REPEAT_CELLS || distance(found, expected) < NEAR_REACH_PX)
        return found;

    struct point best = found;
    double least_px = surprise_px(found, expected);
    for (int i = 0; i < 4 * MAX(REPEAT_REACH_PX, 2 * distance(found, expected)); i++) {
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
        double cost_px =
            surprise_px(other, expected) + VOTE_PX * votes_against(cells, shift, other);
        if (cost_px < least_px) {
            best = other;
            least_px = cost_px;
        }
    }
    return best;
}

void cells_resolve_repeats(struct cells *cells, const struct flow *last)
{
    for (int shift = 1; shift < cells->shift_count; shift++) {
        // The first turn may only move a near miss onto a repeat.
        for (int turn = 0; turn < 2; turn++) {
            struct point repeat = best_repeat(cells, shift, last);
            if (distance(repeat, cells->shifts[shift]) == 0)
                break;
            replace_shift(cells, shift, repeat);
        }
    }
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
