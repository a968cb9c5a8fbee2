// The rate at which the player moves on, in a recording that has more pictures than that. A game
// that waits a whole number of milliseconds between updates may have any rate.
#pragma once

#include "timing/series.h"

// The pictures show the same beat for that rate as for the frame rate less it. This is the lower of
// the two, or 0 if no picture is repeated while the player moves.
double beat_rate(const struct series *series);
