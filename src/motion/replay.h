// Runs a family's rule again over one of its jumps.
#pragma once

#include "motion/analysis.h"
#include "motion/families.h"

struct replay {
    double max_error_px, squared_errors;
    int points;
    double top_px;
    double lost_px;          // how much lower it peaks than with the button held
    double released_rise_px; // from the release to the top
    double unseen_px;        // how far it rises above its highest point among those seen
    double ticks_to_apex;    // until it is first within half a pixel of its top
    bool reaches_apex;
};

// Also sets model_px for the observations in flight. `zero_px` is the body at the first standing
// level.
struct replay replay_member(const struct families *families, const struct member *member,
                            double zero_px, struct heights *heights);
