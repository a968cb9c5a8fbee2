// A track with the camera and the tiles but no player, for marks to fill in.
#pragma once

#include "measure.h"

// The marks are in game pixels, and lie from frame `first` to `last`, which may be past the end.
// Reads the measurement's video, and sets its track and its tiles.
bool scrolling_track(const GArray *marks, int first, int last, double tile_px,
                     const struct progress *progress, struct measurement *measurement,
                     struct failure *failure);
