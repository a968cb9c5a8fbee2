// A track with the camera and the tiles but no player, for marks to fill in.
#pragma once

#include "measure.h"

// Runs from the first of the marks to the last. They are in game pixels, and there is at least one.
// Reads the measurement's video, and sets its track and its tiles.
bool scrolling_track(const GArray *marks, double tile_px, const struct progress *progress,
                     struct measurement *measurement, struct failure *failure);
