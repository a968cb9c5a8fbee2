// Cuts between like rooms, whose pictures match at some shift and so pass for a scroll.
#pragma once

#include "base/track.h"

// Marks as a cut each leap of a camera that is at rest just before and just after it.
void flips_mark(struct track *track, int width_px, int height_px);
