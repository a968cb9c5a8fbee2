// A game can stand still in mid-air and then carry on: the pause button, a menu, a hit.
#pragma once

#include "timing/timeline.h"

// Takes the ticks of each such pause out of the timeline, and marks its frames.
void pauses_take_out(const struct series *series, struct timeline *timeline);
