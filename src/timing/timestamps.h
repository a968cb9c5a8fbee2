// The recorder's own steady beat, from timestamps that are rounded, late or missing.
#pragma once

#include "base/track.h"

struct frame_grid {
    double fps;
    bool steady; // otherwise the frames keep no beat, and their times say more than their beats
    int *passed; // for each frame, the beats since the one before: 1 unless frames are missing
};

// Free `passed` with g_free.
struct frame_grid frame_grid_fit(const struct track *track);
