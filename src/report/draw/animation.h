// One jump, slowed and enlarged, with its plot growing beside it.
#pragma once

#include "measure.h"
#include "video/encoder.h"

// Reads the jump's frames again. NULL on failure.
GBytes *animation_encode(const struct measurement *measurement, const struct jump *jump,
                         enum clip_format format, struct failure *failure);
