// Copies from one track to another.
#pragma once

#include "base/track.h"
#include "marks/marks.h"

// With pictures of its own.
struct track track_copy(const struct track *track);
// It must have the first of these frames. The part has no pictures, and its camera starts at zero.
struct track track_part(const struct track *track, int first_frame, int last_frame);
