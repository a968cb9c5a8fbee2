// Keeps track of look-alikes that were seen while the player was elsewhere, so that the path does
// not go over to one when the player flickers, hides or leaves.
#pragma once

#include "track/path.h"

enum { MOST_RIVALS = 6 };

struct rival {
    struct point seen_at;   // in the world
    float speed_x, speed_y; // pixels a step
    float quality;
    int unseen_steps;
    int alibis; // steps in which the player was plainly somewhere else
};

// Starts zeroed.
struct rivals {
    struct rival items[MOST_RIVALS];
    int count;
};

// Steps the path with the spots that are not known rivals, and learns from where it goes.
void rivals_step(struct rivals *rivals, struct path *path, const struct spot *spots, int count,
                 int size_px);
