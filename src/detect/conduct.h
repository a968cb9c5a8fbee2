// How much a thing behaves like a player: by its jumps, and by whether the camera follows it.
#pragma once

#include "base/geometry.h"

enum { KEPT_RISES = 16 };

struct rise {
    int takeoff_frame, apex_frame;
    double height_px;
    double quality; // 0 to 1: how much it looks like one thing that stood and then jumped
};

// Starts zeroed.
struct conduct {
    int rise_count;
    struct rise rises[KEPT_RISES]; // the latest
    double rise_quality;           // summed
    double off_centre;             // summed by quality: 0 in the middle of the screen, 1 at an edge
    double scroll;                 // how far the camera moved while it was watched, in screens
    double followed;               // and how much of that way it went too
};

// `takeoff` is where on screen it stood.
void conduct_add_rise(struct conduct *conduct, struct rise rise, struct box takeoff,
                      struct box screen);

// How far the camera and the thing went in the world over some frames, so that a camera that lags
// and a box that wobbles both even out. Call once for each frame.
void conduct_add_scroll(struct conduct *conduct, struct point scroll, struct point move, int frames,
                        struct box screen);

// 0 to 1.
double conduct_score(const struct conduct *conduct);

// Whether it keeps jumping to one height at one interval, and the camera pays it no heed.
bool conduct_is_mechanical(const struct conduct *conduct);

// Whether it has done what an enemy does not: led the camera, or jumped to different heights.
bool conduct_is_steered(const struct conduct *conduct);
