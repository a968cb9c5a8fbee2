#include "timing/timestamps.h"

#include "base/quantile.h"
#include "timing/series.h"

#include <math.h>

// Intervals within these multiples of a typical one are a single period. A GIF rounds 60 fps to
// delays of 20, 10 and 20 ms.
static const double SHORTEST_PERIOD = 0.4;
static const double LONGEST_PERIOD = 1.6;
// The least lateness of several frames lies below their mean by about this many periods.
static const double JITTER_PERIODS = 0.1;
static const double FOLLOWING_GAIN = 0.1;
static const double OFF_GRID = 0.42;
static const double MOST_OFF_GRID_SHARE = 0.1;
// Closer than this to a whole rate, timestamps cannot tell the difference.
static const double WHOLE_RATE_SLACK = 4e-5;

enum {
    LOOK_AHEAD = 4,    // a late frame only means a gap when this many stay late
    STALL_PERIODS = 8, // after a longer gap the grid may start anew
};

static double mean_near(const double *intervals_s, int count, double typical_s)
{
    double sum_s = 0;
    int near = 0;
    for (int i = 0; i < count; i++) {
        if (intervals_s[i] >= SHORTEST_PERIOD * typical_s &&
            intervals_s[i] <= LONGEST_PERIOD * typical_s) {
            sum_s += intervals_s[i];
            near++;
        }
    }
    return near > 0 ? sum_s / near : typical_s;
}

// A first-order phase-locked loop. Returns the share of frames that are off the grid.
static double count_periods(const struct track *track, double period_s, int *passed)
{
    const struct observation *observations = track->observations;
    double due_s = observations[0].time_s;
    int off_grid = 0;
    for (int i = 1; i < track->count; i++) {
        double late = INFINITY;
        for (int j = i; j < MIN(i + LOOK_AHEAD, track->count); j++)
            late = MIN(late, (observations[j].time_s - due_s) / period_s - (j - i + 1));
        passed[i] = 1 + (int)lround(CLAMP(late + JITTER_PERIODS, 0, G_MAXINT / track->count - 1));
        due_s += passed[i] * period_s;
        double error_s = observations[i].time_s - due_s;
        bool stalled = passed[i] > STALL_PERIODS;
        off_grid += !stalled && fabs(error_s) > OFF_GRID * period_s;
        due_s += stalled ? error_s : FOLLOWING_GAIN * error_s;
    }
    return (double)off_grid / track->count;
}

// The slope of time against periods, by least squares, with a new intercept after each stall.
static double fit_period_s(const struct track *track, const int *passed, double period_s)
{
    double covariance = 0;
    double variance = 0;
    double period = 0;
    double mean_period = 0;
    double mean_s = 0;
    for (int i = 0, run = 0; i < track->count; i++) {
        run = passed[i] > STALL_PERIODS ? 1 : run + 1;
        period += passed[i];
        double from_mean = period - mean_period;
        mean_period += from_mean / run;
        mean_s += (track->observations[i].time_s - mean_s) / run;
        covariance += from_mean * (track->observations[i].time_s - mean_s);
        variance += from_mean * (period - mean_period);
    }
    return variance > 0 ? covariance / variance : period_s;
}

struct frame_grid frame_grid_fit(const struct track *track)
{
    struct frame_grid grid = {USUAL_FPS, true, g_new0(int, MAX(track->count, 1))};
    int count = track->count - 1;
    if (count < 1)
        return grid;
    g_autofree double *intervals_s = g_new(double, count);
    for (int i = 0; i < count; i++)
        intervals_s[i] = track->observations[i + 1].time_s - track->observations[i].time_s;

    double period_s = mean_near(intervals_s, count, median(intervals_s, count));
    period_s = mean_near(intervals_s, count, period_s); // a rounded median lets in short gaps
    grid.steady = count_periods(track, period_s, grid.passed) <= MOST_OFF_GRID_SHARE;

    grid.fps = 1 / fit_period_s(track, grid.passed, period_s);
    if (fabs(round(grid.fps) / grid.fps - 1) < WHOLE_RATE_SLACK)
        grid.fps = round(grid.fps);
    return grid;
}
