#include "report/units.h"

#include <glib.h>

const char *const length_unit_names[LENGTH_UNIT_COUNT] = {NULL, "tiles", "px", "heights", "metres"};

static double px_in(enum length_unit unit, struct yardsticks yardsticks)
{
    switch (unit) {
    case LENGTH_TILES:
        return yardsticks.tile_px;
    case LENGTH_PX:
        return 1;
    case LENGTH_HEIGHTS:
        return yardsticks.player_height_px;
    case LENGTH_METRES:
        return yardsticks.player_height_m > 0
                   ? yardsticks.player_height_px / yardsticks.player_height_m
                   : 0;
    default:
        return 0;
    }
}

bool unit_is_known(enum length_unit unit, struct yardsticks yardsticks)
{
    return px_in(unit, yardsticks) > 0;
}

struct ruler ruler_of(enum length_unit unit, struct yardsticks yardsticks)
{
    if (!unit_is_known(unit, yardsticks))
        unit = yardsticks.tile_px > 0 && !yardsticks.tile_assumed ? LENGTH_TILES : LENGTH_PX;
    return (struct ruler){unit, px_in(unit, yardsticks),
                          unit == LENGTH_METRES ? "m" : length_unit_names[unit]};
}

struct numeral ruler_number(struct ruler ruler, double px)
{
    return numeral(px / ruler.px, ruler.unit == LENGTH_PX ? 1 : 2);
}

struct numeral ruler_length(struct ruler ruler, double px)
{
    struct numeral length = ruler_number(ruler, px);
    const char *symbol = ruler.symbol;
    if (g_str_equal(length.text, "1") && ruler.unit == LENGTH_TILES)
        symbol = "tile";
    else if (g_str_equal(length.text, "1") && ruler.unit == LENGTH_HEIGHTS)
        symbol = "height";
    g_strlcat(length.text, " ", sizeof length.text);
    g_strlcat(length.text, symbol, sizeof length.text);
    return length;
}
