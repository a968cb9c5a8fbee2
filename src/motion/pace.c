#include "motion/pace.h"

#include <math.h>

#include "base/numeric.h"

static const double LEAST_PACE_RATIO = 1.22;
// Of the jump's height. Slow motion repeats pictures, which makes steps in the path.
static const double MISFIT_SHARE = 0.025;
enum { PACES_EACH_WAY = 24, PACES_TO_DOUBLE = 48, LEAST_POINTS = 6 };

// The rms distance of the arc's points from the usual path, as far as both go.
static double misfit_px(const struct trace *trace, const struct arc *usual, const struct arc *arc,
                        double pace, double delay_ticks)
{
    const struct trace_point *points = trace->points;
    double squares = 0;
    int count = 0;
    for (int i = arc->start + 1, next = usual->start + 1; i <= arc->last_free; i++, count++) {
        double tick =
            usual->crossing_tick + pace * (points[i].time_ticks - arc->crossing_tick - delay_ticks);
        while (next < usual->end && points[next].time_ticks < tick)
            next++;
        if (tick > points[next].time_ticks)
            break;
        double usual_px = points[next].body_px - usual->ground_px -
                          trace_speed(trace, next - 1, next) * (points[next].time_ticks - tick);
        squares += squared(points[i].body_px - arc->ground_px - usual_px);
    }
    return count ? sqrt(squares / count) : INFINITY;
}

// A rise alone says too little: a higher jump that is let go early looks much the same.
static bool comes_down(const struct trace *trace, const struct arc *arc)
{
    return arc->last_free - arc->start >= LEAST_POINTS &&
           trace->points[arc->last_free].body_px < arc->ground_px + arc_rise_px(arc) / 2;
}

static double rise_ticks(const struct arc *arc)
{
    return fmax(arc->top_ticks - arc->crossing_tick, 1);
}

double pace_of_arc(const struct trace *trace, const struct arc *usual, const struct arc *arc)
{
    double least_px = MISFIT_SHARE * arc_rise_px(usual) + trace->noise_px;
    if (fabs(arc_rise_px(arc) - arc_rise_px(usual)) > least_px || !comes_down(trace, usual) ||
        !comes_down(trace, arc))
        return 0;
    double rough = rise_ticks(usual) / rise_ticks(arc);
    double best = 0;
    for (int i = -PACES_EACH_WAY; i <= PACES_EACH_WAY; i++)
        for (int halves = -4; halves <= 4; halves++) {
            double pace = rough * exp2((double)i / PACES_TO_DOUBLE);
            double own_px = misfit_px(trace, usual, arc, pace, halves / 2.0);
            if (own_px < least_px) {
                least_px = own_px;
                best = pace;
            }
        }
    return best > LEAST_PACE_RATIO || best < 1 / LEAST_PACE_RATIO ? best : 0;
}
