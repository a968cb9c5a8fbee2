// Chooses the layer that is the world. Layers are compared in pairs, by the votes of the cells that
// fit one and not the other.
#pragma once

#include "camera/flow.h"

// What is known of each cell on screen, and of the last step.
struct cell_memory {
    float belief[MOST_CELLS]; // from -1, never moves with the world, to 1, always does
    float ground[MOST_CELLS]; // 1 where the player stands, fading once that scrolls away
    struct point last_shift;
    int ground_row; // the top one of those
};

struct layer_choice {
    int layer;
    float lead; // how many times stronger it was in its closest comparison
};

// `player` is in cells; those have no vote.
struct layer_choice vote_for_world(const struct flow *flow, const struct cell_memory *memory,
                                   struct box player);

// How much a cell counts, by how sure we are that it is part of the world.
float belief_weight(float belief);

static inline bool cell_prefers(uint8_t fits, int layer, int rival)
{
    return (fits >> layer & 1) && !(fits >> rival & 1);
}
