// Some things about a recording show only once it has been followed: that its camera zooms, or that
// its art moves in finer steps than it is drawn in.
#pragma once

#include "base/track.h"
#include "camera/zoom_log.h"
#include "grid/game_frames.h"

// Whether it changed the way in which the frames are read, so that they must be measured again.
bool refocus(struct game_frames *frames, const struct zoom_log *zoom_log,
             const struct track *track);
