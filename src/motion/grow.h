// Grows a fit from one jump, the seed, by taking in the jumps that follow the same rule.
#pragma once

#include "motion/fit.h"

enum { MOST_CANDIDATES = 48 };

// The seed, and then the other jumps that may belong, the highest first.
struct pool {
    struct alignment alignments[MOST_CANDIDATES];
    int count;
};

// From the seed alone, to the jumps like it, to those that were cut short.
struct fit grow_afresh(const struct fit_context *context, struct pool pool);

// Most games change only the launch for a running or a double jump. False if no launch makes the
// parent's rule explain the seed. The other parts are freed where several jumps call for it.
bool grow_from_parent(const struct fit_context *context, const struct fit *parent, struct pool pool,
                      struct fit *fit);

// The rms residual up to which a jump belongs. It is wider where the game's rule is only nearly
// ours.
double grow_tolerance_px(const struct fit_context *context, const struct fit *fit);
