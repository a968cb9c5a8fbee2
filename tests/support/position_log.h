// The test game's positions, as a game would log them.
#pragma once

#include "support/game.h"

struct log_style {
    const char *header;
    double unit_px;  // 0 counts as 1
    double noise_px; // a standard deviation, with the same values in every run
    int decimals;
    bool y_up, whole_px;
};

// A row of time, x and y for each tick. Free with g_free.
char *position_log(const struct game *game, struct log_style style);
