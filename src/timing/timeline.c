#include "timing/timeline.h"

#include "timing/speed.h"

#include <math.h>

// Rates this close are one, as 60.0988 and 60 are.
static const double SAME_RATE = 0.02;
static const double CONTRADICTION_COST = 30;
// A whole tick that was counted by the stride is right to within about this far.
static const double STRIDE_DOUBT_PX = 0.7;

static struct moment moment_at(const struct clocks *clocks, int frame, double scale)
{
    const struct clock_model *model = clocks_model_at(clocks, frame);
    const struct timing *timing = clocks_timing_at(clocks, frame);
    const struct sample *sample = &clocks->series->samples[frame];
    struct moment moment = {.ticks = timing->ticks * scale};
    double sigma_ticks = timing->sigma_ticks;
    if (model->kind == CLOCK_TICKING && model_is_uneven(model)) {
        double stride_px = 0;
        for (int axis = 0; axis < AXIS_COUNT && frame > 0 && sample[-1].seen && !sample->new_pose;
             axis++)
            stride_px = MAX(stride_px,
                            fabs(sample->px[axis] - sample[-1].px[axis]) / MAX(timing->ticks, 1));
        sigma_ticks = MIN(model->jitter_ticks, STRIDE_DOUBT_PX / MAX(stride_px, 1));
    }
    moment.sigma_ticks = (float)(sigma_ticks * scale);
    if (timing->slipped)
        moment.mark = timing->ticks == 0 ? MARK_REPEAT : MARK_SKIP;
    return moment;
}

// Counts each stretch in ticks at `usual_rate`, each of which is `ticks_each` of the game's.
static struct moment *join_stretches(const struct clocks *clocks, double usual_rate, int ticks_each)
{
    double speeds[MOST_CANDIDATES];
    for (int c = 0; c < clocks->count; c++) {
        double rate = clocks->candidates[c].model.rate;
        speeds[c] = speed_is_changed(clocks, rate, usual_rate) ? rate / usual_rate : 1;
    }
    struct moment *moments = g_new(struct moment, clocks->series->count);
    for (int i = 0; i < clocks->series->count; i++) {
        double speed = speeds[clocks->choices[i]];
        double scale = speed * usual_rate / clocks_model_at(clocks, i)->rate;
        moments[i] =
            moment_at(clocks, i, ticks_each * (fabs(scale - 1) < SAME_RATE / 4 ? 1 : scale));
        moments[i].speed = speed;
    }
    return moments;
}

static struct timeline at_given_rate(const struct clocks *clocks, double given_rate)
{
    struct timeline timeline = {.model = clocks->usual};
    double rate = timeline.model.kind == CLOCK_WALL ? given_rate : speed_true_rate(clocks);
    // Pictures that are all the same number of ticks apart leave no trace of that number.
    int ticks_each = (int)CLAMP(round(given_rate / rate), 1, G_MAXINT);
    timeline.suited_rate = rate * ticks_each;
    if (fabs(given_rate / timeline.suited_rate - 1) <= SAME_RATE) {
        timeline.moments = join_stretches(clocks, rate, ticks_each);
    } else {
        struct clocks given = clocks_assume(clocks->series, clocks->noise, given_rate);
        timeline.model = given.usual;
        timeline.contradicted = given.cost > clocks->cost + CONTRADICTION_COST;
        timeline.moments = join_stretches(&given, given_rate, 1);
        clocks_free(&given);
    }
    timeline.model.rate = given_rate;
    return timeline;
}

static struct timeline at_found_rate(const struct clocks *clocks)
{
    struct timeline timeline = {.model = clocks->usual};
    timeline.model.rate = speed_true_rate(clocks);
    timeline.moments = join_stretches(clocks, timeline.model.rate, 1);
    return timeline;
}

struct timeline timeline_of(const struct series *series, double given_rate)
{
    struct clocks clocks = clocks_weigh(series);
    struct timeline timeline =
        given_rate > 0 ? at_given_rate(&clocks, given_rate) : at_found_rate(&clocks);
    clocks_free(&clocks);
    return timeline;
}
