#include "grid/stretch.h"

#include <complex.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum {
    LEAST_SLOPE = 16, // in levels of luma
    AMPLE_EDGES = 8,  // in one place; more add no weight
    STEPS_PER_PEAK = 3,
    // Tiles and a codec's blocks beat too, at the harmonics of this.
    BLOCK_PX = 16,
};

static const double SLOWEST_BEAT_PER_PX = 0.07;
static const double FASTEST_BEAT_PER_PX = 0.48;
// Of all skew, a stretch explains 0.3 to 0.5 and a row of equal tiles up to 0.2.
static const double LEAST_SHARE = 0.25;
static const double LEAST_POWER = 20; // in multiples of what chance gives on average
static const double PEAK_WIDTH = 0.6; // in beats over the whole length

struct skew {
    int edges;
    double sum; // each from -1 to 1: which of its neighbours shares the step
};

static void add_skews(const uint8_t *luma, ptrdiff_t along, int length_px, struct skew *skews)
{
    for (int i = 2; i + 1 < length_px; i++) {
        const uint8_t *pixel = luma + i * along;
        int slope = pixel[0] - pixel[-along];
        int sign = slope > 0 ? 1 : -1;
        int before = MAX(sign * (pixel[-along] - pixel[-2 * along]), 0);
        int after = MAX(sign * (pixel[along] - pixel[0]), 0);
        if (abs(slope) < MAX(LEAST_SLOPE, MAX(before, after)))
            continue;
        skews[i].edges++;
        skews[i].sum += (double)(after - before) / (before + abs(slope) + after);
    }
}

static double power_at(const double *values, int count, double beat_per_px)
{
    double complex turn = cexp(2 * G_PI * I * beat_per_px);
    double complex sum = 0;
    for (int i = 0; i < count; i++)
        sum = sum * turn + values[i];
    return creal(sum * conj(sum));
}

double stretch_find(const struct picture *picture, struct box region, enum axis axis)
{
    bool across = axis == AXIS_X;
    int length_px = across ? region.width : region.height;
    const uint8_t *corner = picture_row(picture, 0, region.y) + region.x;
    g_autofree struct skew *skews = g_new0(struct skew, length_px);
    for (ptrdiff_t line = 0; line < (across ? region.height : region.width); line++)
        add_skews(corner + line * (across ? picture->stride : 1), across ? 1 : picture->stride,
                  length_px, skews);

    g_autofree double *values = g_new0(double, length_px);
    double energy = 0;
    int places = 0;
    for (int i = 0; i < length_px; i++) {
        if (skews[i].edges == 0)
            continue;
        values[i] = skews[i].sum / skews[i].edges * sqrt(MIN(skews[i].edges, AMPLE_EDGES));
        energy += values[i] * values[i];
        places++;
    }

    double best_beat_per_px = 0;
    double best_power = energy * fmax(LEAST_SHARE * places / 2, LEAST_POWER);
    int steps = STEPS_PER_PEAK * length_px;
    for (int i = (int)(SLOWEST_BEAT_PER_PX * steps); i < FASTEST_BEAT_PER_PX * steps; i++) {
        double beat_per_px = (double)i / steps;
        double power = power_at(values, length_px, beat_per_px);
        bool is_blocks = fabs(remainder(beat_per_px, 1.0 / BLOCK_PX)) * length_px < PEAK_WIDTH;
        if (power > best_power && !is_blocks) {
            best_power = power;
            best_beat_per_px = beat_per_px;
        }
    }
    return 1 / (1 - best_beat_per_px);
}
