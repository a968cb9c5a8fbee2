#include "events/ceilings.h"

#include <math.h>

enum { FALL_POINTS = 10 };

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

// The rise ends at a speed that the gravity of the fall could not have taken away in time.
static bool stops_dead(const struct trace *trace, const struct arc *arc)
{
    int top = arc->top;
    while (top > arc->start + 1 &&
           body(trace, top - 1) > body(trace, arc->top) - 2 * trace->noise_px)
        top--;
    if (arc->top_hidden || top - arc->start < 3 || arc->last_free - top < 3)
        return false;
    double gravity = trace_bend(trace, top, MIN(top + FALL_POINTS, arc->last_free)).gravity;
    if (!(gravity > 0))
        return false;
    // Through noise the rise seems to end early, and gravity has that much longer to end it.
    double ticks = 3 + MIN(arc->top - top, sqrt(4 * trace->noise_px / gravity));
    return trace_speed(trace, top - 3, top - 1) > ticks * gravity + 0.5 + trace->noise_px;
}

// Some games stop a rise dead on release. With no picture to tell, stops at one level are a
// ceiling.
void ceilings_find(const struct trace *trace, struct arcs arcs)
{
    double highest_px = 0;
    double lowest_stop_px = INFINITY;
    double highest_stop_px = -INFINITY;
    int stops = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        if (arc->cause != CAUSE_GROUND && arc->cause != CAUSE_AIR)
            continue;
        highest_px = fmax(highest_px, arc_rise_px(arc));
        if (stops_dead(trace, arc)) {
            stops++;
            lowest_stop_px = fmin(lowest_stop_px, body(trace, arc->top));
            highest_stop_px = fmax(highest_stop_px, body(trace, arc->top));
        }
    }
    bool one_level = stops > 1 && highest_stop_px - lowest_stop_px <= 2 + 2 * trace->noise_px;
    for (int i = 0; i < arcs.count; i++) {
        struct arc *arc = &arcs.items[i];
        if (arc->cause == CAUSE_LEDGE || arc->ending == ENDING_DASH || arc->top_hidden)
            continue;
        int past_top = trace_reach(trace, arc->top, 1);
        enum contact over = trace_contact(trace, SIDE_OVER, arc->top, past_top);
        arc->roofed = contact_is_solid(over) && arc_rise_px(arc) < 0.9 * highest_px;
        bool stopped = trace_is_sparse(trace) ? arc->roofed : stops_dead(trace, arc);
        // The game's own box may be higher than the sprite, or hair may be missing from the pose.
        bool is_near = contact_is_solid(over) ||
                       contact_is_solid(trace_contact(trace, SIDE_HEADROOM, arc->top, past_top));
        if (stopped && (is_near || (over == CONTACT_UNKNOWN && one_level)))
            arc->ending = ENDING_CEILING;
        // Double jumps are few, so the rise of one that was stopped must show their rule too.
        if (arc->ending == ENDING_CEILING && arc->cause == CAUSE_AIR)
            arc->last_free = CLAMP(arc->top - 1, arc->start + 1, arc->last_free);
    }
}
