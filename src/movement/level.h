// A small level of tiles in which to try a character: a run, steps up to the highest ledge that it
// clears, and the widest gap.
#pragma once

#include "movement/character.h"

enum { LEVEL_START_COLUMN = 3 };

struct level {
    char **rows;   // from the top, of '#' and ' '; free with g_strfreev
    int floor_row; // the player starts on top of this one
};

// The character has a jump.
struct level level_for(const struct character *character, double tile_px, double tick_rate);
