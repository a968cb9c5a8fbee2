// Tells the user why no jump was measured, or why the sprite may be the wrong one.
#pragma once

#include "detect/detect.h"
#include "motion/analysis.h"

// Each fails with STATUS_NOTHING. The first is for a sprite that the user pointed out.
bool fail_for_lack_of_jumps(const struct track *track, const struct analysis *analysis,
                            struct failure *failure);
// `track` is that of the first candidate, if there is one.
bool fail_for_lack_of_player(const struct choice *choice, const struct track *track,
                             const struct grid *grid, struct failure *failure);

// Adds nothing if the choice is sure.
void warn_of_choice(const struct choice *choice, const struct grid *grid, struct notes *notes);
