// What the user should know about the clock.
#pragma once

#include "timing/clock.h"
#include "timing/timeline.h"

void clock_notes_add(const struct track *track, const struct series *series,
                     const struct timeline *timeline, struct clock_options given,
                     struct notes *notes);
