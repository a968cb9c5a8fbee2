// Which flights met something overhead.
#pragma once

#include "events/arcs.h"

// Sets each arc's `roofed`, and the ending of those that were stopped.
void ceilings_find(const struct trace *trace, struct arcs arcs);
