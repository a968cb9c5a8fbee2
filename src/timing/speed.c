#include "timing/speed.h"

#include "base/quantile.h"

#include <math.h>

enum { FEWEST_STRIDES = 8 };

// How far the player rises or falls in a tick when it is fast, in the frames that have about this
// rate. 0 if too few of them show it.
static double fast_stride_px(const struct clocks *clocks, double rate)
{
    const struct sample *samples = clocks->series->samples;
    g_autofree double *strides_px = g_new(double, clocks->series->count);
    int count = 0;
    for (int i = 1; i < clocks->series->count; i++) {
        double ticks = clocks_timing_at(clocks, i)->ticks;
        double step_px = fabs(samples[i].px[AXIS_Y] - samples[i - 1].px[AXIS_Y]);
        if (samples[i - 1].seen && samples[i].moved && !samples[i].restarts &&
            !samples[i].new_pose && ticks >= 0.5 &&
            step_px > 2 * clocks_model_at(clocks, i)->noise.px[AXIS_Y] &&
            !clocks_differ_in_speed(clocks_model_at(clocks, i)->rate, rate))
            strides_px[count++] = step_px / ticks;
    }
    if (count < FEWEST_STRIDES)
        return 0;
    // The mean of two quantiles is less coarse than whole pixels.
    return (quantile(strides_px, count, 0.7) + quantile(strides_px, count, 0.9)) / 2;
}

bool speed_is_changed(const struct clocks *clocks, double rate, double usual_rate)
{
    if (!clocks_differ_in_speed(rate, usual_rate))
        return false;
    double stride_px = fast_stride_px(clocks, rate);
    double usual_px = fast_stride_px(clocks, usual_rate);
    if (stride_px == 0 || usual_px == 0)
        return false;
    return fabs(log(stride_px / usual_px)) < fabs(log(stride_px * rate / (usual_px * usual_rate)));
}

double speed_true_rate(const struct clocks *clocks)
{
    double fps = clocks->series->fps;
    double best = clocks->usual.rate;
    for (int i = 0; i < clocks->series->count; i++) {
        double rate = clocks_model_at(clocks, i)->rate;
        if ((i == 0 || clocks->choices[i] != clocks->choices[i - 1]) &&
            fabs(log(rate / fps)) < fabs(log(best / fps)) &&
            speed_is_changed(clocks, rate, clocks->usual.rate))
            best = rate;
    }
    return best;
}
