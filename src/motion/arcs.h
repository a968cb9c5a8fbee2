// The stretches of a trace that are spent in the air, found without knowing the game's rule.
#pragma once

#include "motion/trace.h"

enum origin {
    ORIGIN_GROUND,
    ORIGIN_AIR,   // out of the arc before it
    ORIGIN_LEDGE, // a fall
};

struct arc {
    enum origin origin;
    // Points: the last before the flight, the first at its top, and the first after it.
    int start, top, end;
    int rest_start;       // the point since which the player had been on the ground
    int takeoff_tick;     // may lie in a gap between two points
    bool exact;           // no gap and no noise blurs that tick
    double crossing_tick; // where the rise, traced back, meets the ground
    double ground_px;     // the body at takeoff
    bool rebound;         // straight out of a long drop, as off a spring or an enemy
    bool lands;           // otherwise the trace ends at `end`
    bool faint;           // so small that it may be a flaw in the track
};

struct arcs {
    struct arc *items;
    int count;
};

// In order of time. Free the items with g_free.
struct arcs arcs_find(const struct trace *trace);

static inline double arc_rise_px(const struct trace *trace, const struct arc *arc)
{
    return trace->points[arc->top].body_px - arc->ground_px;
}
