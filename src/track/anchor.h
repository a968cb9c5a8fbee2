// Finds the point of a deforming sprite that flies by the rule.
#pragma once

#include "track/shape.h"

// Moves each body to the soles, to a share of the height above them or not at all, whichever moves
// most like a body. There is a shape for each observation, and `height_px` is their usual height.
void anchor_bodies(struct track *track, const struct extent *shapes, double height_px);
