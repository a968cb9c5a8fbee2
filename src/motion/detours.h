// The stretches in which a wall or a dash takes the player out of free flight.
#pragma once

#include <glib.h>

#include "motion/arcs.h"

enum detour_kind { DETOUR_WALL, DETOUR_DASH };

struct detour {
    enum detour_kind kind;
    int first, last; // points
    int way;         // 1 where the wall is to the right or the dash goes there, and otherwise -1
};

// Returns them (as struct detour) by kind. A flight goes on through one, so the arcs on either side
// are joined, and an arc that leaves a wall gets that as its cause.
GArray *detours_find(const struct trace *trace, struct arcs *arcs);
