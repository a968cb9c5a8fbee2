// A quick look at where two whole pictures differ.
#pragma once

#include "image/picture.h"

#include <glib.h>

// Pictures are compared at one pixel in a square of this side, and a box may reach as far beyond
// what differs.
enum { DIFFERENCE_SPOT_PX = 4 };

// Of struct box, the largest first.
GArray *differences_find(const struct picture *before, const struct picture *after);
