// The scrolling in the marked frames, where the marks tell which layer the player stands on.
#pragma once

#include "measure.h"

// The measurement has a track without a player, which holds the marked frames but for any past the
// end. This reads those frames again, and sets the track's camera. The marks are in
// game pixels.
bool scrolling_follow(const GArray *marks, struct measurement *measurement,
                      struct failure *failure);
