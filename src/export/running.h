// The settings of a script's sideways movement.
//
// Each phase that the clip showed gets one. The template gets `start`, `stop` and `turn`: how fast
// the speed changes, in tiles a second squared, as expressions of `grounded`, `gap` and `kicked`.
#pragma once

#include "export/script.h"
#include "movement/character.h"

// `kick` is NULL for a character without a wall jump.
void running_write(struct script *script, const struct character *character,
                   const struct kick *kick);
