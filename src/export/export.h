// A jump rule as source code for a game engine.
#pragma once

#include "base/failure.h"
#include "grade/grade.h"
#include "report/units.h"

enum engine {
    ENGINE_C,
    ENGINE_LOVE,
    ENGINE_GODOT4,
    ENGINE_GODOT3,
    ENGINE_UNITY,
    ENGINE_GAMEMAKER,
    ENGINE_PHASER,
    ENGINE_PYGAME,
    ENGINE_COUNT,
};

static const char TILE_ASSUMED_WORDS[] =
    "the size of the recording's tiles was only assumed. If it is wrong, so is every figure in "
    "tiles, and the jump at any other size of tile. Give --tile when you measure.";

struct engine_info {
    const char *name;  // as --engine takes it
    const char *title; // as people write it
    const char *file_name, *controller_file_name;
    double default_rate; // physics steps per second
};

const struct engine_info *engine_info(enum engine engine);

// The jump to hand over, in the game's own pixels and ticks.
struct export_jump {
    const char *source; // the recording's name, in any bytes; NULL for a jump that was designed
    double tick_rate, tile_px;
    struct rule rule;
    bool tile_assumed;
    bool has_double;
    int doubles_seen; // with or without a rule
    struct rule double_rule;
    const struct grade *grade; // or NULL
};

// The first model that is not a double jump, or 0 when there is none.
int export_default_model(const struct model *models, int count);

// Model `index`, with the double jump among `models` if there is one.
struct export_jump export_jump_of(const char *source, const struct model *models, int count,
                                  int index, double tick_rate, double tile_px);

// Zero in a number asks for the default.
struct export_target {
    enum engine engine;
    double tile_size; // one tile in the engine's units: the game's pixels, or 1 in Unity
    double rate;      // physics steps per second
    const char *unit; // of the lengths, where they are not the engine's usual ones
};

// Unless the target has a tile of its own, code for a table of positions keeps that table's unit.
struct export_target export_target_for(struct export_target target, struct yardsticks yardsticks);

// Fails when the jump never lands, or the target's steps are too long or too short to follow the
// jump.
bool export_check(const struct export_jump *jump, struct export_target target,
                  struct failure *failure);

// The target's tile size is one number in it, and changes nothing else. Free with g_free.
char *export_code(const struct export_jump *jump, struct export_target target);
