#include "timing/beat.h"

#include <complex.h>

// A slower beat is that of a rate so near the frame rate that its slips show it.
static const double SLOWEST_SHARE = 0.07, STEP_SHARE = 0.0005; // of the frame rate

// Adds the periodogram of one stretch of movement. Returns whether it has any repeats.
static bool add_stretch(const struct series *series, int first, int end, double *powers, int count)
{
    int moves = 0;
    for (int i = first; i < end; i++)
        moves += series->samples[i].moved;
    if (moves == 0 || moves == end - first)
        return false;
    g_autofree double complex *sums = g_new0(double complex, count);
    double frames = 0;
    for (int i = first; i < end; i++) {
        frames += series->samples[i].interval_s * series->fps;
        double complex wave = cexp(2 * G_PI * I * SLOWEST_SHARE * frames) *
                              (series->samples[i].moved - (double)moves / (end - first));
        double complex turn = cexp(2 * G_PI * I * STEP_SHARE * frames);
        for (int step = 0; step < count; step++, wave *= turn)
            sums[step] += wave;
    }
    for (int step = 0; step < count; step++)
        powers[step] += creal(sums[step] * conj(sums[step]));
    return true;
}

// Each stretch has a phase of its own, since a game may lose time while the player rests.
double beat_rate(const struct series *series)
{
    int count = (int)((0.5 - SLOWEST_SHARE) / STEP_SHARE) + 1;
    g_autofree double *powers = g_new0(double, count);
    bool repeats = false;
    for (int i = 0, first = 0; i <= series->count; i++)
        if (i == series->count || series->samples[i].idle || !series->samples[i].seen) {
            repeats |= add_stretch(series, first, i, powers, count);
            first = i + 1;
        }
    int peak = 0;
    for (int step = 1; step < count; step++)
        peak = powers[step] > powers[peak] ? step : peak;
    return repeats ? (SLOWEST_SHARE + peak * STEP_SHARE) * series->fps : 0;
}
