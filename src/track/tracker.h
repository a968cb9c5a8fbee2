// Follows the player from one box, both ways through a film.
#pragma once

#include "base/progress.h"
#include "base/track.h"
#include "grid/game_frames.h"
#include "grid/tiles.h"

// The user says that the foot is here. Like all below, in game pixels on screen.
struct fix {
    int frame;
    struct point foot;
};

struct track_request {
    int first_frame, last_frame; // the last may lie past the end
    int seed_frame;
    struct box seed_box; // loose
    bool foot_pinned;
    struct fix pin; // this pixel of the player counts as its foot in every frame
    const struct fix *fixes;
    int fix_count;
};

// Fills the track but for its ticks, and shows the pictures to `tiles`. Fails with STATUS_NOTHING
// if the box holds no sprite. Free the track whatever the outcome.
bool tracker_run(struct game_frames *game_frames, const struct track_request *request,
                 struct tile_finder *tiles, const struct progress *progress, struct track *track,
                 struct failure *failure);
