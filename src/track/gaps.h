// The frames that the pictures did not settle: the user's fixes, and short gaps.
#pragma once

#include "track/tracker.h"

// Warns of those that lie far from the player.
void gaps_apply_fixes(struct track *track, const struct fix *fixes, int count);

// Infers the player's place through brief cover and flicker.
void gaps_bridge(struct track *track);
