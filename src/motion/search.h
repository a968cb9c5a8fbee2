// Chooses the parts of a rule by stepwise selection: the simplest that explains the most jumps.
#pragma once

#include "motion/score.h"

struct search {
    struct fit best;
    struct fit rival; // the best with other parts; its score is infinite where there is none
};

// Whether the jumps leave the choice between the two open.
static inline bool search_is_close(const struct search *search)
{
    return search->rival.score < search->best.score + RIVAL_MARGIN;
}

// Grows a rule from the pool's seed: from that alone, to the jumps like it, to those cut short.
struct search search_afresh(const struct fit_context *context, struct pool pool);
// Starts from a fit to other jumps, and ends with only the parts that these ones show.
struct search search_again(const struct fit_context *context, const struct fit *fit,
                           struct pool pool);
// A game's other jumps run the same code with other values: the launch, and perhaps the gravities.
struct search search_inherited(const struct fit_context *context, const struct fit *parent,
                               struct pool pool);
