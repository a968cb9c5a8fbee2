#include "events/dashes.h"

static const double SHORTEST_S = 0.08, LONGEST_S = 0.5;
static const double DASH_RATIO = 1.7; // to the fastest pace that lasts
static const double GROUND_RATIO = 1.5;
static const double ONSET_SHARE = 0.6; // of its speed, at most, just before a dash
static const double END_SHARE = 0.8;   // and after it
static const double LEAST_SIZES_S = 6;
enum { SPEED_POINTS = 4, PACE_POINTS = 12, LEAST_UNEVEN_STEPS = 6 };

static bool is_level(const struct trace *trace, int first, int last, double speed_x)
{
    return fabs(trace_speed(trace, first, last)) <= fabs(speed_x) / 8;
}

// The fastest pace that is kept for longer than a dash, or while rising or falling.
static double lasting_speed_x(const struct trace *trace)
{
    double fastest = 0;
    for (int first = 0; first < trace->count; first += trace_scale_points(trace, SPEED_POINTS)) {
        int last = trace_reach(trace, first, (int)(2 * LONGEST_S * USUAL_TICK_RATE));
        if (trace_seconds_between(trace, first, last) >= 1.5 * LONGEST_S)
            fastest = fmax(fastest, fabs(trace_usual_step_x(trace, first, last)));
        int middle = trace_reach(trace, first, PACE_POINTS / 2);
        last = trace_reach(trace, middle, PACE_POINTS / 2);
        double speed_x = trace_usual_step_x(trace, first, last);
        if (!is_level(trace, first, middle, 2 * speed_x) &&
            !is_level(trace, middle, last, 2 * speed_x))
            fastest = fmax(fastest, fabs(speed_x));
    }
    return fastest;
}

// Level, and suddenly far faster than the player ever runs. Returns its last point, or `first`.
static int dash_from(const struct trace *trace, int first, double run_speed)
{
    double least_speed = fmax(DASH_RATIO * run_speed, trace_px_tick(trace, LEAST_SIZES_S));
    // Three steps, so that their median is not that of a sprite which turns round.
    int ahead = MAX(trace_reach(trace, first, SPEED_POINTS), first + 3);
    if (!trace_connects(trace, first, ahead) ||
        fabs(trace_speed_x(trace, first, first + 1)) < least_speed)
        return first;
    double speed = trace_usual_step_x(trace, first, ahead);
    double before = trace_usual_step_x(trace, trace_reach(trace, first, -SPEED_POINTS), first);
    if (fabs(speed) < least_speed || before / speed > ONSET_SHARE ||
        !is_level(trace, first + 1, ahead, speed))
        return first;
    // On the ground, a run button may double the speed at once, and the only run may be brief.
    if (contact_is_solid(trace_contact(trace, SIDE_UNDER, first, ahead)) &&
        (fabs(speed) < GROUND_RATIO * least_speed || run_speed < trace_px_tick(trace, 1)))
        return first;
    int last = ahead;
    double least = fmax(fabs(before), fabs(speed) / 4) * 1.1;
    while (trace_connects(trace, last, last + 1) &&
           trace_speed_x(trace, last, last + 1) * copysign(1, speed) > least &&
           fabs(trace->points[last + 1].body_px - trace->points[ahead].body_px) <=
               2 * trace_tolerance_px(trace))
        last++;
    double seconds = trace_seconds_between(trace, first, last);
    // The top of a fast flight is level too, but the flight goes on as fast.
    bool slows =
        trace_usual_step_x(trace, last, trace_reach(trace, last, PACE_POINTS)) / speed < END_SHARE;
    // Where pictures come unevenly, a few steps may be long by chance.
    bool lasts = trace->time_sigma_ticks == 0 || last - first >= LEAST_UNEVEN_STEPS;
    return slows && lasts && seconds >= SHORTEST_S && seconds <= LONGEST_S ? last : first;
}

GArray *dashes_find(struct trace *trace)
{
    GArray *dashes = g_array_new(FALSE, FALSE, sizeof(struct span));
    double run_speed = lasting_speed_x(trace);
    for (int first = 1; first < trace->count; first++) {
        struct span dash = {first, dash_from(trace, first, run_speed)};
        if (dash.last == first)
            continue;
        g_array_append_val(dashes, dash);
        // The player may hang for a moment first.
        for (int i = trace_reach(trace, first, -PACE_POINTS / 2); i <= dash.last; i++)
            trace->points[i].dashes = true;
        first = dash.last;
    }
    return dashes;
}
