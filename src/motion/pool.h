// The few jumps on which a rule is sought.
#pragma once

#include "motion/alignment.h"

// More jumps than this add little but time; the rest are only replayed.
enum { MOST_POOLED = 16 };

// Starts zeroed. The first is the seed: the jump that the rule is grown from.
struct pool {
    struct alignment alignments[MOST_POOLED];
    int count;
};

// Fills the pool with an even spread of these arcs (as `const struct arc *`). Identical jumps round
// alike and say no more than one does, so they are entered once.
void pool_add(struct pool *pool, const struct fit_context *context, const GPtrArray *arcs);
// Whether the other rises as high as the seed, and in about the same time.
bool pool_are_peers(const struct trace *trace, const struct arc *seed, const struct arc *other);
// Moves the seed's peers next to it. Returns how many there are, with the seed.
int pool_gather_peers(struct pool *pool, const struct fit_context *context);
