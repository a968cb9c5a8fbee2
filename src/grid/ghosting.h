// Emulators imitate a slow LCD by mixing a share of each picture into the next, so that whatever
// moves has a fading trail.
#pragma once

#include "image/picture.h"

enum { GHOSTING_BINS = 40 }; // from a share of 0 to one of 1

// Starts zeroed.
struct ghosting {
    // How many pixels show each share, with the clip played either way.
    double forwards[GHOSTING_BINS], backwards[GHOSTING_BINS];
    int steps; // in which something changed
};

// Takes three pictures in a row. Returns whether the next three would tell more.
bool ghosting_add(struct ghosting *ghosting, const struct picture *first,
                  const struct picture *second, const struct picture *third);
bool ghosting_is_settled(const struct ghosting *ghosting);
// The share of the picture before in each; 0 unless it is plain.
double ghosting_share(const struct ghosting *ghosting);

// `before` is the picture before `ghosted`, with its own ghosts still in it.
void ghosting_remove(double share, const struct picture *before, const struct picture *ghosted,
                     struct picture *clean);
