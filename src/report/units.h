// The unit in which lengths are shown to people.
#pragma once

#include "report/numeral.h"

#include <stdbool.h>

enum length_unit {
    LENGTH_AUTOMATIC, // tiles where their size is known, and otherwise pixels
    LENGTH_TILES,
    LENGTH_PX,      // or the unit of a table of positions
    LENGTH_HEIGHTS, // the player's own, standing
    LENGTH_METRES,
    LENGTH_UNIT_COUNT,
};

// As --unit takes them. The first is NULL.
extern const char *const length_unit_names[LENGTH_UNIT_COUNT];

static const double STANDARD_GRAVITY_M_S2 = 9.80665;

// What the units come to in one game. An unknown length is 0.
struct yardsticks {
    double tile_px;
    bool tile_assumed;
    double player_height_px, player_height_m;
    // The unit of a table of positions. Both are zero for a video, whose unit is the pixel.
    double source_unit_px;
    const char *source_unit;
};

struct ruler {
    enum length_unit unit; // never LENGTH_AUTOMATIC
    double px;             // in one of it
    const char *symbol;    // such as "tiles", "px" or "m"
};

bool unit_is_known(enum length_unit unit, struct yardsticks yardsticks);
// A unit that is not known counts as LENGTH_AUTOMATIC.
struct ruler ruler_of(enum length_unit unit, struct yardsticks yardsticks);

// The unit that the lengths came in: pixels, or that of a table of positions.
static inline struct ruler source_ruler(struct yardsticks yardsticks)
{
    return ruler_of(LENGTH_PX, yardsticks);
}

bool ruler_is_metres(struct ruler ruler);
// What goes in the brackets of "Height (tiles)".
const char *ruler_caption(struct ruler ruler);
// As many as show a tenth of a pixel, or a hundredth of a tile.
int ruler_decimals(struct ruler ruler);

// "3.56"
struct numeral ruler_number(struct ruler ruler, double px);
// "3.56 tiles"
struct numeral ruler_length(struct ruler ruler, double px);
// A stage's message, with each length such as "2.5 px" in the ruler's unit. Free with g_free.
char *ruler_restate(struct ruler ruler, const char *message);
