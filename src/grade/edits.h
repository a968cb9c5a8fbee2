// Warns of a clip that is not one game at one speed.
#pragma once

#include "base/notes.h"
#include "motion/analysis.h"

// Returns whether it did. The jumps, the members and the arcs match one for one.
bool edits_note(const struct track *track, const struct analysis *analysis, struct notes *notes);
