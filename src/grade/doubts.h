// The warnings and remarks that the jumps and their rule call for.
#pragma once

#include "base/notes.h"
#include "motion/analysis.h"

#define RECORD_AGAIN                                                                               \
    "Record three full jumps on the spot on level ground, then three shorter ones, at the game's " \
    "own rate and without lossy compression."

void doubts_note(const struct track *track, const struct analysis *analysis, struct notes *notes);
