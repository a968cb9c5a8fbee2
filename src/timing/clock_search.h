// The clock that explains the movement best.
#pragma once

#include "timing/timeline.h"

// `given_rate` is the user's, or 0 to find it.
struct timeline clock_search(const struct series *series, double given_rate);
