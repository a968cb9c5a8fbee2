// Chooses the parts of a rule by stepwise selection: the simplest that explains the most jumps.
#pragma once

#include <math.h>

#include "motion/score.h"

enum { MOST_ALTERNATIVES = 12 };

// How all the jumps of a fit were moved by a tick.
enum shift {
    SHIFT_NONE,
    SHIFT_LATER_TAKEOFF,
    SHIFT_EARLIER_TAKEOFF,
    SHIFT_EARLIER_RELEASE,
    SHIFT_LATER_RELEASE,
    SHIFT_COUNT,
};

struct search {
    struct fit best;
    struct fit rival; // the best with other parts; its score is infinite where there is none
    // The best of all that were tried, no two with the same parts and shift.
    struct alternative {
        struct hypothesis hypothesis;
        double score;
        enum shift shift;
    } alternatives[MOST_ALTERNATIVES];
    int alternative_count;
};

// Whether the jumps leave the choice between that and the best open. A part's penalty is set to
// keep out what the game lacks, so a common one that it keeps out may be there all the same.
static inline bool search_allows(const struct search *search, const struct alternative *other)
{
    // Each jump chose its own release, which gains about as much by luck as a further part does.
    if (other->shift >= SHIFT_EARLIER_RELEASE)
        return other->score < search->best.score + PART_PENALTY;
    double excess = score_of_parts(&other->hypothesis) - score_of_parts(&search->best.hypothesis);
    bool reshapes = hypothesis_shapes_rise(&other->hypothesis) &&
                    !hypothesis_shapes_rise(&search->best.hypothesis);
    return other->score - (reshapes ? 0 : fmax(excess, 0) / 2) < search->best.score + RIVAL_MARGIN;
}

// Grows a rule from the pool's seed: from that alone, to the jumps like it, to those cut short.
struct search search_afresh(const struct fit_context *context, struct pool pool);
// Starts from a fit to other jumps, and ends with only the parts that these ones show.
struct search search_again(const struct fit_context *context, const struct fit *fit,
                           struct pool pool);
// A game's other jumps run the same code with other values: the launch, and perhaps the gravities.
struct search search_inherited(const struct fit_context *context, const struct fit *parent,
                               struct pool pool);
