// Keeps track of look-alikes that were seen while the player was elsewhere, so that the path does
// not go over to one when the player flickers, hides or leaves.
#pragma once

#include "track/path.h"

enum { MOST_DISTRACTORS = 6 };

struct distractor {
    struct trajectory course;
    float quality;
    int unseen_sixtieths;
    int confirmations; // steps in which the player was plainly somewhere else
};

// Starts zeroed.
struct distractors {
    struct distractor items[MOST_DISTRACTORS];
    int count;
};

// Steps the path with the detections that are not known distractors, and learns from where it goes.
void distractors_step(struct distractors *distractors, struct path *path,
                      const struct detection *detections, int count, int size_px, int sixtieths);
