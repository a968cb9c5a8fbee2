// Template selection by backward elimination: proposed poses are matched to each ROI of a batch,
// and those that add less than their penalty drop out.
#pragma once

#include "track/batch.h"
#include "track/match.h"

enum { MOST_PROPOSALS = 96 };

struct proposal {
    struct pose pose;
    int entry; // in the atlas, or NO_POSE for a new pose
    int sightings;
    int source;                 // the ROI that it was first extracted from, or -1
    float penalty;              // what it must add to the scores to be kept
    struct pose_match *matches; // with each ROI
};

struct selection {
    const struct batch *batch;
    struct proposal proposals[MOST_PROPOSALS];
    int count;
    int usual_mass;                       // of an ROI
    struct pose_match (*best_matches)[2]; // each ROI's best match so far, as it is and mirrored
};

struct ranking {
    int best, second; // proposals, or NO_POSE
};

// Takes the proposal's pose over, and matches it with every ROI.
void selection_enter(struct selection *selection, struct proposal proposal);
// Again, after its pose has changed.
void selection_match_all(struct selection *selection, struct proposal *proposal);

// For the ROI at `index`: the best match of any proposal so far, and the best proposals now.
struct pose_match selection_best_match(const struct selection *selection, int index);
struct ranking selection_rank(const struct selection *selection, int index);

// The last proposal takes its place.
void selection_drop(struct selection *selection, int proposal);

// Drops new poses, the least useful first, until each one left pays its penalty.
void selection_prune(struct selection *selection, int most_left);
