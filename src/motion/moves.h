// Special moves, with their figures.
#pragma once

#include "motion/detours.h"
#include "motion/families.h"
#include "motion/move.h"

// In order of time, as struct move. The members and the arcs match one for one.
GArray *moves_list(const struct families *families, struct arcs arcs, const GArray *detours);
