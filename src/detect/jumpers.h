// The things that have been seen to jump, and how much each behaves like a player.
#pragma once

#include "detect/rises.h"
#include "detect/watch.h"
#include "image/histogram.h"

enum { MOST_JUMPERS = 32, KEPT_RISES = 16 };

struct jumper {
    int mover;        // the id that it has now; one that is lost and found again gets a new one
    int moved_frame;  // the last in which it was seen to move
    struct box place; // in the world, in that frame
    struct point size_px;
    float colours[HISTOGRAM_BINS]; // shares that add up to 1

    int rise_count;
    struct rise rises[KEPT_RISES]; // the latest
    struct departure takeoffs[KEPT_RISES];
    int first_rise_frame;
    double rise_quality; // summed

    int own_frames;     // the most that any of its movers has had
    double scroll_px;   // how far the camera moved while it was watched
    double followed_px; // and how much of that way it went too
    double off_centre;  // summed over its rises: 0 in the middle of the screen, 1 at an edge
};

struct jumpers {
    struct jumper items[MOST_JUMPERS]; // the likeliest first
    int count;
};

// Call after each frame.
void jumpers_update(struct jumpers *jumpers, const struct watch *watch);

// The one in which it is seen most cleanly.
const struct departure *jumper_best_takeoff(const struct jumper *jumper);

// 0 to 1.
double jumper_score(const struct jumper *jumper);

// Whether it keeps jumping to one height at one interval, and the camera pays it no heed.
bool jumper_is_mechanical(const struct jumper *jumper);

// Whether it has done what an enemy does not: led the camera, or jumped to different heights.
bool jumper_is_steered(const struct jumper *jumper);
