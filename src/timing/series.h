// The track as the clock reads it: where the player was in the world, frame by frame.
#pragma once

#include "base/track.h"

static const double ROUNDING_PX = 0.29; // as a standard deviation: the square root of 1/12
static const double STILL_PX = 0.5;
static const double USUAL_FPS = 60;

struct sample {
    double interval_s; // since the frame before, without rounding and jitter if frames are regular
    int periods;       // of the frame rate, since the frame before
    int slowness;      // how many times as slowly it was played, in slow motion; otherwise 0
    bool seen; // the next five fields need it, and the flags compare with the last sample seen
    double px[AXIS_COUNT];
    float sigma_px; // the tracker's own doubt, beyond rounding
    bool restarts;  // a cut, or an unsure camera, lies between the two
    bool new_pose;  // which may move the body by a pixel or two
    bool moved;
    bool new_picture; // something in it changed by more than a codec's noise
    bool rests;       // idle, and was so in the frame before
    bool idle;        // within a halt too long for repeated pictures, where nothing shows the time
};

struct series {
    struct sample *samples;
    int count;
    double fps;
    double fast_px_s;     // a speed that the player often reaches
    double pose_shift_px; // how far a change of pose may move the body
    double impulse_cost;  // of a takeoff, a landing or a turn in one frame
};

// How far positions stray from the player's true path.
struct noise {
    double px[AXIS_COUNT]; // standard deviations, rounding included
    bool steady_poses;     // a change of pose adds nothing to them
};

// Free `samples` with g_free.
struct series series_of(const struct track *track);
