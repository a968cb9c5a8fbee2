// Holds the choice against its track, and tells the user why the sprite may be the wrong one.
#pragma once

#include "base/track.h"
#include "detect/detect.h"

// Fails with STATUS_NOTHING, for a sprite that the user pointed out. `falls` if it drops off
// ledges.
bool fail_for_lack_of_jumps(const struct track *track, bool falls, struct failure *failure);

// For an automatic choice, with the track of its first candidate, which may be empty. Warns of any
// doubt, and fails with STATUS_NOTHING if that is no player. For `ruled_ticks` in all, it rises by
// one rule.
bool choice_confirm(struct choice *choice, const struct track *track, bool jumps,
                    double ruled_ticks, const struct grid *grid, struct notes *notes,
                    struct failure *failure);
