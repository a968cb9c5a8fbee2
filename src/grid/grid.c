#include "grid/grid.h"

#include <math.h>

static struct box box_between(double left, double top, double right, double bottom)
{
    int x = (int)lround(left);
    int y = (int)lround(top);
    return (struct box){x, y, MAX((int)lround(right) - x, 1), MAX((int)lround(bottom) - y, 1)};
}

struct box grid_box_to_game(const struct grid *grid, struct box video_box)
{
    double left = (video_box.x - grid->origin_x) / grid->scale_x;
    double top = (video_box.y - grid->origin_y) / grid->scale_y;
    if (box_is_empty(video_box))
        return (struct box){0};
    return box_between(left, top, left + video_box.width / grid->scale_x,
                       top + video_box.height / grid->scale_y);
}

struct box grid_box_to_video(const struct grid *grid, struct box game_box)
{
    double left = grid->origin_x + game_box.x * grid->scale_x;
    double top = grid->origin_y + game_box.y * grid->scale_y;
    if (box_is_empty(game_box))
        return (struct box){0};
    return box_between(left, top, left + game_box.width * grid->scale_x,
                       top + game_box.height * grid->scale_y);
}
