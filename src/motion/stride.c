#include "motion/stride.h"

#include <math.h>

#include "base/numeric.h"
#include "events/events.h"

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

// A game may draw its pictures between its own updates. Its rises, traced back, then leave the
// ground at all phases.
static bool starts_in_step(const struct trace *trace, struct arcs arcs)
{
    g_autofree double *phases = g_new(double, arcs.count + 1);
    g_autofree double *launches = g_new(double, arcs.count + 1);
    int count = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        if (!arc->rested || !arc_is_plain(trace, arc) || arc->faint)
            continue;
        launches[count] = arc->launch;
        phases[count++] = arc->crossing_tick;
    }
    if (count < 3)
        return true;
    double launch = median(launches, count);
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < count; i++) {
        sine += sin(2 * G_PI * phases[i]);
        cosine += cos(2 * G_PI * phases[i]);
    }
    for (int i = 0; i < count; i++)
        phases[i] = fabs(remainder(phases[i] - atan2(sine, cosine) / (2 * G_PI), 1));
    return median(phases, count) < fmax(LOCKED_PHASE_TICKS / 2, 2 * trace->noise_px / launch);
}

struct families *stride_find_families(const struct trace *trace, struct arcs arcs)
{
    if (trace_shows_each_tick(trace) && starts_in_step(trace, arcs))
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
