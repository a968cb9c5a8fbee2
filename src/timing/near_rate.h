// A game that runs a little faster or slower than the recorder gains or loses a tick at even
// intervals. Each such slip is too faint to find alone, but together they form a lattice.
#pragma once

#include "timing/model.h"

// As a share of the frame rate: how far from it a rate still counts as near.
static const double NEAR_RATIO = 0.07;

// Sets the rate, the phase and the jitter of `model` from the lattice that the movement suits best.
// Returns false if there is none worth a try.
bool near_rate_find(const struct series *series, struct clock_model *model);
