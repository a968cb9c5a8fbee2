#include "support/stage.h"

#include <string.h>

enum { BEETLE_PATROL_PX = 8 };

int scatter(int seed, int limit)
{
    uint32_t mixed = (uint32_t)seed * 2654435761U;
    mixed = (mixed ^ (mixed >> 15)) * 2246822519U;
    return (int)((mixed >> 13) % (uint32_t)limit);
}

static int tile_index(int pixel)
{
    return (int)floor((double)pixel / GAME_TILE_PX);
}

static int count_rows(const char *const *level)
{
    int rows = 0;
    while (level[rows])
        rows++;
    return rows;
}

char game_tile_at(const struct game_options *options, int x, int y)
{
    int rows = count_rows(options->level);
    int columns = (int)strlen(options->level[0]);
    int row = MIN(rows + tile_index(y - options->height), rows - 1);
    if (row < 0)
        return ' ';
    return options->level[row][(tile_index(x) % columns + columns) % columns];
}

bool stage_is_solid(const struct game_options *options, int x, int y)
{
    return strchr("#=XS", game_tile_at(options, x, y));
}

struct point stage_home(const struct game_options *options, int x, int y)
{
    return (struct point){x - wrap(x, GAME_TILE_PX) + GAME_TILE_PX / 2,
                          y + wrap(options->height - 1 - y, GAME_TILE_PX)};
}

struct point stage_lift(struct point home, int clock)
{
    return (struct point){home.x, home.y - zigzag(clock / 2, LIFT_TRAVEL_PX)};
}

struct point stage_beetle(struct point home, int clock)
{
    return (struct point){home.x + zigzag(clock / 4, BEETLE_PATROL_PX), home.y};
}

uint64_t stage_column_bit(struct point home)
{
    return (uint64_t)1 << wrap(tile_index(home.x), 64);
}
