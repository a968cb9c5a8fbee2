// Some players are drawn in pieces, such as boots with no legs.
#pragma once

#include "track/roi.h"

// How far apart the pixels of the player may lie, for a mask that shows it alone in `box`.
int pieces_join_px(const struct map *mask, struct box box);

// The usual one among the ROIs in flight, where no dust or ground is near; 0 if there are none.
int pieces_usual_join_px(const struct roi *rois, int count, struct noise noise);
