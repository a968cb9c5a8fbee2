#include "timing/wall_clock.h"

#include "timing/kalman.h"

#include <math.h>

static const double JITTERS_TICKS[] = {0.1, 0.2, 0.4, 0.8};
// At a game's own rate a locked capture is far more common. At a low one, it is not.
static const double PRIOR_COST = 15;
static const double MOST_REPEAT_COST = 3;
static const double HOPELESS = 1.15; // times the least cost: more noise will not do better
// Up to the noise of a game that is enlarged some twenty times.
enum { NOISE_STEPS = 8 };

struct follower {
    struct kalman filters[AXIS_COUNT];
    double costs[AXIS_COUNT];
    double unshown_s; // since the last picture that was no repeat
};

// Returns false, and leaves the filters as they are, if the picture is likelier to be a repeat.
static bool take_in(struct follower *follower, const struct series *series,
                    const struct clock_model *model, const struct sample *sample, double *cost)
{
    struct follower next = *follower;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double part = kalman_update(&next.filters[axis], series, sample, axis, &model->noise,
                                    model->jitter_ticks / model->rate);
        next.costs[axis] += part;
        *cost += part;
    }
    double repeat_cost = model->repeat_cost + (sample->new_picture ? CHANGED_REPEAT_COST : 0);
    if (sample->moved || sample->idle || *cost <= repeat_cost) {
        *follower = next;
        return true;
    }
    *cost = repeat_cost;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        follower->costs[axis] += repeat_cost / AXIS_COUNT;
    return false;
}

static struct timing follow(struct follower *follower, const struct series *series,
                            const struct clock_model *model, const struct sample *sample)
{
    follower->unshown_s += sample->interval_s;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        kalman_predict(&follower->filters[axis], series, sample->interval_s);
        if (sample->seen && sample->rests)
            kalman_rest(&follower->filters[axis], sample->px[axis], model->noise.px[axis]);
    }
    double cost = 0;
    bool is_new = !sample->seen || sample->rests || take_in(follower, series, model, sample, &cost);
    double elapsed_s = is_new ? follower->unshown_s : 0;
    follower->unshown_s -= elapsed_s;
    return (struct timing){elapsed_s * model->rate, (float)model->jitter_ticks, (float)cost, false};
}

void wall_clock_follow(const struct series *series, const struct clock_model *model,
                       struct timing *timings)
{
    struct follower follower = {0};
    for (int i = 0; i < series->count; i++) {
        timings[i] = follow(&follower, series, model, &series->samples[i]);
        timings[i].cost += (float)(series->samples[i].moved * model_freedom_cost(model, series));
    }
}

static struct follower follow_all(const struct series *series, const struct clock_model *model)
{
    struct follower follower = {0};
    for (int i = 0; i < series->count; i++)
        follow(&follower, series, model, &series->samples[i]);
    return follower;
}

// From the share of frames in which a player on the move stands still. In a sparse recording those
// are short rests, as a game is seldom drawn more slowly still.
static double usual_repeat_cost(const struct series *series)
{
    int halts = 0;
    int frames = 0;
    for (int i = 0; i < series->count; i++) {
        const struct sample *sample = &series->samples[i];
        frames += sample->seen && !sample->idle;
        halts += sample->seen && !sample->idle && !sample->new_picture;
    }
    return CLAMP(log((frames + 1.0) / (halts + 1)) + 1, 1, MOST_REPEAT_COST) +
           2 * log(MAX(60 / series->fps, 1));
}

// The axes do not bear on each other, so each takes the level that suits it best.
static double fit_levels(const struct series *series, struct clock_model *model)
{
    struct clock_model trial = *model;
    double least[AXIS_COUNT] = {INFINITY, INFINITY};
    for (int step = 0; step < NOISE_STEPS; step++) {
        trial.noise.px[AXIS_X] = trial.noise.px[AXIS_Y] = ROUNDING_PX * pow(NOISE_STEP, step);
        struct follower follower = follow_all(series, &trial);
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            if (follower.costs[axis] < least[axis]) {
                least[axis] = follower.costs[axis];
                model->noise.px[axis] = trial.noise.px[axis];
            }
        }
        if (follower.costs[AXIS_X] + follower.costs[AXIS_Y] >
            HOPELESS * (least[AXIS_X] + least[AXIS_Y]))
            break;
    }
    return least[AXIS_X] + least[AXIS_Y];
}

// Returns the cost of the clock that it puts in `model`.
static double fit_noise(const struct series *series, double jitter_ticks, struct clock_model *model)
{
    *model = (struct clock_model){.kind = CLOCK_WALL,
                                  .rate = series->fps,
                                  .jitter_ticks = jitter_ticks,
                                  .repeat_cost = usual_repeat_cost(series),
                                  .prior_cost = series->fps < LOW_RATE ? 0 : PRIOR_COST};
    struct clock_model steady = *model;
    steady.noise.steady_poses = true;
    double cost = fit_levels(series, model);
    double steady_cost = fit_levels(series, &steady);
    *model = steady_cost < cost ? steady : *model;
    return MIN(cost, steady_cost);
}

struct clock_model wall_clock_fit(const struct series *series)
{
    struct clock_model best;
    double least = fit_noise(series, JITTERS_TICKS[0], &best);
    for (size_t i = 1; i < G_N_ELEMENTS(JITTERS_TICKS); i++) {
        struct clock_model model;
        double cost = fit_noise(series, JITTERS_TICKS[i], &model);
        if (cost >= least)
            break;
        best = model;
        least = cost;
    }
    return best;
}

struct noise wall_clock_punctual_noise(const struct series *series)
{
    struct clock_model model;
    fit_noise(series, 0, &model);
    return model.noise;
}
