// One pass of the camera and the follower through the film, away from the seed frame.
#pragma once

#include "grid/window.h"
#include "track/builder.h"

// What both passes start from.
struct sweep_start {
    const struct track_request *request;
    const struct decoded_frame *seed;
    const struct seed *cutout;
    struct window *window;
    struct track_builder *builder;
};

struct sweep;

// `direction` is 1 or -1. The forward sweep also enters the seed frame.
struct sweep *sweep_new(const struct sweep_start *start, int direction);
void sweep_free(struct sweep *sweep);

// How many steps a frame must stay in the window before the sweep is done with it.
int sweep_lag(const struct sweep *sweep);

// Takes the next shot in the sweep's direction.
void sweep_step(struct sweep *sweep, const struct decoded_frame *decoded);

// Decides the frames still waiting, so that the window may move on.
void sweep_catch_up(struct sweep *sweep);
