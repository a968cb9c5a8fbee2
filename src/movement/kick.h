// How the kick of a wall jump fades, from the sideways path after each.
#pragma once

#include "movement/steering.h"

// `steering` has what the rest of the clip showed. Without a wall jump, the result is zeroed.
struct kick kick_fit(const struct track *track, const struct analysis *analysis,
                     const struct steering *steering, double tick_rate);
