// Rates how like a jump a rise in a mover's trail is, as it happens. A trail is of blobs, which
// span two frames and swell, so the flights of src/motion cannot be found in it.
#pragma once

#include "detect/conduct.h"
#include "detect/movers.h"

// Whether the mover has, in this very frame, begun to come down from a jump.
bool rise_find(const struct mover *mover, const struct frame_pair *pair, struct rise *rise);
