// Measures how faithfully the video repeats the player's pixels.
#pragma once

#include "track/roi.h"

struct noise noise_of_level(float level, float scenery_level);

// Compares ROIs of the moving player. False if it hardly moves, or less often than
// `least_moves`.
bool noise_measure(const struct roi *rois, int count, int least_moves, struct noise *noise);
