// A few recent looks of the player, by which the follower tells it from things of the same colours.
#pragma once

#include "track/match.h"

enum { MOST_LOOKS = 8 };

struct look {
    struct pose pose; // with the middle of its box as the body point
    int uses;
};

// Starts zeroed.
struct appearance {
    struct look recent[MOST_LOOKS]; // the last one used comes first
    int count;
    struct pose first; // a look that is never forgotten
    bool mirrored;     // when last used
};

struct likeness {
    struct placement placement;
    float share; // of the keyframe's own score, from 0 to 1
    float trust; // from 0 to 1: a look that was only just taken on may be someone else's
    int look;    // `count` for the first look
};

void appearance_free(struct appearance *appearance);

// Each extracts a look from the ROI's box.
void appearance_start(struct appearance *appearance, const struct roi *roi, struct noise noise);
void appearance_add(struct appearance *appearance, const struct roi *roi, struct noise noise);

// The best likeness near `middle`. Stops looking at the first that is `good_enough`.
struct likeness appearance_match(const struct appearance *appearance, const struct roi *roi,
                                 struct point middle, int reach_px, float good_enough);

// Moves `middle` to where something that is no scenery has the outline of the last look, whatever
// its colours. False if nothing within reach has.
bool appearance_find_outline(const struct appearance *appearance, const struct patch *patch,
                             struct ramp ramp, int reach_px, struct point *middle);

void appearance_use(struct appearance *appearance, struct likeness likeness);
