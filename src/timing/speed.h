// Where pictures come at another rate, either the video plays at another speed and each is still
// one tick, or the game is drawn less often and strides further in each.
#pragma once

#include "timing/clocks.h"

// Whether the frames at `rate` are in slow motion or fast-forward.
bool speed_is_changed(const struct clocks *clocks, double rate, double usual_rate);

// Of the speeds that a clip plays at, the one nearest to a tick for each frame is the true one.
double speed_true_rate(const struct clocks *clocks);
