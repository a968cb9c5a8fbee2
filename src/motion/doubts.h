// Says where the jumps and the rules may be wrong, and what to record to settle it.
#pragma once

#include "motion/analysis.h"
#include "motion/families.h"

// There is one arc for each of the analysis's jumps.
void doubts_note(const struct analysis *analysis, const struct families *families, struct arcs arcs,
                 struct notes *notes);
