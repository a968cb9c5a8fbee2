// Some things about a recording show only once it has been followed: that its camera zooms, or that
// its art moves in finer steps than it is drawn in.
#pragma once

#include "base/track.h"
#include "camera/zoom_log.h"
#include "grid/game_frames.h"
#include "motion/analysis.h"
#include "track/tracker.h"

// Whether it changed the way in which the frames are read, so that they must be measured again.
bool refocus(struct game_frames *frames, const struct zoom_log *zoom_log,
             const struct track *track);

// The camera takes what lies under the first box for the level. If the player was in the air there,
// and the view moves up and down, that may have been a backdrop. Then moves the request's seed to
// where the player stands, and returns true.
bool reseed_on_ground(const struct track *track, const struct analysis *analysis,
                      struct track_request *request);

// A box that is far wider than its sprite lends the player the colours of the backdrop, which under
// a locked camera goes along with it. Then narrows the request's box to the sprite, and returns
// true.
bool reseed_narrower(const struct track *track, struct track_request *request);
