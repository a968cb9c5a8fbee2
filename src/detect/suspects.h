// The things that have been seen to jump, and how much each behaves like a player.
#pragma once

#include "detect/hops.h"
#include "detect/watch.h"

enum { MOST_SUSPECTS = 32, COLOUR_BINS = 256, KEPT_HOPS = 16 };

struct suspect {
    int mover;        // the id that it has now; one that is lost and found again gets a new one
    int moved_frame;  // the last in which it was seen to move
    struct box place; // in the world, in that frame
    struct point size_px;
    float colours[COLOUR_BINS]; // shares that add up to 1

    int hop_count;
    struct hop hops[KEPT_HOPS]; // the latest
    struct departure takeoffs[KEPT_HOPS];
    int first_hop_frame;
    double hop_quality; // summed

    int own_frames;     // the most that any of its movers has had
    double scroll_px;   // how far the camera moved while it was watched
    double followed_px; // and how much of that way it went too
    double off_centre;  // summed over its hops: 0 in the middle of the screen, 1 at an edge
};

struct suspects {
    struct suspect items[MOST_SUSPECTS]; // the likeliest first
    int count;
};

// Call after each frame.
void suspects_update(struct suspects *suspects, const struct watch *watch);

// The one in which it is seen most cleanly.
const struct departure *suspect_best_takeoff(const struct suspect *suspect);

// 0 to 1.
double suspect_score(const struct suspect *suspect);

// Whether it keeps jumping to one height at one interval, and the camera pays it no heed.
bool suspect_is_mechanical(const struct suspect *suspect);

// Whether it has done what an enemy does not: led the camera, or jumped to different heights.
bool suspect_is_steered(const struct suspect *suspect);
