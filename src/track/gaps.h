// The frames in which the player was not seen.
#pragma once

#include "base/track.h"

// Infers the player's place through brief cover and flicker.
void gaps_bridge(struct track *track);
