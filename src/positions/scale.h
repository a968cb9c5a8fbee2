// The stages after the track expect a game's pixels: a jump of tens of them, blurred by no more
// than their rounding. This finds what stands in for a pixel, whatever the unit of the positions.
#pragma once

#include "positions/path.h"

#include <stdbool.h>

struct position_scale {
    double px_per_unit;
    double swing;  // the usual rise or fall, in the file's unit; 0 when nothing moves
    bool is_whole; // the heights are whole pixels apart
    bool noisy;    // as in struct track
};

struct position_scale position_scale_of(struct height_path path);
