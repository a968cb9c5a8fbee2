// Why each flight began, from how the player came there, what was around it and where it had stood.
#pragma once

#include "events/arcs.h"

// Sets each arc's cause, and the ending of one that another follows at once.
void causes_judge(const struct trace *trace, const struct habits *habits, struct arcs arcs);
