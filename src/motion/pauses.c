#include "motion/pauses.h"

#include <math.h>

static const double LEAST_APEX_PAUSE_S = 0.35;
static const double APEX_SIDE_S = 0.2;
static const double CLEAR_BEND = 3; // standard errors
enum { BRIEF_SPOTS = 6 };

// The last spot at which the player is still as at `first`.
static int end_of_freeze(const struct trace *trace, int first)
{
    const struct spot *spots = trace->spots;
    double slack_px = trace->track->noisy ? 2 * trace->noise_px : 0;
    int last = first;
    while (trace_connects(trace, last, last + 1) &&
           fabs(spots[last + 1].body_px - spots[first].body_px) <= slack_px &&
           fabs(spots[last + 1].x_px - spots[first].x_px) <= slack_px + 1)
        last++;
    return last;
}

static bool resumes_at_speed(const struct trace *trace, int first, int last)
{
    if (!trace_connects(trace, first - 2, first) || !trace_connects(trace, last, last + 2))
        return false;
    double before = trace_speed(trace, first - 2, first);
    double after = trace_speed(trace, last, last + 2);
    double first_step = trace_speed(trace, last, last + 1);
    // A slow flight stays on one row for a few ticks with no pause at all.
    double least_speed = trace->noise_px * (last - first > BRIEF_SPOTS ? 2.5 : 8);
    double slack = fabs(before) / 4 + 2 * trace->noise_px;
    return fmin(fabs(before), fabs(after)) >= least_speed && before * after > 0 &&
           fabs(after - before) <= slack && fabs(first_step - before) <= slack + 0.5;
}

// Near the apex, gravity says how long the freeze should have lasted. A ledge at that height looks
// much the same, but the player changes pose on it and walks off before falling.
static int ticks_paused_at_apex(const struct trace *trace, int first, int last)
{
    int side = (int)(APEX_SIDE_S * trace->tick_rate) + 2;
    if (trace_seconds_between(trace, first, last) < LEAST_APEX_PAUSE_S ||
        !trace_connects(trace, first - side, first) || !trace_connects(trace, last, last + side) ||
        trace->spots[first].pose != trace->spots[last].pose)
        return 0;
    struct bend rise = trace_bend(trace, first - side, first);
    struct bend fall = trace_bend(trace, last, last + side);
    double before = trace_speed(trace, first - side, first);
    double after = trace_speed(trace, last, last + side);
    if (fmin(rise.significance, fall.significance) < CLEAR_BEND || before < 0 || after > 0)
        return 0;
    double speed_in = before - rise.gravity * trace_ticks_between(trace, first - side, first) / 2;
    double speed_out = after + fall.gravity * trace_ticks_between(trace, last, last + side) / 2;
    double natural_ticks = (speed_in - speed_out) / rise.gravity;
    bool seamless = speed_out < trace->noise_px && natural_ticks < side / 2.0;
    return seamless ? trace_ticks_between(trace, first, last) - (int)lround(fmax(natural_ticks, 0))
                    : 0;
}

static int ticks_paused(const struct trace *trace, int first, int last)
{
    if (last > first && resumes_at_speed(trace, first, last))
        return trace_ticks_between(trace, first, last);
    return ticks_paused_at_apex(trace, first, last);
}

void pauses_take_out(struct trace *trace)
{
    const struct observation *observations = trace->track->observations;
    g_autofree bool *frozen = g_new0(bool, trace->count);
    g_autofree bool *paused = g_new0(bool, trace->track->count);
    int first = 0;
    while (first < trace->count) {
        int last = end_of_freeze(trace, first);
        int resumed_tick = trace->spots[first].tick + ticks_paused(trace, first, last);
        for (int spot = first + 1; spot <= last && trace->spots[spot].tick <= resumed_tick;
             spot++) {
            frozen[spot] = true;
            for (int i = trace->spots[spot - 1].observation + 1;
                 i <= trace->spots[spot].observation; i++)
                paused[i] = true;
        }
        first = last + 1;
    }
    for (int i = 1; i < trace->track->count; i++) {
        if (paused[i])
            trace->paused_ticks += observations[i].tick - observations[i - 1].tick;
        trace->sample_ticks[i] -= trace->paused_ticks;
    }
    trace_drop_spots(trace, frozen);
    for (int i = 0; i < trace->count; i++)
        trace->spots[i].tick = trace->sample_ticks[trace->spots[i].observation];
}
