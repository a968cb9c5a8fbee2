// Where the game's pixels lie in the video's.
#pragma once

#include "base/geometry.h"

enum grid_source {
    GRID_NATIVE,   // the video's pixels are the game's
    GRID_DETECTED, // an enlargement was found
    GRID_GIVEN,    // by --scale
    GRID_UNKNOWN,  // none could be found, so video pixels stand in
};

struct grid {
    enum grid_source source;
    double scale_x, scale_y;   // video pixels per game pixel
    double origin_x, origin_y; // the game area's top left corner; the video's own is (0, 0)
    int width, height;         // of the game area, in game pixels
};

// These take and give pixel centres: (0, 0) is the middle of the top left pixel on either side.
static inline double grid_to_video_x(const struct grid *grid, double game_x)
{
    return grid->origin_x + (game_x + 0.5) * grid->scale_x - 0.5;
}

static inline double grid_to_video_y(const struct grid *grid, double game_y)
{
    return grid->origin_y + (game_y + 0.5) * grid->scale_y - 0.5;
}

static inline double grid_to_game_x(const struct grid *grid, double video_x)
{
    return (video_x + 0.5 - grid->origin_x) / grid->scale_x - 0.5;
}

static inline double grid_to_game_y(const struct grid *grid, double video_y)
{
    return (video_y + 0.5 - grid->origin_y) / grid->scale_y - 0.5;
}

struct box grid_box_to_game(const struct grid *grid, struct box video_box);
struct box grid_box_to_video(const struct grid *grid, struct box game_box);
