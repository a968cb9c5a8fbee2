// Elects the layer that is the world, by duels in which only the cells that differ have a vote.
#pragma once

#include "camera/flow.h"

// What is known of each cell on screen, and of the last step.
struct cell_memory {
    float belief[MOST_CELLS]; // from -1, never moves with the world, to 1, always does
    float ground[MOST_CELLS]; // 1 where the player stands, fading once that scrolls away
    struct point last_shift;
    int ground_row; // the top one of those
};

struct election {
    int layer;
    float lead; // how many times stronger it was in its closest duel
};

// `player` is in cells; those have no vote.
struct election camera_elect(const struct flow *flow, const struct cell_memory *memory,
                             struct box player);

// How much a cell counts, by how sure we are that it is part of the world.
float belief_weight(float belief);

static inline bool cell_prefers(uint8_t fits, int layer, int rival)
{
    return (fits >> layer & 1) && !(fits >> rival & 1);
}
