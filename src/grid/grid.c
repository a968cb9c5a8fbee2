#include "grid/grid.h"

#include <math.h>

static double complex middle_of(const struct grid *grid)
{
    return (grid->width - 1) / 2.0 + I * ((grid->height - 1) / 2.0);
}

double complex grid_point_to_game(const struct grid *grid, int frame, double complex video_point)
{
    double complex point =
        grid_to_game_x(grid, creal(video_point)) + I * grid_to_game_y(grid, cimag(video_point));
    return grid->lens ? middle_of(grid) + lens_unbend(grid->lens, frame, point - middle_of(grid))
                      : point;
}

double complex grid_point_to_video(const struct grid *grid, int frame, double complex game_point)
{
    if (grid->lens)
        game_point = middle_of(grid) + lens_bend(grid->lens, frame, game_point - middle_of(grid));
    return grid_to_video_x(grid, creal(game_point)) + I * grid_to_video_y(grid, cimag(game_point));
}

typedef double complex mapping(const struct grid *grid, int frame, double complex point);

static struct box map_box(mapping *map, const struct grid *grid, int frame, struct box box)
{
    if (box_is_empty(box))
        return (struct box){0};
    const double complex half = 0.5 + 0.5 * I;
    double complex corner = box.x + I * box.y - half;
    double complex first = map(grid, frame, corner) + half;
    double complex last = map(grid, frame, corner + box.width + I * box.height) + half;
    int x = (int)lround(creal(first));
    int y = (int)lround(cimag(first));
    return (struct box){x, y, MAX((int)lround(creal(last)) - x, 1),
                        MAX((int)lround(cimag(last)) - y, 1)};
}

struct box grid_box_to_game(const struct grid *grid, int frame, struct box video_box)
{
    return map_box(grid_point_to_game, grid, frame, video_box);
}

struct box grid_box_to_video(const struct grid *grid, int frame, struct box game_box)
{
    return map_box(grid_point_to_video, grid, frame, game_box);
}
