#include "movement/level.h"

#include <math.h>

enum { MOST_LEDGE_TILES = 24, MOST_GAP_TILES = 40, HEADROOM_TILES = 4 };

static void add_columns(GArray *heights, int count, int height)
{
    for (int i = 0; i < count; i++)
        g_array_append_val(heights, height);
}

struct level level_for(const struct character *character, double tile_px, double tick_rate)
{
    struct character playable = *character;
    playable.steering.top_speed.value = character_top_speed(character, tile_px, tick_rate);
    struct clearance running = character_clearance(&playable, true, NULL);
    double ledge_px = fmin(running.ledge_px, character_clearance(&playable, false, NULL).ledge_px);
    int ledge = (int)CLAMP(floor(ledge_px / tile_px), 1, MOST_LEDGE_TILES);
    int gap = (int)CLAMP(floor(running.gap_px / tile_px), 1, MOST_GAP_TILES);
    // The gap has a floor, from which a jump leads out again.
    int ground = 1 + MIN(ledge, 2);
    int rows = ground + 2 * ledge + HEADROOM_TILES;
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(int));
    add_columns(heights, 1, rows);
    add_columns(heights, 2 * gap + 6, ground);
    add_columns(heights, 3, ground + (ledge + 1) / 2);
    add_columns(heights, 3, ground);
    add_columns(heights, 3, ground + ledge);
    add_columns(heights, 2 * gap + 2, ground);
    add_columns(heights, gap, 1);
    add_columns(heights, gap + 3, ground);
    add_columns(heights, 1, rows);
    struct level level = {g_new0(char *, rows + 1), rows - ground};
    for (int row = 0; row < rows; row++) {
        level.rows[row] = g_strnfill(heights->len, ' ');
        for (guint column = 0; column < heights->len; column++)
            if (g_array_index(heights, int, column) >= rows - row)
                level.rows[row][column] = '#';
    }
    return level;
}
