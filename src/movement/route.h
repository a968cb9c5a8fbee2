// The track as the sideways fit reads it: one place in the world for each tick that was seen.
#pragma once

#include "base/trend.h"
#include "motion/analysis.h"

struct route_point {
    double time_ticks;
    double x_px;   // with the offset of its pose and its facing taken out
    double foot_y; // in the world
    const struct observation *observation;
    bool airborne;
    // The keys alone did not bring it here from the point before: a cut, a gap, a knock or a dash.
    bool starts;
};

struct route {
    struct route_point *points; // free with g_free
    int count;
    double tick_rate;
    double noise_px;
};

struct route route_of(const struct track *track, const struct analysis *analysis, double tick_rate);

// How many points stand for this time; at least two.
static inline int route_points_in(const struct route *route, double seconds)
{
    return MAX((int)lround(seconds * route->tick_rate), 2);
}

// The furthest point within `count` of this one that connects to it. A negative count goes back.
int route_reach(const struct route *route, int point, int count);

// Through the points from `first` to `last`.
struct trend route_trend(const struct route *route, int first, int last);
