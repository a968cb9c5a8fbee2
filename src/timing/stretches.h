// A clip may change its clock: the machine gets busy, or an editor slows a part down.
#pragma once

#include "timing/model.h"

enum { MOST_CANDIDATES = 8 };

// Chooses a candidate for each of `count` frames, and returns the cost of that,
// priors included. `choices` may be NULL.
double stretches_choose(const struct clock_candidate *candidates, int candidate_count, int count,
                        int *choices);
