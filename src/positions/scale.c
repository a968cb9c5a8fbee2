#include "positions/scale.h"

#include "base/quantile.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

// Positions that are not rounded to pixels get a jump of this height, unless they are noisy.
static const double SWING_PX = 128;
static const double MOST_WHOLE_SWING_PX = 512, LEAST_WHOLE_SWING_PX = 6;
// Rounding alone gives 0.29.
static const double MOST_ROUNDING_NOISE_PX = 0.5;
static const double LEAST_NOTED_NOISE_PX = 0.1;
static const double LEAST_NOISY_SWING_PX = 24;
// A pixel's size in metres is printed with few digits, which moves each height by this share of it.
static const double OFF_LATTICE = 0.12;
static const double MOST_OFF_LATTICE_SHARE = 0.02;
static const double LONGEST_SWING_S = 3;
enum { LEAST_SWING_STEPS = 3, NOISES_IN_TURN = 8 };

// The third divided difference of four samples, scaled so that it has the noise of one.
static double jerk(const struct height_sample *samples, bool by_time)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 4; i++) {
        double share = 1;
        for (int other = 0; other < 4; other++)
            if (other != i)
                share /= by_time ? samples[i].time_s - samples[other].time_s : i - other;
        sum += share * (samples[i].y - samples[0].y);
        squares += share * share;
    }
    return fabs(sum) / sqrt(squares);
}

// A log may run faster than the game and so repeat its places, or give the time of drawing for a
// game that moves by ticks. Neither is noise in the height, so the lesser of two readings counts.
static double noise_of(struct height_path path)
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

struct swing {
    double length;
    int steps;
};

static int by_length(const void *a, const void *b)
{
    double difference = ((const struct swing *)a)->length - ((const struct swing *)b)->length;
    return (difference > 0) - (difference < 0);
}

// From each turning point to the next. A teleport takes too few steps to count, and a lift too
// long.
static GArray *swings_of(struct height_path path, double least_turn)
{
    GArray *swings = g_array_new(FALSE, FALSE, sizeof(struct swing));
    const struct height_sample *samples = path.samples;
    int steps = 0;
    double moving_s = 0;
    for (int i = 1, start = 0, end = 0; i <= path.count; i++) {
        double length = samples[end].y - samples[start].y;
        double further = i < path.count ? samples[i].y - samples[end].y : 0;
        if (i == path.count || (further * length < 0 && fabs(further) > least_turn)) {
            if (steps >= LEAST_SWING_STEPS && moving_s <= LONGEST_SWING_S)
                g_array_append_vals(swings, (&(struct swing){fabs(length), steps}), 1);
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

// The median of the swings, each counted by its steps.
static double usual_swing(struct height_path path, double noise)
{
    g_autoptr(GArray) swings = swings_of(path, NOISES_IN_TURN * noise);
    g_array_sort(swings, by_length);
    double steps = 0;
    for (guint i = 0; i < swings->len; i++)
        steps += g_array_index(swings, struct swing, i).steps / 2.0;
    for (guint i = 0; i < swings->len; i++) {
        steps -= g_array_index(swings, struct swing, i).steps;
        if (steps <= 0)
            return g_array_index(swings, struct swing, i).length;
    }
    return 0;
}

// The length of which nearly all steps are multiples, or 0.
static double lattice_of(struct height_path path, double least)
{
    g_autofree double *steps = g_new(double, path.count);
    int count = 0;
    for (int i = 0; i < path.count; i++)
        steps[i] = path.samples[i].y;
    median(steps, path.count); // sorts them
    for (int i = 1; i < path.count; i++)
        if (steps[i] - steps[i - 1] > OFF_LATTICE * least)
            steps[count++] = steps[i] - steps[i - 1];
    if (count == 0)
        return 0;
    double size = quantile(steps, count, 0);
    double sum = 0;
    double multiples = 0;
    int off = 0;
    for (int i = 0; i < count; i++) {
        off += fabs(remainder(steps[i], size)) > OFF_LATTICE * size;
        sum += steps[i];
        multiples += round(steps[i] / size);
        size = sum / multiples;
    }
    return size >= least && off <= MOST_OFF_LATTICE_SHARE * count ? size : 0;
}

// Pixels come 1, 16 or 100 to a unit, which the digits of a log may blur.
static double plainest(double px_per_unit)
{
    const double blur = 1e-3;
    double above_one = fmax(px_per_unit, 1 / px_per_unit);
    if (fabs(round(above_one) / above_one - 1) > blur)
        return px_per_unit;
    return px_per_unit >= 1 ? round(above_one) : 1 / round(above_one);
}

struct position_scale position_scale_of(struct height_path path)
{
    double noise = noise_of(path);
    double swing = usual_swing(path, noise);
    if (swing == 0)
        return (struct position_scale){.px_per_unit = 1};
    double pixel = lattice_of(path, swing / MOST_WHOLE_SWING_PX);
    if (pixel > 0 && swing >= LEAST_WHOLE_SWING_PX * pixel &&
        noise <= 2 * MOST_ROUNDING_NOISE_PX * pixel)
        return (struct position_scale){plainest(1 / pixel), swing, true,
                                       noise > MOST_ROUNDING_NOISE_PX * pixel};
    double px_per_unit = SWING_PX / swing;
    if (noise * px_per_unit > MOST_ROUNDING_NOISE_PX)
        px_per_unit = fmax(MOST_ROUNDING_NOISE_PX / noise, LEAST_NOISY_SWING_PX / swing);
    return (struct position_scale){px_per_unit, swing, false,
                                   noise * px_per_unit > LEAST_NOTED_NOISE_PX};
}
