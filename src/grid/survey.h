// Holds a grid that was found in one place against pictures from all over the clip.
#pragma once

#include "grid/finder.h"
#include "video/video.h"

// What else those pictures show.
struct survey {
    double ghost_share;
    struct box window; // of the game on a desktop, or empty
};

// Returns the finder to go on with, and frees the other. That is a new one if most of the clip has
// another grid or area, as after a title screen, unless `shows_game` vouches for the first. Its
// grid is made finer if the art moves by parts of its pixels.
struct grid_finder *survey_grid(struct video *video, struct grid_finder *finder, bool shows_game,
                                struct survey *survey);
