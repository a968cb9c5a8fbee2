#include "export/project.h"

#include "base/asset.h"
#include "export/scale.h"
#include "export/template.h"
#include "movement/level.h"

#include <math.h>

static const double WINDOW_HEIGHT_PX = 540;
// In tiles. A taller figure would not fit the level's headroom.
static const double FIGURE_WIDTH = 0.75, LEAST_FIGURE_HEIGHT = 0.75, MOST_FIGURE_HEIGHT = 2;

static const struct {
    enum engine engine;
    const char *name, *template;
} FILES[] = {
    {ENGINE_LOVE, "main.lua", "love_main.template"},
    {ENGINE_GODOT4, "project.godot", "godot_project.template"},
    {ENGINE_GODOT4, "main.tscn", "godot_scene.template"},
    {ENGINE_GODOT4, "main.gd", "godot_main.template"},
};

bool project_has_engine(enum engine engine)
{
    return engine == ENGINE_LOVE || engine == ENGINE_GODOT4;
}

static void set_number(GHashTable *values, const struct scale *scale, char *name, double value)
{
    g_hash_table_insert(values, name, dialect_number(scale->dialect, value));
}

static GHashTable *values_for(const struct export_character *character, const struct scale *scale)
{
    struct level level = level_for(&character->character, character->tile_px, character->tick_rate);
    GString *rows = g_string_new(NULL);
    for (char **row = level.rows; *row; row++)
        g_string_append_printf(rows, "%s%s\"%s\",", rows->len ? "\n" : "",
                               scale->dialect->row_indent, *row);
    double tile = scale->tile_size;
    double height_tiles = character->height_px > 0 ? character->height_px / character->tile_px : 1;
    GHashTable *values = scale_new_values(scale);
    g_hash_table_insert(values, "level", g_string_free(rows, FALSE));
    g_hash_table_insert(values, "whole_rate", g_strdup_printf("%.0f", fmax(scale->rate, 1)));
    set_number(values, scale, "tile", tile);
    set_number(values, scale, "zoom", WINDOW_HEIGHT_PX / tile / g_strv_length(level.rows));
    set_number(values, scale, "width", FIGURE_WIDTH * tile);
    set_number(values, scale, "height",
               CLAMP(height_tiles, LEAST_FIGURE_HEIGHT, MOST_FIGURE_HEIGHT) * tile);
    set_number(values, scale, "start_x", (LEVEL_START_COLUMN + 0.5) * tile);
    set_number(values, scale, "start_y", level.floor_row * tile);
    g_strfreev(level.rows);
    return values;
}

GHashTable *project_files(const struct export_character *character, struct export_target target)
{
    struct scale scale = scale_of(target, character->tile_px);
    g_autoptr(GHashTable) values = values_for(character, &scale);
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(files, (char *)engine_info(target.engine)->controller_file_name,
                        controller_code(character, target));
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        if (FILES[i].engine == target.engine)
            g_hash_table_insert(files, (char *)FILES[i].name,
                                template_fill(asset_text(FILES[i].template), values));
    return files;
}
