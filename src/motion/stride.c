#include "motion/stride.h"

#include <math.h>

#include "base/numeric.h"
#include "motion/score.h"

enum { MOST_STRIDE = 6 };

// The mean square over the jumps of the main rule.
static double main_misfit(const struct families *families, struct arcs arcs, int *count)
{
    double sum = 0;
    *count = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct member *member = &families->members[i];
        if (member->family == 0 && member->extent == EXTENT_WHOLE) {
            sum += squared(member->alignment.rms_px);
            ++*count;
        }
    }
    return sum / MAX(*count, 1);
}

static double price_of_parts(const struct families *families)
{
    return score_of_parts(&families->items[0].search.best.hypothesis);
}

struct families *stride_find_families(const struct trace *trace, struct arcs arcs)
{
    if (trace_shows_each_tick(trace))
        return families_find(trace, arcs, 1);
    int stride = (int)CLAMP(round(USUAL_TICK_RATE / trace->tick_rate), 2, MOST_STRIDE);
    struct families *between = families_find(trace, arcs, stride);
    if (!trace->is_locked || trace_is_sparse(trace))
        return between;

    // The game may be as slow as its pictures. That has fewer unknowns, so it may fit a little
    // worse, but it may not take a further part to make up for takeoffs between pictures.
    struct families *locked = families_find(trace, arcs, 1);
    int counts[2];
    double misfit = main_misfit(between, arcs, &counts[0]);
    bool wins =
        main_misfit(locked, arcs, &counts[1]) <= 1.3 * fmax(misfit, squared(trace->noise_px)) &&
        counts[1] >= counts[0] && price_of_parts(locked) <= price_of_parts(between);
    families_free(wins ? between : locked);
    return wins ? locked : between;
}
