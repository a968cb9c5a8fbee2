// A slight, smooth enlargement leaves no grid to measure by. It does leave edges that skew forwards
// and backwards in a steady beat, as the game's pixels drift against the video's.
#pragma once

#include "image/picture.h"

// The enlargement along one axis, below 2; 1 when none shows.
double stretch_find(const struct picture *picture, struct box region, enum axis axis);
