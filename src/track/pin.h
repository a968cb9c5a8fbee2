// Carries the pixel that the user pinned as the foot from one pose to another.
#pragma once

#include "track/pose.h"

// `pin` and the result are from each pose's body point. The pin stays on its part of the drawing
// where the other pose has that part too, and never sinks under the pose.
struct point pin_carry(const struct pose *from, struct point pin, const struct pose *to);
