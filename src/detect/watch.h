// The pass through the video that follows everything that moves.
#pragma once

#include "detect/methods.h"
#include "detect/sprites.h"

// A large picture is shrunk for it. Everything but a candidate is in the pixels of the shrunk one.
struct watch {
    const struct detect_context *context;
    int factor;
    struct box screen;
    struct shape now; // the newest frame, with no box
    GPtrArray *tracklets;
    struct window *window;
    struct walk walk;
    struct shape_finder *finder;
};

struct watch *watch_start(const struct detect_context *context, int first_frame, int last_frame);

// Takes one more frame. False at the end.
bool watch_step(struct watch *watch);

struct candidate watch_candidate(const struct watch *watch, const struct sprite *sprite);

// Frees it. False if the video could not be read.
bool watch_stop(struct watch *watch, struct failure *failure);
