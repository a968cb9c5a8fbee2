#include "grid/ghosting.h"

#include "base/kernel.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum {
    LEAST_CHANGE = 32, // in levels: more than a codec's noise
    LEAST_PIXELS = 40,
    // Frames that were blended to change their rate repeat their weights after five or six.
    TELLING_STEPS = 6,
    REACH_BINS = GHOSTING_BINS / 8, // of a peak, each way
    GAIN_ONE = 64,
};

static const double LEAD = 2;

// Tallies the second step's size as a share of the first, and returns whether the first is plain.
static bool tally(int *counts, int step, int next_step)
{
    if (abs(step) < LEAST_CHANGE)
        return false;
    long bin = lround((double)GHOSTING_BINS * next_step / step);
    if (bin >= -REACH_BINS && bin < GHOSTING_BINS)
        counts[labs(bin)]++;
    return true;
}

static double weight_near(const double *weights, int bin)
{
    double sum = 0;
    for (int i = MAX(bin - REACH_BINS, 0); i <= bin + REACH_BINS; i++)
        sum += weights[i];
    return sum;
}

// Smaller shares do no harm, and larger ones are a fade.
static int peak_bin(const double *weights)
{
    int peak = 2 * REACH_BINS;
    for (int bin = peak; bin <= GHOSTING_BINS - 2 * REACH_BINS; bin++)
        if (weight_near(weights, bin) > weight_near(weights, peak))
            peak = bin;
    return peak;
}

// A pixel that the game changes once goes on changing, each time by that share of its last step.
bool ghosting_add(struct ghosting *ghosting, const struct picture *first,
                  const struct picture *second, const struct picture *third)
{
    int forwards[GHOSTING_BINS] = {0};
    int backwards[GHOSTING_BINS] = {0};
    int changed = 0;
    for (int y = 0; y < first->height; y++) {
        const uint8_t *a = picture_row(first, 0, y);
        const uint8_t *b = picture_row(second, 0, y);
        const uint8_t *c = picture_row(third, 0, y);
        for (int x = y % 2; x < first->width; x += 2) {
            bool before = tally(forwards, b[x] - a[x], c[x] - b[x]);
            changed += tally(backwards, c[x] - b[x], b[x] - a[x]) || before;
        }
    }
    if (changed < LEAST_PIXELS)
        return false;
    for (int bin = 0; bin < GHOSTING_BINS; bin++) {
        ghosting->forwards[bin] += (double)forwards[bin] / changed;
        ghosting->backwards[bin] += (double)backwards[bin] / changed;
    }
    ghosting->steps++;
    return !ghosting_is_settled(ghosting);
}

bool ghosting_is_settled(const struct ghosting *ghosting)
{
    // Without ghosts, most pixels that change have finished at once.
    const double *weights = ghosting->forwards;
    return ghosting->steps >= TELLING_STEPS ||
           weight_near(weights, 0) > LEAD * weight_near(weights, peak_bin(weights));
}

double ghosting_share(const struct ghosting *ghosting)
{
    const double *weights = ghosting->forwards;
    int peak = peak_bin(weights);
    double weight = weight_near(weights, peak);
    // Soft edges and blended frames change by stages too, but alike when they are played backwards.
    if (ghosting->steps < TELLING_STEPS || weight <= weight_near(weights, 0) ||
        weight <= LEAD * weight_near(ghosting->backwards, peak))
        return 0;
    double sum = 0;
    for (int bin = peak - REACH_BINS; bin <= peak + REACH_BINS; bin++)
        sum += weights[bin] * bin;
    return sum / weight / GHOSTING_BINS;
}

KERNEL static void sharpen_row(const uint8_t *before, const uint8_t *ghosted, int gain,
                               uint8_t *restrict clean, int count)
{
    for (int x = 0; x < count; x++) {
        int level = GAIN_ONE * ghosted[x] + gain * (ghosted[x] - before[x]) + GAIN_ONE / 2;
        clean[x] = (uint8_t)(CLAMP(level, 0, GAIN_ONE * UINT8_MAX) / GAIN_ONE);
    }
}

void ghosting_remove(double share, const struct picture *before, const struct picture *ghosted,
                     struct picture *clean)
{
    int gain = (int)lround(GAIN_ONE * share / (1 - share));
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        for (int y = 0; y < clean->height; y++)
            sharpen_row(picture_row(before, plane, y), picture_row(ghosted, plane, y), gain,
                        picture_row(clean, plane, y), clean->width);
}
