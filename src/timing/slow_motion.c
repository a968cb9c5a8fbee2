#include "timing/slow_motion.h"

#include "base/quantile.h"

#include <math.h>

static const double FAST_QUANTILE = 0.8;
enum { FEWEST_STRIDES = 12 };

// A fast step up or down, from one picture to the next. It is zeroed when too few show it.
struct stride {
    double px, frames;
};

// Among the pictures from `first` to `last` that follow a held one, or else among the others.
static struct stride fast_stride(const struct series *series, int first, int last, bool held)
{
    const struct sample *samples = series->samples;
    g_autofree double *px = g_new(double, last - first + 1);
    g_autofree double *frames = g_new(double, last - first + 1);
    int count = 0;
    for (int i = first + 1, before = first; i <= last; i++) {
        if (!samples[i].moved)
            continue;
        px[count] = fabs(samples[i].px[AXIS_Y] - samples[i - 1].px[AXIS_Y]);
        frames[count] = i - before;
        count += samples[i - 1].seen && !samples[i].restarts && (i - before > 1) == held &&
                 px[count] >= series->pose_shift_px;
        before = i;
    }
    if (count < FEWEST_STRIDES)
        return (struct stride){0};
    return (struct stride){quantile(px, count, FAST_QUANTILE), median(frames, count)};
}

// Each new picture takes a period, and so does every `slowness`th frame of a halt.
static void speed_up(struct series *series, int first, int last, int slowness)
{
    for (int i = first + 1, held = 0; i <= last; i++) {
        struct sample *sample = &series->samples[i];
        held = sample->moved ? 0 : held + 1;
        sample->periods = held % slowness == 0;
        sample->interval_s = sample->periods / series->fps;
        sample->slowness = slowness;
    }
}

void slow_motion_take_out(struct series *series)
{
    const struct sample *samples = series->samples;
    struct stride usual = fast_stride(series, 0, series->count - 1, false);
    for (int end = 1, first = 0; end <= series->count && usual.px > 0; end++) {
        if (end < series->count && !(samples[end].moved && samples[end - 1].moved))
            continue;
        struct stride own = fast_stride(series, first, end - 1, true);
        // Is the stride nearer to the usual one than to one that makes up for the time?
        if (own.px > 0 && fabs(log(own.px / usual.px)) < log(own.frames) / 2)
            speed_up(series, first, end - 1, (int)own.frames);
        first = end;
    }
}
