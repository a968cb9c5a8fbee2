// The recorder's own frame rate, from timestamps that are rounded, late or missing.
#pragma once

#include "base/track.h"

struct frame_grid {
    double fps;
    bool steady; // otherwise the frames keep no period, and their times say more than their periods
    int *passed; // for each frame, the periods since the one before: 1 unless frames are missing
};

// Free `passed` with g_free.
struct frame_grid frame_grid_fit(const struct track *track);
