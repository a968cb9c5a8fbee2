#include "export/project.h"

#include "base/asset.h"
#include "movement/level.h"

#include <math.h>
#include <string.h>

static const double WINDOW_HEIGHT_PX = 648;
// In tiles. A taller figure would not fit the level's headroom.
static const double FIGURE_WIDTH = 0.75, LEAST_FIGURE_HEIGHT = 0.75, MOST_FIGURE_HEIGHT = 2;
// A slider's ends, against the measured value. One that starts at 0 is a time or a share.
static const double SLIDER_LEAST = 0.25, SLIDER_MOST = 2, SLIDER_MOST_FROM_ZERO = 0.5;

static const struct {
    enum engine engine;
    const char *name, *template;
} FILES[] = {
    {ENGINE_LOVE, "main.lua", "love_main.template"},
    {ENGINE_LOVE, "panel.lua", "love_panel.template"},
    {ENGINE_GODOT4, "project.godot", "godot_project.template"},
    {ENGINE_GODOT4, "main.tscn", "godot_scene.template"},
    {ENGINE_GODOT4, "main.gd", "godot_main.template"},
    {ENGINE_GODOT4, "panel.gd", "godot_panel.template"},
};

bool project_has_engine(enum engine engine)
{
    return engine == ENGINE_LOVE || engine == ENGINE_GODOT4;
}

static void write_level(struct script *script, const struct export_character *character)
{
    struct level level = level_for(&character->character, character->tile_px, character->tick_rate);
    GString *rows = g_string_new(NULL);
    for (char **row = level.rows; *row; row++)
        g_string_append_printf(rows, "%s%s\"%s\",", rows->len ? "\n" : "",
                               script->dialect->row_indent, *row);
    double tile = script->tile_size;
    double height_tiles = character->height_px > 0 ? character->height_px / character->tile_px : 1;
    template_take(script->values, "level", g_string_free(rows, FALSE));
    template_take(script->values, "floor_row", g_strdup_printf("%d", level.floor_row));
    template_take(script->values, "whole_rate", g_strdup_printf("%.0f", fmax(script->rate, 1)));
    script_set_number(script, "zoom", WINDOW_HEIGHT_PX / tile / g_strv_length(level.rows));
    script_set_number(script, "width", FIGURE_WIDTH * tile);
    script_set_number(script, "height",
                      CLAMP(height_tiles, LEAST_FIGURE_HEIGHT, MOST_FIGURE_HEIGHT) * tile);
    script_set_number(script, "start_column", LEVEL_START_COLUMN + 0.5);
    g_strfreev(level.rows);
}

// A full jump at top speed, as a distance and a height in tiles after each of the game's ticks.
static void write_arc(struct script *script, const struct export_character *source)
{
    struct character walker = source->character;
    walker.steering.top_speed.value =
        character_top_speed(&walker, source->tile_px, source->tick_rate);
    walker.steering.run_speed.value = 0;
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(struct character_state));
    character_clearance(&walker, true, path);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < path->len; i++) {
        const struct character_state *state = &g_array_index(path, struct character_state, i);
        const double place[] = {state->x_px / source->tile_px, state->height_px / source->tile_px};
        g_array_append_vals(numbers, place, G_N_ELEMENTS(place));
    }
    template_take(script->values, "arc",
                  dialect_rows(script->dialect, (const void *)numbers->data, (int)numbers->len));
}

// For every setting but the first, which is the tile size that the level is built of.
static void write_sliders(struct script *script)
{
    g_auto(GStrv) names = g_strsplit(g_hash_table_lookup(script->values, "settings"), " ", -1);
    for (char **name = names + 1; *name; name++) {
        g_autofree char *key = g_strconcat(*name, ".value", NULL);
        double value = g_ascii_strtod(g_hash_table_lookup(script->values, key), NULL);
        double most = value == 0 ? SLIDER_MOST_FROM_ZERO : value * SLIDER_MOST;
        if (value <= 1 && (strstr(*name, "release") ||
                           strstr(*name, "Release"))) // letting go must never speed a rise up
            most = fmin(most, 1);
        double least = value * SLIDER_LEAST;
        template_add_word(script->values, "sliders", *name);
        script_take_field(script, *name, "least",
                          dialect_number(script->dialect, fmin(least, most)));
        script_take_field(script, *name, "most",
                          dialect_number(script->dialect, fmax(least, most)));
    }
}

GHashTable *project_files(const struct export_character *character, struct export_target target)
{
    struct script script = controller_script(character, target);
    write_level(&script, character);
    write_arc(&script, character);
    write_sliders(&script);
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        if (FILES[i].engine == target.engine)
            g_hash_table_insert(files, (char *)FILES[i].name,
                                template_fill(asset_text(FILES[i].template), script.values));
    g_hash_table_insert(files, (char *)engine_info(target.engine)->controller_file_name,
                        script_finish(&script));
    return files;
}
