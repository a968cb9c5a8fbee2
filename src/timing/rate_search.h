// A game and a recorder on different clocks leave a pattern of repeated or missing ticks.
#pragma once

#include "timing/model.h"

// The first known candidates: locked clocks with few slips and with many, and a wall clock.
enum { STRICT, SLIPPING, WALL };

// Looks for the ticking clock that adds most to the known candidates, of which `choices` gives each
// frame's. Returns false if none adds anything.
bool rate_search(const struct series *series, const struct clock_candidate *known, int known_count,
                 const int *choices, struct clock_model *found);

// The likeliest ticking clock at this very rate.
struct clock_model rate_assume(const struct series *series, struct noise noise, double rate);
