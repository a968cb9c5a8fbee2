#include "motion/stride.h"

#include <math.h>

#include "base/numeric.h"

// Takeoffs this near to a picture may show a game that updates with the pictures.
static const double LOCKED_PHASE_TICKS = 0.2;
enum { MOST_STRIDE = 6 };

// The mean square over the jumps of the main rule, and whether they all start in step.
static double main_misfit(const struct families *families, struct arcs arcs, int *count,
                          bool *on_pictures)
{
    double sum = 0;
    *count = 0;
    *on_pictures = true;
    for (int i = 0; i < arcs.count; i++) {
        const struct member *member = &families->members[i];
        if (member->family == 0 && member->extent == EXTENT_WHOLE) {
            sum += squared(member->alignment.rms_px);
            ++*count;
            *on_pictures &= fabs(remainder(member->alignment.takeoff / families->context.stride,
                                           1)) < LOCKED_PHASE_TICKS;
        }
    }
    return sum / MAX(*count, 1);
}

struct families *stride_find_families(const struct trace *trace, struct arcs arcs)
{
    if (trace_shows_each_tick(trace))
        return families_find(trace, arcs, 1);
    int stride = (int)CLAMP(round(USUAL_TICK_RATE / trace->tick_rate), 2, MOST_STRIDE);
    struct families *between = families_find(trace, arcs, stride);
    int counts[2];
    bool on_pictures = false;
    double misfit = main_misfit(between, arcs, &counts[0], &on_pictures);
    if (!trace->is_locked || trace_is_sparse(trace) || !on_pictures)
        return between;

    // The game may be as slow as its pictures. That has fewer unknowns, so it may fit a little
    // worse.
    struct families *locked = families_find(trace, arcs, 1);
    bool wins = main_misfit(locked, arcs, &counts[1], &on_pictures) <=
                    1.3 * fmax(misfit, squared(trace->noise_px)) &&
                counts[1] >= counts[0];
    families_free(wins ? between : locked);
    return wins ? locked : between;
}
