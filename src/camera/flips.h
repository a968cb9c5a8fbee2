// Cuts between like rooms, whose pictures match at some shift and so pass for a scroll.
#pragma once

#include "base/track.h"
#include "camera/view.h"

// Whether the level or a backdrop has moved by much of the picture since the last frame.
bool flips_scenery_leaps(const struct viewed_frame *viewed);

// Marks as a cut each such leap, if the camera is at rest just before and just after it.
void flips_mark(struct track *track);
