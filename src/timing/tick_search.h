// Locked and ticking clocks: how many whole ticks passed in each frame.
#pragma once

#include "timing/model.h"

// Finds the likeliest timing of each frame, and returns the sum of their costs.
double tick_search(const struct series *series, const struct clock_model *model,
                   struct timing *timings);

// Gives a steady clock the phase that its first jumps show, so that they too are counted by it.
void tick_search_learn_phase(const struct series *series, struct clock_model *model);

// Lowers a clock's noise for as long as that lowers the cost.
void tick_search_lower_noise(const struct series *series, struct clock_model *model);
