// A slight, smooth enlargement leaves no grid to measure by. It does leave edges that skew forwards
// and backwards in a steady beat, as the game's pixels drift against the video's.
#pragma once

#include "image/picture.h"

// The enlargement along each axis, below 2; 1 when none shows.
void stretch_find(const struct picture *picture, struct box region, double stretch[AXIS_COUNT]);
