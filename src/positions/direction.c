#include "positions/direction.h"

#include <math.h>

// Long enough for gravity to show through rounding, and short beside a jump.
static const double SPAN_S = 0.08;

struct votes {
    double sum, weight;
};

static void vote(struct votes *votes, double value)
{
    votes->sum += value;
    votes->weight += fabs(value);
}

double direction_upwardness(struct height_path path, double least)
{
    const struct height_sample *samples = path.samples;
    struct votes bends = {0};
    struct votes rests = {0};
    for (int i = 1, first = 0, last = 0; i + 1 < path.count; i++) {
        while (first + 1 < i && samples[i].time_s - samples[first + 1].time_s >= SPAN_S)
            first++;
        while (last + 1 < path.count && samples[last].time_s - samples[i].time_s < SPAN_S)
            last++;
        double before = samples[first].y - samples[i].y;
        double after = samples[last].y - samples[i].y;
        double before_s = samples[i].time_s - samples[first].time_s;
        double after_s = samples[last].time_s - samples[i].time_s;
        if (before_s <= 0 || after_s <= 0)
            continue;
        // A player leaves the ground and meets it at speed, but comes to the top of a jump slowly.
        // The root keeps a teleport from outweighing the rest.
        if ((fabs(before) < least) != (fabs(after) < least))
            vote(&rests, copysign(sqrt(fabs(before + after)), before + after));
        // Gravity pulls all through a flight, and the push against it is brief.
        double bend = (before / before_s + after / after_s) * SPAN_S;
        if (fabs(bend) >= least)
            vote(&bends, bend < 0 ? 1 : -1);
    }
    return (bends.sum / fmax(bends.weight, 1) + (rests.weight > 0 ? rests.sum / rests.weight : 0)) /
           2;
}
