// Where every picture is held for several frames, unlike in the rest of the clip, either the video
// is in slow motion and each is still one step, or the game is drawn less often and strides
// further.
#pragma once

#include "timing/series.h"

// Gives each stretch in slow motion the times that it would have at the usual speed.
void slow_motion_take_out(struct series *series);
