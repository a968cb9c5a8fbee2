// From a track and its jumps to the way in which the player moves sideways.
#pragma once

#include "base/notes.h"
#include "movement/steering.h"

// Its top speed is 0 when the clip does not show one. A remark says what to record to fill any
// gaps.
struct steering movement_find(const struct track *track, const struct analysis *analysis,
                              double tick_rate, struct notes *notes);
