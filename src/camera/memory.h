// What the camera has learnt of each cell on screen: whether it is the level, and the ground.
#pragma once

#include "camera/flow.h"

enum { GROUND_ROWS = 2 };

struct cell_memory {
    int width_px, height_px;
    int columns, rows;
    float belief[MOST_CELLS]; // from -1, never moves with the world, to 1, always does
    float ground[MOST_CELLS]; // 1 where the player stands, fading once that scrolls away
    int ground_row;           // the top one of those
    struct point last_shift;
};

struct cell_memory cell_memory_new(const struct picture *picture);

// The cells whose middles lie in `box`, once that has grown by a number of cells.
struct box cell_memory_cells_in(const struct cell_memory *memory, struct box box, double grow_x,
                                double grow_y);
void cell_memory_mark_ground(struct cell_memory *memory, struct box player);

// `kin` has a bit for each layer that is the world, as a step between whole pixels makes several.
void cell_memory_learn(struct cell_memory *memory, const struct flow *flow, int world,
                       unsigned kin);
// Whether more of the ground has moved apart from the world than with it.
bool cell_memory_ground_moves(const struct cell_memory *memory, const struct flow *flow,
                              unsigned kin);
bool cell_memory_is_backdrop(const struct cell_memory *memory, const struct flow *flow, int layer);
