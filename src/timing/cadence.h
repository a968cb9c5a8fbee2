// A game and a recorder on different clocks leave a regular pattern of repeated or missing ticks.
#pragma once

#include "timing/cost.h"

// Finds the pattern at this rate that suits the steps best, and fills in how many ticks passed in
// each frame. Returns what is left unexplained, as `cadence_cost` counts it.
double cadence_follow(const struct step_series *series, double tick_rate, int *passed);

// About how many frames do not move as far as their ticks say.
double cadence_cost(const struct step_series *series, const int *passed);

// Whether the first cost is so much lower than the second that chance cannot be the reason.
bool cadence_is_clearly_better(double first, double second);

// The game's rate, when one explains the steps clearly better than `passed` does; otherwise 0.
double cadence_find_rate(const struct step_series *series, double fps, const int *passed);
