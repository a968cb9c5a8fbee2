// The flights in a divided trace, each with its takeoff, top and landing.
#pragma once

#include "events/division.h"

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
    enum cause cause; // only a ledge, a wall or else the ground, until causes.h has judged it
    enum ending ending;
    // Points: the last before the flight, the first at its top, and the first after it.
    int start, top, end;
    // The body at the top, and when it was there. If that was out of sight, `top` is the last point
    // before, and these are traced from both sides.
    double top_px, top_ticks;
    bool top_hidden;
    int last_free;        // the last that only gravity and the button had a say in
    int rest_start;       // the point since which the player had been on the ground
    int takeoff_tick;     // may lie in a gap between two points
    bool exact;           // no gap and no noise blurs that tick
    double crossing_tick; // where the rise, traced back, meets the ground
    double ground_px;     // the body at takeoff
    double ground_sigma_px;
    // Where no picture shows the player on the ground before it: how far below `ground_px` the two
    // flights meet. The ground may lie anywhere between.
    double unseen_px;
    struct parabola rise; // the first piece of the flight
    double launch;        // its speed at takeoff
    double ground_speed;  // upwards, just before
    double arrival_speed; // upwards, at the end of the flight before; NAN if that was not seen
    bool rested;          // on the ground before it, for longer than a double jump may stall
    bool rebound;         // straight out of another flight, with no rest between
    bool roofed; // a low flight with something just over its top, which it may have touched
    bool lands;  // otherwise the trace ends at `end`
    bool faint;  // so small that it may be a flaw in the track
    bool full;   // by the user's word: from the ground, with the button held and nothing overhead
};

struct arcs {
    struct arc *items;
    int count;
};

// In order of time. Free the items with g_free.
struct arcs arcs_of_pieces(const struct trace *trace, const GArray *pieces);

// Moves the takeoff to where the rise meets that level.
void arc_set_ground(const struct trace *trace, struct arc *arc, double ground_px);

static inline double arc_rise_px(const struct arc *arc)
{
    return arc->top_px - arc->ground_px;
}

// Whether no gap hides the first part of its rise, where the player may have been put back.
static inline bool arc_is_seen_to_start(const struct trace *trace, const struct arc *arc)
{
    return trace_ticks_between(trace, arc->start, arc->start + 1) == 1 ||
           trace->points[arc->start + 1].body_px - arc->ground_px < 2 * arc_rise_px(arc) / 3;
}

// The more flights, the more mishaps: by this factor a move needs more evidence than in a short
// clip.
static inline double mishap_factor(int flights)
{
    return fmax(flights / 16.0, 1);
}
