#include "motion/stride.h"

#include <complex.h>
#include <math.h>

#include "base/numeric.h"
#include "motion/score.h"

enum { MOST_STRIDE = 6, LEAST_COPIES = 3, MOST_COMPARED = 32 };
static const double REPEATING_FRAMES_TICK = 1.25;
static const double AS_WELL_RATIO = 1.3; // between two misfits
// The mean resultant length of phases: 1 if all are the same, and 0 if they are spread evenly.
static const double LOCKED_PHASES = 0.7;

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

static int points_of(const struct arc *arc)
{
    return arc->end - arc->start;
}

static bool is_copy(const struct trace *trace, const struct arc *arc, const struct arc *other)
{
    if (points_of(arc) != points_of(other))
        return false;
    for (int i = 1; arc->start + i < arc->end; i++)
        if (fabs(trace->points[arc->start + i].body_px - arc->ground_px -
                 trace->points[other->start + i].body_px + other->ground_px) > 1)
            return false;
    return true;
}

// A recorder that repeats pictures shows how seldom they are drawn. If more ticks lay between them,
// jumps would start at various moments, and those of one height and length would not be copies.
static bool seems_as_slow_as_drawn(const struct trace *trace, struct arcs arcs)
{
    const struct track *track = trace->track;
    if (track->count <= REPEATING_FRAMES_TICK * track->observations[track->count - 1].tick)
        return false;
    const struct arc *end = arcs.items + MIN(arcs.count, MOST_COMPARED);
    for (const struct arc *arc = arcs.items; arc < end; arc++) {
        int copies = 0;
        int peers = 0;
        for (const struct arc *other = arcs.items; other < end && arc->cause == CAUSE_GROUND;
             other++) {
            peers +=
                pool_are_peers(trace, arc, other) && abs(points_of(arc) - points_of(other)) <= 1;
            copies += is_copy(trace, arc, other);
        }
        if (copies >= LEAST_COPIES && 3 * copies > 2 * peers)
            return true;
    }
    return false;
}

// A slow game has fewer unknowns, so it may fit a little worse, but it may not take a further part
// to make up for takeoffs between pictures.
static bool fits_as_well(const struct families *locked, const struct families *between,
                         struct arcs arcs)
{
    int counts[2];
    double misfit =
        fmax(main_misfit(between, arcs, &counts[0]), squared(locked->context.trace->noise_px));
    return main_misfit(locked, arcs, &counts[1]) <= AS_WELL_RATIO * misfit &&
           counts[1] >= counts[0] && price_of_parts(locked) <= price_of_parts(between);
}

// Constant speeds meet in a point that no picture shows. Any other formula that fits is kept, since
// the jumps of a script are copies too.
static bool invents_ticks(const struct families *locked, const struct families *between,
                          struct arcs arcs)
{
    int count = 0;
    return between->items[0].search.best.hypothesis.steady ||
           (locked->items[0].table_px &&
            main_misfit(between, arcs, &count) > squared(2 * ROUNDING_NOISE_PX));
}

// By the held jumps, since a release can make up for a takeoff that was misread.
static bool starts_between_pictures(const struct families *between, struct arcs arcs)
{
    double complex sum = 0;
    int count = 0;
    for (const struct member *member = between->members; member < between->members + arcs.count;
         member++)
        if (member->family == 0 && member->extent == EXTENT_WHOLE &&
            member->alignment.release_step == HELD) {
            sum += cexp(2 * M_PI * I * member->alignment.takeoff / between->context.stride);
            count++;
        }
    return cabs(sum) < LOCKED_PHASES * count;
}

// An engine that draws between its ticks, as Unity does, moves as evenly as one that draws each
// tick. Only its takeoffs give it away, and a part of the rise may stand in for those.
static struct families *find_for_even_pictures(const struct trace *trace, struct arcs arcs)
{
    struct families *locked = families_find(trace, arcs, 1);
    const struct fit *fit = &locked->items[0].search.best;
    int counts[2];
    if (locked->items[0].table_px ||
        (main_misfit(locked, arcs, &counts[0]) <= AS_WELL_RATIO * squared(trace->noise_px) &&
         !hypothesis_shapes_rise(&fit->hypothesis)))
        return locked;
    struct families *between = families_find(trace, arcs, 2);
    main_misfit(between, arcs, &counts[1]);
    bool wins = starts_between_pictures(between, arcs) && counts[1] >= counts[0] &&
                price_of_parts(between) <= price_of_parts(locked) &&
                between->items[0].search.best.score + PART_PENALTY < fit->score;
    families_free(wins ? locked : between);
    return wins ? between : locked;
}

struct families *stride_find_families(const struct trace *trace, struct arcs arcs)
{
    if (trace_shows_each_tick(trace))
        return find_for_even_pictures(trace, arcs);
    int stride = (int)CLAMP(round(USUAL_TICK_RATE / trace->tick_rate), 2, MOST_STRIDE);
    struct families *between = families_find(trace, arcs, stride);
    bool may_be_slow = trace->is_locked && !trace_is_sparse(trace);
    bool seems_slow = seems_as_slow_as_drawn(trace, arcs);
    if (!may_be_slow && !seems_slow)
        return between;

    // The game may be as slow as its pictures.
    struct families *locked = families_find(trace, arcs, 1);
    bool wins = (may_be_slow && fits_as_well(locked, between, arcs)) ||
                (seems_slow && invents_ticks(locked, between, arcs));
    families_free(wins ? between : locked);
    return wins ? locked : between;
}
