// Why each flight began and ended, from what was around the player and where it had stood.
#pragma once

#include "motion/arcs.h"

// Sets each arc's cause and ending, and what follows from them.
void events_judge(const struct trace *trace, struct arcs arcs);

// Whether it is a jump from still ground that nothing broke into: the kind that a rule is sought
// in.
bool arc_is_plain(const struct trace *trace, const struct arc *arc);
