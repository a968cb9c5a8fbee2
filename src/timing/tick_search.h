// How many ticks passed in each frame, by a given clock.
#pragma once

#include "timing/timeline.h"

// Returns the cost of the likeliest count. `moments` takes it, or is NULL.
double tick_search(const struct series *series, const struct clock_model *model,
                   struct moment *moments);
