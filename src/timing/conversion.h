// A video may have been converted twice, as from 60 to 25 fps by the recorder and on to 30 by an
// editor. The pattern of repeats then gives only the rate in between.
#pragma once

#include "timing/timeline.h"

// As timeline_of, but looks for the game's clock again in the pictures that are not repeats.
struct timeline conversion_timeline(const struct series *series, double given_rate);
