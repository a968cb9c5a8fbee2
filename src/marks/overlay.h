// Lays the user's marks over a finished track. All marks here are in game pixels.
#pragma once

#include "base/track.h"
#include "marks/marks.h"

// NULL when the track does not have that frame.
struct observation *overlay_observation(const struct track *track, int frame);

// Whether the point is on the sprite that was seen there, or just beside it.
bool overlay_is_on_sprite(const struct observation *observation, double complex point);

// Whether the marks follow another sprite than the track does.
bool overlay_refutes(const struct track *track, const GArray *marks);

// Changes the marked frames, and the inferred ones next to them. `scale` is the video pixels in one
// of the game's.
void overlay_marks(struct track *track, const GArray *marks, double scale);
