#include "positions/path.h"

#include "base/quantile.h"
#include "base/trend.h"

#include <math.h>
#include <stdbool.h>

static const double LONGEST_SWING_S = 3;
enum { LEAST_SWING_STEPS = 3, NOISES_IN_TURN = 8 };

static double jerk(const struct height_sample *samples, bool by_time)
{
    double times[4];
    double heights[4];
    for (int i = 0; i < 4; i++) {
        times[i] = by_time ? samples[i].time_s : i;
        heights[i] = samples[i].y;
    }
    return fabs(third_difference(times, heights));
}

// A log may run faster than the game and so repeat its places, or give the time of drawing for a
// game that moves by ticks. Neither is noise in the height, so the lesser of two readings counts.
double height_path_noise(struct height_path path)
{
    g_autofree struct height_sample *moves = g_new(struct height_sample, path.count);
    int count = 0;
    for (int i = 0; i < path.count; i++)
        if (count == 0 || (path.samples[i].y != moves[count - 1].y &&
                           path.samples[i].time_s > moves[count - 1].time_s))
            moves[count++] = path.samples[i];
    if (count < 4)
        return 0;
    g_autofree double *jerks = g_new(double, count);
    double least = INFINITY;
    for (int by_time = 0; by_time <= 1; by_time++) {
        for (int i = 0; i + 3 < count; i++)
            jerks[i] = jerk(&moves[i], by_time);
        least = fmin(least, median(jerks, count - 3));
    }
    const double median_per_noise = 0.6745; // of a normal distribution
    return least / median_per_noise;
}

GArray *height_path_swings(struct height_path path, double noise)
{
    double least_turn = NOISES_IN_TURN * noise;
    GArray *swings = g_array_new(FALSE, FALSE, sizeof(struct swing));
    const struct height_sample *samples = path.samples;
    int steps = 0;
    double moving_s = 0;
    for (int i = 1, start = 0, end = 0; i <= path.count; i++) {
        double length = samples[end].y - samples[start].y;
        double further = i < path.count ? samples[i].y - samples[end].y : 0;
        if (i == path.count || (further * length < 0 && fabs(further) > least_turn)) {
            if (steps >= LEAST_SWING_STEPS && moving_s <= LONGEST_SWING_S)
                g_array_append_vals(swings, (&(struct swing){start, end, fabs(length), steps}), 1);
            start = end;
            length = moving_s = steps = 0;
        }
        if (further != 0 && further * length >= 0) {
            steps++;
            moving_s += samples[i].time_s - samples[i - 1].time_s;
            end = i;
        }
    }
    return swings;
}
