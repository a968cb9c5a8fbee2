// A jump is known by the ground on either side of it, which a hand often leaves unmarked.
#pragma once

#include "base/notes.h"
#include "base/track.h"

enum { FOOTHOLD_FRAMES = 3 };

// For a track of marks alone. Where a run of them leaves a level at once or ends on returning to
// it, this has the player stand there in the unmarked frames beyond, and warns that it has.
void footholds_add(struct track *track, struct notes *notes);
