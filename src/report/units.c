#include "report/units.h"

#include <glib.h>
#include <math.h>
#include <string.h>

const char *const length_unit_names[LENGTH_UNIT_COUNT] = {NULL, "tiles", "px", "heights", "metres"};

struct source_unit {
    const char *symbol;
    double metres; // or 0
};

// A name that is not known may come from a damaged report, and is not shown.
static struct source_unit source_unit_of(struct yardsticks yardsticks)
{
    static const struct source_unit KNOWN[] = {{"px", 0},     {"m", 1},       {"cm", 0.01},
                                               {"mm", 0.001}, {"ft", 0.3048}, {"in", 0.0254}};
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++)
        if (!yardsticks.source_unit || g_str_equal(yardsticks.source_unit, KNOWN[i].symbol))
            return KNOWN[i];
    return (struct source_unit){"units", 0};
}

static double px_in(enum length_unit unit, struct yardsticks yardsticks)
{
    switch (unit) {
    case LENGTH_TILES:
        return yardsticks.tile_px;
    case LENGTH_PX:
        return yardsticks.source_unit_px > 0 ? yardsticks.source_unit_px : 1;
    case LENGTH_HEIGHTS:
        return yardsticks.player_height_px;
    case LENGTH_METRES:
        if (source_unit_of(yardsticks).metres > 0)
            return yardsticks.source_unit_px / source_unit_of(yardsticks).metres;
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
                          unit == LENGTH_METRES ? "m"
                          : unit == LENGTH_PX   ? source_unit_of(yardsticks).symbol
                                                : length_unit_names[unit]};
}

bool ruler_is_metres(struct ruler ruler)
{
    return g_str_equal(ruler.symbol, "m");
}

const char *ruler_caption(struct ruler ruler)
{
    return ruler.unit == LENGTH_HEIGHTS ? "× the player's" : ruler.symbol;
}

int ruler_decimals(struct ruler ruler)
{
    return ruler.unit == LENGTH_PX ? (int)CLAMP(1 + round(log10(ruler.px)), 0, MOST_DECIMALS) : 2;
}

struct numeral ruler_number(struct ruler ruler, double px)
{
    return numeral(px / ruler.px, ruler_decimals(ruler));
}

struct numeral ruler_length(struct ruler ruler, double px)
{
    struct numeral length = ruler_number(ruler, px);
    bool singular = g_str_equal(length.text, "1") && g_str_has_suffix(ruler.symbol, "s");
    g_strlcat(length.text, " ", sizeof length.text);
    g_strlcat(length.text, ruler.symbol, sizeof length.text);
    if (singular)
        length.text[strlen(length.text) - 1] = '\0';
    return length;
}

static gboolean restate_length(const GMatchInfo *match, GString *text, void *ruler)
{
    g_autofree char *length = g_match_info_fetch(match, 0);
    g_string_append(text, ruler_length(*(struct ruler *)ruler, g_ascii_strtod(length, NULL)).text);
    return FALSE;
}

char *ruler_restate(struct ruler ruler, const char *message)
{
    g_autoptr(GRegex) length = g_regex_new("\\d+(\\.\\d+)? px\\b", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(length, message, -1, 0, 0, restate_length, &ruler, NULL);
}
