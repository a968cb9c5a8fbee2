// Where the game's pixels lie in the video's.
#pragma once

#include "grid/lens.h"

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
    const struct lens *lens;   // what lies between the two besides the enlargement, or NULL
};

// These take and give pixel centres: (0, 0) is the middle of the top left pixel on either side.
// They leave out the lens.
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

// These take in the lens, as it is in that frame. Points are x + iy, and pixel centres too.
double complex grid_point_to_game(const struct grid *grid, int frame, double complex video_point);
double complex grid_point_to_video(const struct grid *grid, int frame, double complex game_point);
struct box grid_box_to_game(const struct grid *grid, int frame, struct box video_box);
struct box grid_box_to_video(const struct grid *grid, int frame, struct box game_box);
