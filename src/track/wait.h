// A player shows what it is only as it moves, and may stand in its box for a long time first.
#pragma once

#include "camera/window.h"

// The last frame before the box changes more than it does in the first `idle_frames` after
// `start`; that of `start` if it never does. Lets the window run on.
int wait_for_departure(struct window *window, const struct decoded_frame *start, struct box box,
                       int idle_frames);
