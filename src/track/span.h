// The observations around one, as far as a cut.
#pragma once

#include "base/track.h"

enum { MOST_NEIGHBOURS = 30 }; // each way

struct span {
    int first, last;
};

// Those within `reach_s`, but at least `least` each way.
static inline struct span span_around(const struct track *track, int index, double reach_s,
                                      int least)
{
    const struct observation *at = track->observations;
    struct span span = {index, index};
    while (span.first > MAX(index - MOST_NEIGHBOURS, 0) && !at[span.first].cut &&
           (index - span.first < least || at[index].time_s - at[span.first - 1].time_s <= reach_s))
        span.first--;
    while (span.last < MIN(index + MOST_NEIGHBOURS, track->count - 1) && !at[span.last + 1].cut &&
           (span.last - index < least || at[span.last + 1].time_s - at[index].time_s <= reach_s))
        span.last++;
    return span;
}
