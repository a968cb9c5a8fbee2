// Where the parts of the test game's level are, for its physics and its drawing alike.
#pragma once

#include "support/game.h"

#include <stdlib.h>

enum { LIFT_TRAVEL_PX = 3 * GAME_TILE_PX, LIFT_THICK_PX = 6 };

static inline int wrap(int value, int period)
{
    return (value % period + period) % period;
}

// Climbs from 0 to `peak` and back, one for each step of `value`.
static inline int zigzag(int value, int peak)
{
    return peak - abs(wrap(value, 2 * peak) - peak);
}

// The same number from 0 to `limit` - 1 for the same seed.
int scatter(int seed, int limit);

bool stage_is_solid(const struct game_options *options, int x, int y);

// The middle of the lowest row of the tile that holds this pixel: the home of what starts there.
struct point stage_home(const struct game_options *options, int x, int y);

// The middle of the lowest row of each.
struct point stage_lift(struct point home, int clock);
struct point stage_beetle(struct point home, int clock);

uint64_t stage_column_bit(struct point home);
