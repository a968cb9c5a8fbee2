// The stretches in which the player rests or keeps one speed, and the speeds that the game has.
#pragma once

#include "movement/route.h"
#include "movement/steering.h"

struct pace {
    int first, last; // points
    double speed;    // 0, or one of the game's own either way; NAN for any other
};

// Returns them (as struct pace) in order of time, and sets the steering's two speeds.
GArray *paces_find(const struct route *route, struct steering *steering);
