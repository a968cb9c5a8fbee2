// Sorts the jumps into families, each of which follows one rule. A flight in none is an event.
#pragma once

#include "motion/search.h"

enum { MOST_FAMILIES = 6, NO_FAMILY = -1 };

struct family {
    struct fit_context context; // as it was for the fit
    struct search search;
    enum cause cause;
    double *table_px; // that its rule points to, or NULL
};

// How much of a jump follows its family's rule.
enum extent {
    EXTENT_WHOLE,
    EXTENT_RISE,    // something else happens on the way down
    EXTENT_STOPPED, // it is cut off before the rule's apex
};

struct member {
    int family;
    struct alignment alignment;
    enum extent extent;
    double pace; // as pace_of_arc gives it
};

struct families {
    struct fit_context context;
    struct family items[MOST_FAMILIES]; // the first is the game's main jump, and the others' parent
    int count;
    struct member *members; // one for each arc
};

// `stride` is as in struct fit_context.
struct families *families_find(const struct trace *trace, struct arcs arcs, int stride);
void families_free(struct families *families);
