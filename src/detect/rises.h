// Recognises a jump in a mover's trail, without the precision that measuring it takes.
#pragma once

#include "detect/movers.h"

struct rise {
    int takeoff_frame, apex_frame;
    double height_px;
    double quality; // 0 to 1: how much it looks like one thing that stood and then jumped
};

// Whether the mover has, in this very frame, begun to come down from a jump.
bool rise_find(const struct mover *mover, const struct frame_pair *pair, struct rise *rise);
