// Chooses the layer that is the world. Layers are compared in pairs, by the votes of the cells that
// fit one and not the other.
#pragma once

#include "camera/memory.h"

struct layer_choice {
    int layer;
    float lead; // how many times stronger it was in its closest comparison
};

// `player` is in cells; those have no vote.
struct layer_choice vote_for_world(const struct flow *flow, const struct cell_memory *memory,
                                   struct box player);

// How much a cell counts, by how sure we are that it is part of the world.
float belief_weight(float belief);
