// Block matching: one patch in each cell against the picture before, at a few shared shifts.
#pragma once

#include "camera/flow.h"

enum {
    MOST_SHIFTS = 24,
    COST_FLOOR = 48, // smaller differences between two costs mean nothing
    DECISIVE_COST = 1536,
};

// Textures and costs are sums of absolute differences over the patch.
struct cell {
    int index; // into `fits` of struct flow
    struct point corner;
    int texture;       // how much the patch differs from itself when moved in the worst direction
    int least_texture; // and in the best: next to nothing along a straight edge
    int best_cost;
    int best_shift;         // index
    int costs[MOST_SHIFTS]; // negative where the patch came from outside the picture
};

// The highest cost that still counts as a match.
static inline int cell_cost_limit(const struct cell *cell)
{
    return cell->texture * 2 / 5;
}

// Costs up to this are as good as the best, for all that the cell can tell.
static inline int cell_tolerated_cost(const struct cell *cell)
{
    return cell->best_cost * 5 / 4 + COST_FLOOR;
}

static inline bool cell_is_lost(const struct cell *cell)
{
    return cell->best_cost > cell_cost_limit(cell);
}

struct cells {
    const struct picture *before, *after;
    int columns, rows;
    int count; // of those with texture; the rest are left out
    struct cell items[MOST_CELLS];
    int shift_count;
    struct point shifts[MOST_SHIFTS]; // the first is zero
};

// How many cells a side of the picture is divided into.
int cells_along(int length_px, int most);

// Starts over with two new pictures, and a shift of zero.
void cells_start(struct cells *cells, const struct picture *before, const struct picture *after);

// Keeps the shift if some cells match better with it than with any before.
void cells_try_shift(struct cells *cells, struct point shift);

// Looks for new shifts from cells that match badly: near zero and near `expected`, or far and wide.
void cells_search_near(struct cells *cells, struct point expected);
void cells_search_far(struct cells *cells, struct point expected, int seeds);

// In a repeating texture, a shift that is out by one period matches most cells too. So this
// replaces each shift that is far from what its cells did in `last` with the best of its repeats.
void cells_resolve_repeats(struct cells *cells, const struct flow *last);

struct cell_count {
    int usable; // cells other than mere grain and those that have just scrolled in
    int lost;   // those of them that match at no shift
};

struct cell_count cells_count(const struct cells *cells);
