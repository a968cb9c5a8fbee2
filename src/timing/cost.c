#include "timing/cost.h"

#include <math.h>

// A frame's cost is full at this misfit of its step, so that no glitch counts for much.
static const double FULL_MISFIT_PX = 1.5;
// Mean squares of the distance from a parabola. Rounding to whole pixels gives 1/12.
static const double ROUNDING_PX2 = 0.11;
static const double FULL_ROUGHNESS_PX2 = 0.3;

enum { NEIGHBOUR_REACH = 8, ARC_STEPS = 8 };

// The speed in the nearest frame in which a tick passed.
static struct step speed_beside(const struct step_series *series, const int *passed, int frame,
                                int direction)
{
    for (int i = 1; i <= NEIGHBOUR_REACH; i++) {
        int other = frame + direction * i;
        if (other < 0 || other >= series->count)
            break;
        if (passed[other] > 0)
            return step_per_tick(series->steps[other], passed[other]);
    }
    return (struct step){0};
}

static double step_cost(const struct step_series *series, const int *passed, int frame)
{
    struct step step = series->steps[frame];
    if (!step.known)
        return 0;
    if (passed[frame] == 0)
        return step_is_still(step) ? 0 : 1;
    double misfit_px = step_misfit_px(step, passed[frame], speed_beside(series, passed, frame, -1),
                                      speed_beside(series, passed, frame, 1));
    return MIN(misfit_px / FULL_MISFIT_PX, 1);
}

// A slow player's steps are too short to show a missing tick one by one, but its height then strays
// from a parabola by more than rounding can. NAN when the steps from `first` on are not all known.
static double arc_cost(const struct step_series *series, const int *passed, int first)
{
    struct parabola arc = steps_parabola(series->steps + first, passed + first, ARC_STEPS);
    if (!arc.known)
        return NAN;
    return arc.travel_px <= 1
               ? 0
               : CLAMP((arc.residual_px2 - ROUNDING_PX2) / (FULL_ROUGHNESS_PX2 - ROUNDING_PX2), 0,
                       1);
}

double cost_of_ticks(const struct step_series *series, const int *passed, float *costs)
{
    int count = series->count;
    g_autofree double *arcs = g_new(double, count);
    for (int i = 0; i < count; i++)
        arcs[i] = i + ARC_STEPS <= count ? arc_cost(series, passed, i) : NAN;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        // A takeoff or a landing breaks the parabola too, but on only one side of a frame.
        double arc = arcs[i];
        for (int back = ARC_STEPS / 2; back <= MIN(ARC_STEPS, i); back += ARC_STEPS / 2)
            arc = fmin(arc, arcs[i - back]);
        costs[i] = (float)fmax(step_cost(series, passed, i), arc);
        sum += costs[i];
    }
    return sum;
}
