#include "timing/series.h"

#include "base/quantile.h"
#include "timing/timestamps.h"

#include <math.h>

// A repeated picture changes by a codec's noise only: this share of what the last movement brought.
static const double REPEAT_CHANGE = 0.4;
// Recorders and slow motion hold a picture for less than both of these.
static const double LONGEST_REPEAT_S = 0.13;
// Along one axis, an impulse is taken to come about this often.
static const double IMPULSE_INTERVAL_S = 2.5;
static const float STRETCH_SIGMA_PX = 0.8F;
enum { MOST_REPEATS = 3 };

static void read_positions(const struct track *track, struct sample *samples)
{
    bool restarts = true;
    double moving_change = 0;
    for (int i = 0, last = 0; i < track->count; i++) {
        const struct observation *now = &track->observations[i];
        const struct observation *before = &track->observations[last];
        struct sample *sample = &samples[i];
        restarts |= now->cut || now->camera_in_doubt;
        sample->seen = now->sighting == SIGHTING_SEEN && !now->fixed;
        sample->new_picture = now->change > REPEAT_CHANGE * moving_change;
        if (!sample->seen)
            continue;
        sample->px[AXIS_X] = now->body_x + now->camera_x;
        sample->px[AXIS_Y] = now->body_y + now->camera_y;
        // The doubt in a stretched body changes slowly, and so hardly blurs a stride.
        sample->sigma_px = track->deforms ? fminf(now->sigma_px, STRETCH_SIGMA_PX) : now->sigma_px;
        sample->restarts = restarts;
        sample->new_pose = now->pose != before->pose || now->mirrored != before->mirrored;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            sample->moved |= fabs(sample->px[axis] - samples[last].px[axis]) >= STILL_PX;
        moving_change = sample->moved ? now->change : moving_change;
        sample->new_picture |= sample->moved;
        restarts = false;
        last = i;
    }
}

static void mark_halts(struct sample *samples, int count)
{
    double halt_s = 0;
    for (int i = 0, first = 0; i <= count; i++) {
        if (i < count && !samples[i].moved) {
            halt_s += samples[i].interval_s;
            continue;
        }
        bool is_long = halt_s > LONGEST_REPEAT_S && i - first > MOST_REPEATS;
        for (int j = first; j < i; j++) {
            samples[j].idle = is_long;
            samples[j].rests = is_long && j > first;
        }
        first = i + 1;
        halt_s = 0;
    }
}

static double fast_speed_px_s(const struct sample *samples, int count, double fps)
{
    g_autofree double *speeds = g_new(double, MAX(count, 1));
    int moves = 0;
    double elapsed_s = 0;
    for (int i = 1, last = 0; i < count; i++) {
        elapsed_s += samples[i].interval_s;
        if (!samples[i].moved)
            continue;
        if (!samples[i].restarts && elapsed_s > 0)
            speeds[moves++] = MAX(fabs(samples[i].px[AXIS_X] - samples[last].px[AXIS_X]),
                                  fabs(samples[i].px[AXIS_Y] - samples[last].px[AXIS_Y])) /
                              elapsed_s;
        elapsed_s = 0;
        last = i;
    }
    return MAX(moves ? quantile(speeds, moves, 0.9) : fps, 1);
}

static double usual_height_px(const struct track *track)
{
    g_autofree double *heights = g_new(double, track->count);
    int count = 0;
    for (int i = 0; i < track->count; i++)
        if (track->observations[i].sighting == SIGHTING_SEEN)
            heights[count++] = track->observations[i].box.height;
    return count ? median(heights, count) : 0;
}

struct series series_of(const struct track *track)
{
    struct frame_grid grid = frame_grid_fit(track);
    g_autofree int *periods = grid.passed;
    struct sample *samples = g_new0(struct sample, track->count);
    for (int i = 1; i < track->count; i++) {
        double stamped_s = track->observations[i].time_s - track->observations[i - 1].time_s;
        samples[i].periods = periods[i];
        samples[i].interval_s = grid.steady ? periods[i] / grid.fps : MAX(stamped_s, 0);
    }
    read_positions(track, samples);
    mark_halts(samples, track->count);
    return (struct series){
        .samples = samples,
        .count = track->count,
        .fps = grid.fps,
        .fast_px_s = fast_speed_px_s(samples, track->count, grid.fps),
        .pose_shift_px = MAX(usual_height_px(track) / (track->deforms ? 4 : 10), 2),
        .impulse_cost = log(1 + IMPULSE_INTERVAL_S * MIN(grid.fps, USUAL_FPS)),
    };
}
