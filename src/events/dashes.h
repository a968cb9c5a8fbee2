// Dashes show in the sideways movement alone.
#pragma once

#include "events/trace.h"

struct span {
    int first, last; // points
};

// Returns them (as struct span) in order, and marks their points.
GArray *dashes_find(struct trace *trace);
