// What `export` and `design` share: the options that choose an engine, and writing its code.
#pragma once

#include "cli/options.h"
#include "export/export.h"

// Starts zeroed, but for the guard.
struct engine_options {
    bool has_engine;
    struct export_target target;
    const char *output; // NULL for standard output
    const struct guard *guard;
};

#define ENGINE_NAMES "c, love, godot4, godot3, unity, gamemaker, phaser or pygame"
#define ENGINE_HELP "c, love, godot4, godot3, unity, gamemaker,\nphaser or pygame"

option_reader option_engine;    // struct engine_options
option_reader option_tile_size; // double

bool engine_options_write(const struct engine_options *options, const struct export_jump *jump,
                          struct failure *failure);
// Writes code that is ready to where the options say.
bool engine_options_put(const struct engine_options *options, const char *code,
                        struct failure *failure);
