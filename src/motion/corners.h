// Gravity only ever bends a trace downward, so wherever it bends upward something pushed the
// player: a takeoff or a landing.
#pragma once

#include "motion/trace.h"

// How far below a concave curve noise alone may put a point.
double corners_tolerance_px(const struct trace *trace);

// The points (as int) that split the connected points from `first` to `last` into concave pieces,
// in order, both ends included.
GArray *corners_find(const struct trace *trace, int first, int last);
