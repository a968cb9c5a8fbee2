// The things that have been seen to jump.
#pragma once

#include "detect/rises.h"
#include "detect/shape.h"
#include "detect/watch.h"
#include "image/histogram.h"

enum { MOST_JUMPERS = 32 };

struct jumper {
    int mover;        // the id that it has now; one that is lost and found again gets a new one
    int moved_frame;  // the last in which it was seen to move
    struct box place; // in the world, in that frame
    struct point size_px;
    float colours[HISTOGRAM_BINS]; // shares that add up to 1

    struct conduct conduct;
    struct departure takeoffs[KEPT_RISES]; // one for each of its rises
    struct shape_set shapes;               // that lay where its mover was
    double first_rise_s;
    int own_frames; // the most that any of its movers has had
};

struct jumpers {
    struct jumper items[MOST_JUMPERS]; // the likeliest first
    int count;
};

// Call after each frame.
void jumpers_update(struct jumpers *jumpers, const struct watch *watch);

// Gives a shape of a recent frame to the jumper that was in its place.
void jumpers_offer(struct jumpers *jumpers, const struct watch *watch, const struct shape *shape);

// The one in which it is seen most cleanly.
const struct departure *jumper_best_takeoff(const struct jumper *jumper);

// 0 to 1.
double jumper_score(const struct jumper *jumper);
