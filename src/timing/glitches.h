// Single repeats, drops and pauses, which leave no trace in the timestamps.
#pragma once

#include "timing/steps.h"

enum glitch {
    GLITCH_NONE,
    GLITCH_REPEAT,
    GLITCH_SKIP,
    GLITCH_PAUSE,
    GLITCH_PAUSE_AT_APEX,
    GLITCH_HANG, // motionless at the top of a jump, with its ticks left as they were
};

// Corrects `ticks`, those in each frame, where the steps plainly say otherwise. Returns each
// frame's glitch; free with g_free.
enum glitch *glitches_repair(const struct track *track, const struct step *steps, int *ticks);
