// Copies from one track to another.
#pragma once

#include "base/track.h"
#include "marks/marks.h"

// With pictures of its own.
struct track track_copy(const struct track *track);

// `steered` was made to pass through the marks, which are in game pixels. After each mark that
// `track` misses, `track` takes the player from it until the two meet again.
void splice_steered(struct track *track, const struct track *steered, const GArray *marks);
