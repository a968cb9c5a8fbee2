#include "positions/scale.h"

#include "base/quantile.h"

#include <glib.h>
#include <math.h>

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

static int by_length(const void *a, const void *b)
{
    double difference = ((const struct swing *)a)->length - ((const struct swing *)b)->length;
    return (difference > 0) - (difference < 0);
}

// The median of the swings, each counted by its steps.
static double usual_swing(struct height_path path, double noise)
{
    g_autoptr(GArray) swings = height_path_swings(path, noise);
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
    double noise = height_path_noise(path);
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
