// The rules on which exported code is tried.
#pragma once

#include "motion/rule.h"

enum { TRIED_TILE_PX = 16, MOST_TABLE_TICKS = 32 };

struct tried_game {
    const char *name;
    double tick_rate;
    struct rule rule, double_rule; // the second has no launch where there is no double jump
};

// Between them they have every part of a rule, and every branch of the templates.
extern const struct tried_game tried_games[];
extern const int tried_game_count;
