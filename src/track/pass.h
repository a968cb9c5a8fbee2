// The pass through the video that follows the player.
#pragma once

#include "camera/walk.h"
#include "grid/tiles.h"
#include "track/tracker.h"

// Tracks both ways from the seed frame, and shows the pictures to `tiles`. Fills the track but for
// its ticks. Fails with STATUS_NOTHING if the box holds no sprite.
bool pass_track(const struct passes *passes, const struct track_request *request,
                struct tile_finder *tiles, struct track *track, struct failure *failure);
