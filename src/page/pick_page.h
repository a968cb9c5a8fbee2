// The page of `jumpscope pick`: frames on which to mark the player and the tiles.
#pragma once

#include "grid/game_frames.h"
#include "grid/tiles.h"

struct pick_page {
    const char *program; // as it was called
    const struct game_frames_options *options;
    const struct grid *grid;
    const GArray *reel; // of struct shot
    int frame;          // to start on
    struct box box;     // around the player there, or empty
    struct tiles tiles; // where the tile grid starts out
};

// Free with g_free.
char *pick_page_html(const struct pick_page *page);
