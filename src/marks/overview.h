// What a part of the video shows without a player: its times, cuts, zoom, tiles and rough
// scrolling. It does not depend on the marks, so it is kept while they change.
#pragma once

#include "measure.h"

// Starts zeroed.
struct overview {
    struct measurement
        measurement;             // the open video, with any zoom taken out; a track; tiles; notes
    int first_frame, last_frame; // the last may be past the end
};

// Does nothing if it already holds just those frames.
bool overview_take(const struct measure_options *options, int first_frame, int last_frame,
                   const struct progress *progress, struct overview *overview,
                   struct failure *failure);
void overview_free(struct overview *overview);
