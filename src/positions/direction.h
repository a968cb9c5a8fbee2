// Which way is up, from how the player moves.
#pragma once

#include "positions/path.h"

// From -1, when y plainly grows downwards, to 1. Moves of less than `least` do not count.
double direction_upwardness(struct height_path path, double least);
