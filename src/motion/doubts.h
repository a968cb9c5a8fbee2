// What the jumps leave open about the rule and the figures.
#pragma once

#include "motion/analysis.h"
#include "motion/families.h"

// Whether the first rule rests on so many jumps, and follows them so closely, that a flaw elsewhere
// in the track cannot change it.
bool doubts_are_settled(const struct analysis *analysis, const struct trace *trace);

// The jumps, the members and the arcs match one for one.
void doubts_note(const struct analysis *analysis, const struct families *families, struct arcs arcs,
                 struct notes *notes);
