// The passes through the video. Each reads frames, follows the camera, and feeds the stages.
#pragma once

#include "base/debug_log.h"
#include "camera/zoom_log.h"
#include "detect/detect.h"
#include "grid/tiles.h"
#include "track/tracker.h"

struct passes {
    struct game_frames *game_frames;
    const struct progress *progress;
    struct notes *notes;
    struct debug_log *debug;
    struct zoom_log *zoom_log; // or NULL
};

// Looks no further than the frames from `first_frame` to `last_frame`, which may be INT_MAX.
bool pass_detect(const struct passes *passes, const struct detect_options *options, int first_frame,
                 int last_frame, struct choice *choice, struct failure *failure);

// Tracks both ways from the seed frame, and shows the pictures to `tiles`, if any. Fills the track
// but for its ticks. Fails with STATUS_NOTHING if the box holds no sprite.
bool pass_track(const struct passes *passes, const struct track_request *request,
                struct tile_finder *tiles, struct track *track, struct failure *failure);
