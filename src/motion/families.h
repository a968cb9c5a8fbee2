// Sorts the jumps into families, each of which follows one rule.
#pragma once

#include "motion/fit.h"

enum { MOST_FAMILIES = 6, NO_FAMILY = -1 };

struct family {
    struct fit_context context; // as it was for the fit
    struct fit fit;
    enum origin origin;
    int parent;          // the family that lent all but the launch, or NO_FAMILY
    double tolerance_px; // the rms residual up to which a jump belongs
};

struct member {
    int family;
    struct alignment alignment;
    bool bumped; // follows the family's rule only up to a ceiling
};

struct families {
    struct fit_context context;
    struct family items[MOST_FAMILIES];
    int count;
    struct member *members; // one for each arc
};

struct families *families_find(const struct trace *trace, struct arcs arcs);
void families_free(struct families *families);
