// Special moves, with their figures.
#pragma once

#include "events/events.h"
#include "motion/families.h"
#include "motion/move.h"

// In order of time, as struct move.
GArray *moves_list(const struct families *families, const struct events *events);
