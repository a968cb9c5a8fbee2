// How many ticks passed in each frame, by a given clock.
#pragma once

#include "timing/timeline.h"

// Returns the cost of the likeliest count, or INFINITY once that has passed `most_cost`. `moments`
// takes the count, or is NULL.
double tick_search(const struct series *series, const struct clock_model *model, double most_cost,
                   struct moment *moments);
