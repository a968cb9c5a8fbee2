// A first box may prove, once it has been followed, to be a poor place to start from.
#pragma once

#include "base/track.h"
#include "motion/analysis.h"
#include "track/tracker.h"

// The camera takes what lies under the first box for the level. If the player was in the air there,
// and the view moves up and down, that may have been a backdrop. Then moves the request's seed to
// where the player stands, and returns true.
bool reseed_on_ground(const struct track *track, const struct analysis *analysis,
                      struct track_request *request);

// A box that is far wider than its sprite lends the player the colours of the backdrop, which under
// a locked camera goes along with it. Then narrows the request's box to the sprite, and returns
// true.
bool reseed_narrower(const struct track *track, struct track_request *request);
