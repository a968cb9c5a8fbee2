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
static const double ECHO_SHARE = 0.1; // for a beat that did not have to be sought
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

// The skew along one axis, place by place.
struct profile {
    double *values;
    int length_px;
    int places; // that have an edge
    double energy;
};

static struct profile profile_of(const struct picture *picture, struct box region, enum axis axis)
{
    bool across = axis == AXIS_X;
    int length_px = across ? region.width : region.height;
    const uint8_t *corner = picture_row(picture, 0, region.y) + region.x;
    g_autofree struct skew *skews = g_new0(struct skew, length_px);
    for (ptrdiff_t line = 0; line < (across ? region.height : region.width); line++)
        add_skews(corner + line * (across ? picture->stride : 1), across ? 1 : picture->stride,
                  length_px, skews);

    struct profile profile = {.values = g_new0(double, length_px), .length_px = length_px};
    for (int i = 0; i < length_px; i++) {
        if (skews[i].edges == 0)
            continue;
        profile.values[i] = skews[i].sum / skews[i].edges * sqrt(MIN(skews[i].edges, AMPLE_EDGES));
        profile.energy += profile.values[i] * profile.values[i];
        profile.places++;
    }
    return profile;
}

// How much of the skew a beat explains.
static double share_of(const struct profile *profile, double beat_per_px)
{
    double complex turn = cexp(2 * G_PI * I * beat_per_px);
    double complex sum = 0;
    for (int i = 0; i < profile->length_px; i++)
        sum = sum * turn + profile->values[i];
    return profile->energy > 0 ? 2 * creal(sum * conj(sum)) / (profile->energy * profile->places)
                               : 0;
}

// The plainest beat, or 0 if none is plain.
static double find_beat_per_px(const struct profile *profile)
{
    double best_beat_per_px = 0;
    double best_share = fmax(LEAST_SHARE, 2 * LEAST_POWER / MAX(profile->places, 1));
    int steps = STEPS_PER_PEAK * profile->length_px;
    for (int i = (int)(SLOWEST_BEAT_PER_PX * steps); i < FASTEST_BEAT_PER_PX * steps; i++) {
        double beat_per_px = (double)i / steps;
        double share = share_of(profile, beat_per_px);
        bool is_blocks =
            fabs(remainder(beat_per_px, 1.0 / BLOCK_PX)) * profile->length_px < PEAK_WIDTH;
        if (share > best_share && !is_blocks) {
            best_share = share;
            best_beat_per_px = beat_per_px;
        }
    }
    return best_beat_per_px;
}

// A size that is rounded to whole pixels moves the beat by up to one over the whole length.
static bool echoes(const struct profile *profile, double beat_per_px)
{
    for (int i = -STEPS_PER_PEAK; i <= STEPS_PER_PEAK && beat_per_px > 0; i++)
        if (share_of(profile, beat_per_px + (double)i / (STEPS_PER_PEAK * profile->length_px)) >
            ECHO_SHARE)
            return true;
    return false;
}

void stretch_find(const struct picture *picture, struct box region, double stretch[AXIS_COUNT])
{
    struct profile across = profile_of(picture, region, AXIS_X);
    struct profile down = profile_of(picture, region, AXIS_Y);
    double across_per_px = find_beat_per_px(&across);
    double down_per_px = find_beat_per_px(&down);
    // A level has few edges along one axis, where the same beat may be too faint to find unaided.
    if (echoes(&down, across_per_px))
        down_per_px = across_per_px;
    else if (echoes(&across, down_per_px))
        across_per_px = down_per_px;
    stretch[AXIS_X] = 1 / (1 - across_per_px);
    stretch[AXIS_Y] = 1 / (1 - down_per_px);
    g_free(across.values);
    g_free(down.values);
}
