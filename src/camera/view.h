// What the camera hands to the later stages.
#pragma once

#include "camera/camera.h"

// Where the screen is: world = screen + (x, y).
struct view {
    double x, y;
    double log_zoom, turn_rad; // as in struct camera_step
};

// One frame of a pass through the video, which may run forwards or backwards.
struct viewed_frame {
    int frame;
    double time_s;
    const struct picture *picture;
    struct view view; // the pass's first frame is at zero
    // Between this frame and the one before it in the pass. NULL and zero for the first.
    const struct flow *flow;
    struct camera_step step;
};

static inline struct point view_rounded(struct view view)
{
    return (struct point){(int)lround(view.x), (int)lround(view.y)};
}
