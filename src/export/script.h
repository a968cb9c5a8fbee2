// Engine code in the making: its first comment, its settings, and the values for its template.
//
// A setting is a number for the user to tune, in tiles and seconds. The template gets the list
// `settings`, and for each its `.value`, its `.remark`, and the `.group` that it starts, if any.
#pragma once

#include "export/dialect.h"
#include "export/template.h"

struct script {
    const struct dialect *dialect;
    double rate, tile_size;    // the engine's
    double tile_px, tick_rate; // the game's
    GString *heading;
    GHashTable *values;
    const char *next_group; // for the next setting to start, or NULL
};

double script_rate(struct export_target target);
double script_tile_size(struct export_target target, double tile_px);

// `subject` is "jump" or "character". The first setting is the tile size.
struct script script_new(struct export_target target, double tile_px, double tick_rate,
                         const char *subject);

// Adds a paragraph to the first comment. The words may be a user's.
G_GNUC_PRINTF(2, 3) void script_say(struct script *script, const char *format, ...);
void script_say_if_tile_assumed(struct script *script, bool assumed);
void script_say_if_double_left_out(struct script *script, int times_seen);

// Names are given in snake_case.
void script_add_setting(struct script *script, const char *name, double value, const char *remark);
// How the code reads that setting. Free with g_free.
char *script_setting(const struct script *script, const char *name);
// Values for the template alone. The first is `word.field`, and takes the text.
void script_take_field(struct script *script, const char *word, const char *field, char *text);
void script_set_number(struct script *script, const char *name, double value);

// From the game's pixels a tick.
static inline double script_tiles_s(const struct script *script, double px_tick)
{
    return px_tick / script->tile_px * script->tick_rate;
}

// Frees the script, and returns its code. Free that with g_free.
char *script_finish(struct script *script);
