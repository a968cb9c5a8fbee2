// How badly a count of ticks for each frame suits the way that the player moved.
#pragma once

#include "timing/steps.h"

struct step_series {
    int count;
    const struct step *steps;
    const double *times_s; // with rounding and jitter taken out, where frames keep a beat
};

// Gives each frame a cost from 0, when its ticks explain it, to 1. Returns their sum.
double cost_of_ticks(const struct step_series *series, const int *passed, float *costs);
