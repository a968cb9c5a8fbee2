#include "positions/direction.h"

#include <math.h>

// A swing is timed near each end, between these shares of its length.
static const double OUTER_SHARE = 0.07, INNER_SHARE = 0.37;
// A swing that leans by more has a rest in it, on a step or a lift.
static const double PARABOLA_LEAN = 0.35;
static const double PLAIN_LEAN = 0.1;

// When the swing passes this share of its length: for the last time in its first half and for the
// first time in its second, so that noise at rest does not count.
static double passing_s(struct height_path path, struct swing swing, double share)
{
    const struct height_sample *samples = path.samples;
    double way = samples[swing.last].y - samples[swing.first].y;
    double y = samples[swing.first].y + share * way;
    int step = share < 0.5 ? -1 : 1;
    int i = step > 0 ? swing.first : swing.last;
    int end = step > 0 ? swing.last : swing.first;
    while (i + step != end && (y - samples[i + step].y) * way * step > 0)
        i += step;
    struct height_sample near = samples[i];
    struct height_sample far = samples[i + step];
    return near.time_s + (far.time_s - near.time_s) * (y - near.y) / (far.y - near.y);
}

// From -1 to 1: how much more of the time goes to the second.
static double lean(double first_s, double second_s)
{
    return first_s + second_s > 0 ? (second_s - first_s) / (first_s + second_s) : 0;
}

struct direction direction_of(struct height_path path, double usual_swing)
{
    g_autoptr(GArray) swings = height_path_swings(path, height_path_noise(path));
    double slowness = 0; // of the ends with the greater y
    double weights = 0;
    double turning_s[2] = {0}; // at the ends with the lesser y, and with the greater
    for (guint i = 0; i < swings->len; i++) {
        struct swing swing = g_array_index(swings, struct swing, i);
        bool grows = path.samples[swing.last].y > path.samples[swing.first].y;
        double start_s = passing_s(path, swing, OUTER_SHARE);
        double end_s = passing_s(path, swing, 1 - OUTER_SHARE);
        double weight = fmin(swing.length, usual_swing);
        double slowing = lean(passing_s(path, swing, INNER_SHARE) - start_s,
                              end_s - passing_s(path, swing, 1 - INNER_SHARE));
        slowness += (grows ? weight : -weight) * CLAMP(slowing, -PARABOLA_LEAN, PARABOLA_LEAN);
        weights += weight;
        turning_s[!grows] += start_s - path.samples[swing.first].time_s;
        turning_s[grows] += path.samples[swing.last].time_s - end_s;
    }
    // Under gravity, each rise and each fall is slowest at its top.
    if (fabs(slowness) > PLAIN_LEAN * weights)
        return (struct direction){slowness > 0, true};
    // A jump at constant speeds turns at once at its top, and rests on the ground.
    double rests = lean(turning_s[1], turning_s[0]);
    bool agree = rests * slowness >= 0 || fabs(slowness) < PLAIN_LEAN / 2 * weights;
    return (struct direction){agree ? rests > 0 : slowness > 0,
                              agree && fabs(rests) > 2 * PLAIN_LEAN};
}
