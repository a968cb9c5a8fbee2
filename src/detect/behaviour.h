// How much a thing behaves like a player: by its jumps, and by whether the camera follows it.
#pragma once

#include "detect/shape.h"

enum { KEPT_ARCS = 16 };

struct seen_arc {
    double top_s, height_px;
    struct box top; // in the world
};

// Starts zeroed.
struct behaviour {
    int arc_count;
    struct seen_arc arcs[KEPT_ARCS]; // the latest
    int bounce_count, push_count;    // rises straight out of a fall, and rises from rest
    double jumps;                    // the arcs, each counted by how like a jump it is
    double seen_s;                   // counted by clarity
    double off_centre; // summed like that: 0 in the middle of the screen, and 1 at its side
    double scroll;     // how far the camera went while the thing was seen, in screen heights
    double followed;   // and how much of that way the thing went too
};

// Takes an unbroken run of shapes, later than those before.
void behaviour_add(struct behaviour *behaviour, const struct shape *shapes, int count,
                   struct box screen);

// 0 to 1.
double behaviour_score(const struct behaviour *behaviour);

// Whether it has done what an enemy does not: led the camera, or jumped to different heights.
bool behaviour_is_steered(const struct behaviour *behaviour);

// Whether it jumps where `leader` has just jumped, again and again, as a companion does.
bool behaviour_follows(const struct behaviour *behaviour, const struct behaviour *leader);

// Whether it is not steered, and keeps jumping at one interval; or never rests, like a ball.
bool behaviour_is_mechanical(const struct behaviour *behaviour);
