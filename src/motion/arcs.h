// The stretches of a trace that are spent in the air, found without knowing the game's rule.
#pragma once

#include "motion/trace.h"

// What set the player flying.
enum cause {
    CAUSE_GROUND,
    CAUSE_LIFT,
    CAUSE_AIR,
    CAUSE_WALL,
    CAUSE_BOUNCE,
    CAUSE_KNOCK,
    CAUSE_LEDGE
};
// What first broke into the flight.
enum ending { ENDING_LANDING, ENDING_CEILING, ENDING_DASH, ENDING_LAUNCH, ENDING_UNSEEN };

struct arc {
    enum cause cause; // only a ledge, or else the ground, until events.h has judged it
    enum ending ending;
    // Points: the last before the flight, the first at its top, and the first after it.
    int start, top, end;
    int last_free;        // the last that only gravity and the button had a say in
    int rest_start;       // the point since which the player had been on the ground
    int takeoff_tick;     // may lie in a gap between two points
    bool exact;           // no gap and no noise blurs that tick
    double crossing_tick; // where the rise, traced back, meets the ground
    double ground_px;     // the body at takeoff
    double ground_sigma_px;
    bool rested;   // on the ground before it, for longer than a double jump may stall
    bool rebound;  // straight out of another flight, with no rest between
    bool roofed;   // a low flight with something just over its top, which it may have touched
    bool lands;    // otherwise the trace ends at `end`
    bool straight; // it goes up and down at constant speeds
    bool faint;    // so small that it may be a flaw in the track
};

struct arcs {
    struct arc *items;
    int count;
};

// In order of time. Free the items with g_free.
struct arcs arcs_find(const struct trace *trace);

// A sprite that deforms may carry the bounce of its run into a jump, so the first points of a
// running jump count for less.
void arcs_doubt_takeoffs(struct trace *trace, struct arcs arcs);

static inline double arc_rise_px(const struct trace *trace, const struct arc *arc)
{
    return trace->points[arc->top].body_px - arc->ground_px;
}
