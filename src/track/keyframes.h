// A few recent looks of the player, by which the follower tells it from things of the same colours.
#pragma once

#include "track/match.h"

enum { MOST_KEYFRAMES = 8 };

struct keyframe {
    struct pose pose; // with the middle of its box as the body point
    int uses;
};

// Starts zeroed.
struct keyframes {
    struct keyframe recent[MOST_KEYFRAMES]; // the last one used comes first
    int count;
    struct pose first; // a look that is never forgotten
    bool mirrored;     // when last used
};

struct likeness {
    struct placement placement;
    float share;  // of the keyframe's own score, from 0 to 1
    float trust;  // from 0 to 1: a look that was only just taken on may be someone else's
    int keyframe; // `count` for the first look
};

void keyframes_free(struct keyframes *keyframes);

// Each cuts a look from the glimpse's box.
void keyframes_start(struct keyframes *keyframes, const struct glimpse *glimpse,
                     struct noise noise);
void keyframes_add(struct keyframes *keyframes, const struct glimpse *glimpse, struct noise noise);

// The best likeness near `middle`. Stops looking at the first that is `good_enough`.
struct likeness keyframes_match(const struct keyframes *keyframes, const struct glimpse *glimpse,
                                struct point middle, int reach_px, float good_enough);

void keyframes_use(struct keyframes *keyframes, struct likeness likeness);
