// The settings of a script's jumps.
//
// The usual jump's height and time to the apex give a gravity and a jump speed. Whatever else
// shapes a rise is a multiple of those four, so that tuning stretches the arc and keeps its shape.
#pragma once

#include "export/retime.h"
#include "export/script.h"

// It has its own launch, hold, gravities and release. The rest is the usual jump's.
struct named_jump {
    const char *name;
    struct stepped_rule stepped;
    double threshold_px_tick; // of sideways speed, past which it replaces the usual jump; or 0
    bool is_slower;           // past means below
    bool has_own_release, seen_once;
};

// The first is the usual jump, and is called "jump". Those with a threshold follow from the nearest
// to the farthest.
void jumps_write(struct script *script, const struct named_jump *jumps, int count);
