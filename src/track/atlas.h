// The player's poses: the fewest that explain every ROI.
#pragma once

#include "track/batch.h"
#include "track/match.h"

struct atlas_entry {
    struct pose pose;
    int sightings; // that it was extracted from
    int last_used; // the number of the last batch in which it was seen
};

// Starts zeroed. An entry keeps its index for good.
struct atlas {
    struct atlas_entry *entries;
    int count;
    int batches;
};

struct pose_reading {
    int pose; // NO_POSE if none fits
    struct pose_match match;
};

void atlas_free(struct atlas *atlas);

// Learns the poses of a weighed batch, and fills in a reading for each of its ROIs.
void atlas_read(struct atlas *atlas, const struct batch *batch, struct pose_reading *readings);
