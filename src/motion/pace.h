// Slow motion and fast-forward: the same jump as another, but by another clock.
#pragma once

#include "events/arcs.h"

// How many times as fast as `usual` the arc is played; 0 if it is another jump, or is played at
// about the same speed.
double pace_of_arc(const struct trace *trace, const struct arc *usual, const struct arc *arc);
