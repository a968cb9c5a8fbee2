// Where the player may be against a wall, and whether the game lets it hold on to one.
#pragma once

#include "events/arcs.h"

// Marks the points that are `blocked`.
void walls_mark_blocked(struct trace *trace);

// The way to a wall (1 for right, -1 for left) that the player leaves sideways all at once at this
// point; or 0.
int walls_kicked_off(const struct trace *trace, int point);

// Unless the pieces on a wall recur, or one of them is plain, what held the player up was ground.
void walls_confirm(const struct trace *trace, GArray *pieces);
