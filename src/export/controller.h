// A whole character as source code for a game engine: running, every jump, and the special moves.
#pragma once

#include "export/script.h"
#include "movement/character.h"

struct export_character {
    const char *source;                   // the recording's name, in any bytes
    double tick_rate, tile_px, height_px; // the last is the player's, or 0
    const struct model *models;
    struct character character; // it has a jump
    const struct move *moves;
    int move_count;
    char *const *warnings;     // ends with NULL
    const struct grade *grade; // or NULL
    bool tile_assumed;
    int doubles_seen; // with or without a rule
};

// As export_check, for each of its jumps.
bool controller_check(const struct export_character *character, struct export_target target,
                      struct failure *failure);

// For a project, whose other files share its values.
struct script controller_script(const struct export_character *source, struct export_target target);

// Free with g_free.
char *controller_code(const struct export_character *character, struct export_target target);
