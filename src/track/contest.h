// Poses compete for the glimpses of a batch, and those that add too little drop out.
#pragma once

#include "track/batch.h"
#include "track/match.h"

enum { MOST_DRAFTS = 96 };

struct draft {
    struct pose pose;
    int entry; // in the atlas, or NO_POSE for a new pose
    int sightings;
    int source;            // the glimpse that it was first cut from, or -1
    float price;           // what it must add to the scores to be kept
    struct match *matches; // with each glimpse
};

struct contest {
    const struct batch *batch;
    struct draft drafts[MOST_DRAFTS];
    int count;
    int usual_mass;             // of a glimpse
    struct match (*leaders)[2]; // each glimpse's best match so far, as it is and mirrored
};

struct ranking {
    int best, second; // drafts, or NO_POSE
};

// Takes the draft's pose over, and matches it with every glimpse.
void contest_enter(struct contest *contest, struct draft draft);
// Again, after its pose has changed.
void contest_match_all(struct contest *contest, struct draft *draft);

// For the glimpse at `index`: the best match of any draft so far, and the best drafts now.
struct match contest_leader(const struct contest *contest, int index);
struct ranking contest_rank(const struct contest *contest, int index);

// The last draft takes its place.
void contest_drop(struct contest *contest, int draft);
// Drops new poses, the least profitable first, until each one left pays its price.
void contest_prune(struct contest *contest, int most_left);
