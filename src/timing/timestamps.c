#include "timing/timestamps.h"

#include "base/quantile.h"

#include <math.h>

static const double FPS_OF_ONE_FRAME = 60;
// Intervals within these multiples of a typical one are a single beat. A GIF rounds 60 fps to
// delays of 20, 10 and 20 ms.
static const double SHORTEST_BEAT = 0.4;
static const double LONGEST_BEAT = 1.6;
// The least lateness of several frames lies below their mean by about this many beats.
static const double JITTER_BEATS = 0.1;
static const double FOLLOWING_GAIN = 0.1;
static const double OFF_BEAT = 0.42;
static const double MOST_OFF_BEAT_SHARE = 0.1;
// Closer than this to a whole rate, timestamps cannot tell the difference.
static const double WHOLE_RATE_SLACK = 4e-5;

enum {
    LOOK_AHEAD = 4,  // a late frame only means a gap when this many stay late
    STALL_BEATS = 8, // after a longer gap the beat may start anew
};

static double mean_near(const double *intervals_s, int count, double typical_s)
{
    double sum_s = 0;
    int near = 0;
    for (int i = 0; i < count; i++) {
        if (intervals_s[i] >= SHORTEST_BEAT * typical_s &&
            intervals_s[i] <= LONGEST_BEAT * typical_s) {
            sum_s += intervals_s[i];
            near++;
        }
    }
    return near > 0 ? sum_s / near : typical_s;
}

// A first-order phase-locked loop. Returns the share of frames that are off the beat.
static double count_beats(const struct track *track, double beat_s, int *passed)
{
    const struct observation *observations = track->observations;
    double due_s = observations[0].time_s;
    int off_beat = 0;
    for (int i = 1; i < track->count; i++) {
        double late = INFINITY;
        for (int j = i; j < MIN(i + LOOK_AHEAD, track->count); j++)
            late = MIN(late, (observations[j].time_s - due_s) / beat_s - (j - i + 1));
        passed[i] = 1 + (int)lround(CLAMP(late + JITTER_BEATS, 0, G_MAXINT / track->count - 1));
        due_s += passed[i] * beat_s;
        double error_s = observations[i].time_s - due_s;
        bool stalled = passed[i] > STALL_BEATS;
        off_beat += !stalled && fabs(error_s) > OFF_BEAT * beat_s;
        due_s += stalled ? error_s : FOLLOWING_GAIN * error_s;
    }
    return (double)off_beat / track->count;
}

// The slope of time against beats, by least squares, with a new intercept after each stall.
static double fit_beat_s(const struct track *track, const int *passed, double beat_s)
{
    double covariance = 0;
    double variance = 0;
    double beat = 0;
    double mean_beat = 0;
    double mean_s = 0;
    for (int i = 0, run = 0; i < track->count; i++) {
        run = passed[i] > STALL_BEATS ? 1 : run + 1;
        beat += passed[i];
        double from_mean = beat - mean_beat;
        mean_beat += from_mean / run;
        mean_s += (track->observations[i].time_s - mean_s) / run;
        covariance += from_mean * (track->observations[i].time_s - mean_s);
        variance += from_mean * (beat - mean_beat);
    }
    return variance > 0 ? covariance / variance : beat_s;
}

struct frame_grid frame_grid_fit(const struct track *track)
{
    struct frame_grid grid = {FPS_OF_ONE_FRAME, true, g_new0(int, MAX(track->count, 1))};
    int count = track->count - 1;
    if (count < 1)
        return grid;
    g_autofree double *intervals_s = g_new(double, count);
    for (int i = 0; i < count; i++)
        intervals_s[i] = track->observations[i + 1].time_s - track->observations[i].time_s;

    // The beat is the usual interval, or a short one where most frames follow a gap.
    double usual_s = mean_near(intervals_s, count, median(intervals_s, count));
    usual_s = mean_near(intervals_s, count, usual_s); // a rounded median lets in short gaps
    double short_s = mean_near(intervals_s, count, quantile(intervals_s, count, 0.1));
    double usual_off = count_beats(track, usual_s, grid.passed);
    double short_off = count_beats(track, short_s, grid.passed);
    bool is_short = usual_off > MOST_OFF_BEAT_SHARE && short_off < MOST_OFF_BEAT_SHARE / 4;
    double beat_s = is_short ? short_s : usual_s;
    grid.steady = count_beats(track, beat_s, grid.passed) <= MOST_OFF_BEAT_SHARE;

    grid.fps = 1 / fit_beat_s(track, grid.passed, beat_s);
    if (fabs(round(grid.fps) / grid.fps - 1) < WHOLE_RATE_SLACK)
        grid.fps = round(grid.fps);
    return grid;
}
