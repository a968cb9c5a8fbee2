// The tracker lines poses up by their looks. These find what is left of each pose's offset.
#pragma once

#include "events/trace.h"

// Most games draw the feet of every pose on one row. Poses start out lined up by their feet, except
// where lining them up by their looks makes for a clearly smoother trace, as with tucked legs.
void poses_line_up(struct trace *trace);

// Raises each pose by its change; in a track without noise, by whole pixels.
void poses_shift(struct trace *trace, const double *change_px);
