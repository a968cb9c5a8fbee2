// From a trace to what the player did: flights, each with its cause and end, slides and dashes.
#pragma once

#include "events/arcs.h"
#include "events/dashes.h"

struct events {
    struct arcs arcs;
    GArray *slides, *dashes; // of struct span, in order
};

// Also measures the trace's noise, and marks and weighs its points.
struct events events_find(struct trace *trace);
void events_free(struct events *events);

// Whether it is a jump from still ground that nothing broke into: the kind that a rule is sought
// in.
bool arc_is_plain(const struct trace *trace, const struct arc *arc);
