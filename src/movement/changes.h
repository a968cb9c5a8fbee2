// What follows each pace: a start, a stop or a turn, on the ground or in the air.
#pragma once

#include "movement/paces.h"

// A shorter rest between two ways is part of a turn: one key is let go before the other is pressed.
static const double LEAST_REST_S = 0.06;

// One change of the keys, at a tick that is not known.
struct change {
    enum phase phase;
    int first, last;      // the points that may show it, from well within the pace
    int earliest, latest; // the point after which the keys changed lies between these
    double speed;         // before
    int stick;            // after
};

// As struct change, in order of time. A stop against a wall is none.
GArray *changes_find(const struct route *route, const GArray *paces);
