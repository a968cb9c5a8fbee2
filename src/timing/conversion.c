#include "timing/conversion.h"

#include "timing/near_rate.h"

#include <math.h>

static bool repeats_steadily(const struct series *series, const struct timeline *timeline)
{
    if (model_is_uneven(&timeline->model) || timeline->model.rate > (1 - NEAR_RATIO) * series->fps)
        return false;
    for (int i = 0; i < series->count; i++)
        if (timeline->moments[i].speed != 1 ||
            timeline->moments[i].ticks != round(timeline->moments[i].ticks))
            return false;
    return true;
}

static bool is_repeat(const struct timeline *timeline, int frame)
{
    return frame > 0 && timeline->moments[frame].ticks == 0;
}

// Free `samples` with g_free.
static struct series without_repeats(const struct series *series, const struct timeline *timeline)
{
    struct series pictures = *series;
    pictures.samples = g_new(struct sample, series->count);
    pictures.count = 0;
    pictures.fps = timeline->model.rate;
    double time_s = 0;
    bool restarts = false;
    for (int i = 0; i < series->count; i++) {
        struct sample sample = series->samples[i];
        restarts |= sample.restarts;
        if (is_repeat(timeline, i))
            continue;
        sample.beats = i == 0 ? 0 : (int)timeline->moments[i].ticks;
        sample.interval_s = sample.beats / pictures.fps;
        sample.time_s = time_s += sample.interval_s;
        sample.restarts = restarts;
        restarts &= !sample.seen;
        pictures.samples[pictures.count++] = sample;
    }
    return pictures;
}

struct timeline conversion_timeline(const struct series *series, double given_rate)
{
    struct timeline outer = timeline_of(series, 0);
    if (!repeats_steadily(series, &outer)) {
        if (given_rate == 0)
            return outer;
        g_free(outer.moments);
        return timeline_of(series, given_rate);
    }
    struct series pictures = without_repeats(series, &outer);
    struct timeline inner = timeline_of(&pictures, given_rate);
    for (int i = 0, picture = -1; i < series->count; i++) {
        bool repeats = is_repeat(&outer, i);
        picture += !repeats;
        struct moment moment = inner.moments[picture];
        moment.ticks *= !repeats;
        if (repeats || moment.mark == MARK_NONE)
            moment.mark = outer.moments[i].mark;
        outer.moments[i] = moment;
    }
    g_free(pictures.samples);
    g_free(inner.moments);
    inner.moments = outer.moments;
    return inner;
}
