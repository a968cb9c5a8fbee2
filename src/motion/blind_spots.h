// Says where the tracker or the camera could not see, as a warning if a number may depend on it.
#pragma once

#include "motion/analysis.h"

// `settled` is as in doubts.h.
void blind_spots_note(const struct track *track, const struct analysis *analysis, double tick_rate,
                      bool settled, struct notes *notes);
