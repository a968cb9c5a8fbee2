// Single repeats, drops and pauses, which leave no trace in the timestamps.
#pragma once

#include "timing/steps.h"

// Arrays of int, ascending: the frames whose ticks were changed.
struct strays {
    GArray *repeated, *paused, *paused_at_apex, *skipping;
    GArray *hanging; // motionless at the top of a jump, with their ticks left as they were
};

// Corrects `passed`, the ticks in each frame, where the steps plainly say otherwise.
struct strays strays_mend(const struct track *track, const struct step *steps, int *passed);
void strays_free(struct strays *strays);
