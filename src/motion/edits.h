// Warns of a clip that is not one game at one speed.
#pragma once

#include "motion/analysis.h"
#include "motion/families.h"

// Returns whether it did. The jumps, the members and the arcs match one for one.
bool edits_note(const struct analysis *analysis, const struct families *families, struct arcs arcs,
                struct notes *notes);
