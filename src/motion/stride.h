// Whether the game updates with the pictures, or takes several steps between two of them.
#pragma once

#include "motion/families.h"

// The families at the stride that suits the jumps.
struct families *stride_find_families(const struct trace *trace, struct arcs arcs);
