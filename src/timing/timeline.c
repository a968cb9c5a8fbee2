#include "timing/timeline.h"

#include "base/quantile.h"
#include "timing/rate_search.h"
#include "timing/stretches.h"

#include <math.h>

// Rates this close are one, as 60.0988 and 60 are.
static const double SAME_RATE = 0.02;
// Editors change the speed by a quarter or more.
static const double LEAST_SPEED_CHANGE = 1.22;
static const double OTHER_SPEED_COST = 40;
static const double CONTRADICTION_COST = 30;
// A whole tick that was counted by the stride is right to within about this far.
static const double STRIDE_DOUBT_PX = 0.7;

// A locked capture is far more common than a wall clock, and one with few slips than one with many.
static const double WALL_COST = 15;
static const double SPARSE_WALL_COST = 0; // at a low rate, both are common
static const double WALL_JITTERS_TICKS[] = {0.1, 0.2, 0.4, 0.8};
static const double RARE_REPEAT_COST = 7;
static const double RARE_SKIP_COST = 10;
static const double COMMON_REPEAT_COST = 3.5;
static const double COMMON_SKIP_COST = 7.5;
static const double SLIPPING_COST = 10;
// A clock so loose that it follows any pattern of ticks, and leaves only noise over.
static const double LOOSE_JITTER_TICKS = 0.5;

enum { MOST_RATES = 2, FEWEST_STRIDES = 8, FEWEST_MOVES = 25 };

struct clocks {
    const struct series *series;
    struct candidate candidates[MOST_CANDIDATES];
    int count;
    int *choices; // a candidate for each frame
};

static double add_candidate(struct clocks *clocks, struct clock_model model)
{
    struct timing *timings = g_new(struct timing, clocks->series->count);
    (model.kind == CLOCK_WALL ? wall_clock_follow : tick_search)(clocks->series, &model, timings);
    clocks->candidates[clocks->count++] = (struct candidate){model, timings};
    return stretches_choose(clocks->candidates, clocks->count, clocks->series->count,
                            clocks->choices);
}

static void drop_candidates(struct clocks *clocks)
{
    while (clocks->count > 0)
        g_free(clocks->candidates[--clocks->count].timings);
}

static const struct clock_model *model_at(const struct clocks *clocks, int frame)
{
    return &clocks->candidates[clocks->choices[frame]].model;
}

static const struct timing *timing_at(const struct clocks *clocks, int frame)
{
    return &clocks->candidates[clocks->choices[frame]].timings[frame];
}

static int moves_at_rate(const struct clocks *clocks, double rate)
{
    int moves = 0;
    for (int i = 0; i < clocks->series->count; i++)
        moves += clocks->series->samples[i].moved && model_at(clocks, i)->rate == rate;
    return moves;
}

// Of the candidates at the rate of most of the movement, the one chosen for most of it.
static struct clock_model main_model(const struct clocks *clocks)
{
    int moves[MOST_CANDIDATES] = {0};
    for (int i = 0; i < clocks->series->count; i++)
        moves[clocks->choices[i]] += clocks->series->samples[i].moved;
    int best = 0;
    int most = 0;
    for (int c = 0; c < clocks->count; c++) {
        int at_rate = moves_at_rate(clocks, clocks->candidates[c].model.rate);
        if (at_rate > most || (at_rate == most && moves[c] > moves[best])) {
            most = at_rate;
            best = c;
        }
    }
    return clocks->candidates[best].model;
}

static bool is_other_speed(double rate, double other)
{
    return MAX(rate / other, other / rate) > LEAST_SPEED_CHANGE;
}

// What the frames at `rate` save against the best candidate at `usual_rate`.
static double saving_at_rate(const struct clocks *clocks, double rate, double usual_rate)
{
    double least = INFINITY;
    for (int c = 0; c < clocks->count; c++) {
        const struct candidate *usual = &clocks->candidates[c];
        if (usual->model.rate != usual_rate || usual->model.kind == CLOCK_WALL)
            continue;
        double saving = 0;
        for (int i = 0; i < clocks->series->count; i++)
            if (model_at(clocks, i)->rate == rate)
                saving += usual->timings[i].cost - timing_at(clocks, i)->cost;
        least = MIN(least, saving);
    }
    return least;
}

// A game has one rate, and another is kept only where an edit or a busy machine may be its cause.
// Nor does a game that keeps to its ticks leave them for a while: that is bad tracking.
static bool is_credible(const struct clocks *clocks, const struct clock_model *model,
                        const struct clock_model *usual)
{
    if (model->kind == CLOCK_WALL || model->rate == usual->rate)
        return usual->kind == CLOCK_WALL ? model_is_uneven(model)
                                         : model_is_uneven(usual) || !model_is_uneven(model);
    return is_other_speed(model->rate, usual->rate) &&
           moves_at_rate(clocks, model->rate) >= FEWEST_MOVES &&
           saving_at_rate(clocks, model->rate, usual->rate) >= OTHER_SPEED_COST;
}

static void keep_credible(struct clocks *clocks, const struct clock_model *usual)
{
    bool kept[MOST_CANDIDATES];
    for (int c = 0; c < clocks->count; c++)
        kept[c] = is_credible(clocks, &clocks->candidates[c].model, usual);
    int count = 0;
    for (int c = 0; c < clocks->count; c++) {
        if (kept[c])
            clocks->candidates[count++] = clocks->candidates[c];
        else
            g_free(clocks->candidates[c].timings);
    }
    clocks->count = count;
    stretches_choose(clocks->candidates, count, clocks->series->count, clocks->choices);
}

// How far the player rises or falls in a tick when it is fast, in the frames that have about this
// rate. 0 if too few of them show it.
static double fast_stride_px(const struct clocks *clocks, double rate)
{
    const struct sample *samples = clocks->series->samples;
    g_autofree double *strides_px = g_new(double, clocks->series->count);
    int count = 0;
    for (int i = 1; i < clocks->series->count; i++) {
        double ticks = timing_at(clocks, i)->ticks;
        double step_px = fabs(samples[i].px[AXIS_Y] - samples[i - 1].px[AXIS_Y]);
        if (samples[i - 1].seen && samples[i].moved && !samples[i].restarts &&
            !samples[i].new_pose && ticks >= 0.5 &&
            step_px > 2 * model_at(clocks, i)->noise.px[AXIS_Y] &&
            !is_other_speed(model_at(clocks, i)->rate, rate))
            strides_px[count++] = step_px / ticks;
    }
    if (count < FEWEST_STRIDES)
        return 0;
    // The mean of two quantiles is less coarse than whole pixels.
    return (quantile(strides_px, count, 0.7) + quantile(strides_px, count, 0.9)) / 2;
}

// Where pictures come at another rate, either the video plays at another speed and each is still
// one tick, or the game is drawn less often and strides further in each.
static bool plays_at_other_speed(const struct clocks *clocks, double rate, double usual_rate)
{
    if (!is_other_speed(rate, usual_rate))
        return false;
    double stride_px = fast_stride_px(clocks, rate);
    double usual_px = fast_stride_px(clocks, usual_rate);
    if (stride_px == 0 || usual_px == 0)
        return false;
    return fabs(log(stride_px / usual_px)) < fabs(log(stride_px * rate / (usual_px * usual_rate)));
}

// Of the speeds that a clip plays at, the one nearest to a tick for each frame is the true one.
static double true_rate(const struct clocks *clocks, double main_rate)
{
    double fps = clocks->series->fps;
    double best = main_rate;
    for (int i = 0; i < clocks->series->count; i++) {
        double rate = model_at(clocks, i)->rate;
        if ((i == 0 || clocks->choices[i] != clocks->choices[i - 1]) &&
            fabs(log(rate / fps)) < fabs(log(best / fps)) &&
            plays_at_other_speed(clocks, rate, main_rate))
            best = rate;
    }
    return best;
}

static struct moment moment_at(const struct clocks *clocks, int frame, double scale)
{
    const struct clock_model *model = model_at(clocks, frame);
    const struct timing *timing = timing_at(clocks, frame);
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
        speeds[c] = plays_at_other_speed(clocks, rate, usual_rate) ? rate / usual_rate : 1;
    }
    struct moment *moments = g_new(struct moment, clocks->series->count);
    for (int i = 0; i < clocks->series->count; i++) {
        double speed = speeds[clocks->choices[i]];
        double scale = speed * usual_rate / model_at(clocks, i)->rate;
        moments[i] =
            moment_at(clocks, i, ticks_each * (fabs(scale - 1) < SAME_RATE / 4 ? 1 : scale));
        moments[i].speed = speed;
    }
    return moments;
}

static struct clock_model best_wall_clock(const struct series *series)
{
    struct clock_model best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(WALL_JITTERS_TICKS); i++) {
        struct clock_model model = {CLOCK_WALL, series->fps, WALL_JITTERS_TICKS[i],
                                    .repeat_cost = wall_clock_repeat_cost(series),
                                    .prior_cost =
                                        series->fps < LOW_RATE ? SPARSE_WALL_COST : WALL_COST};
        double cost = wall_clock_fit_noise(series, &model);
        if (cost >= least)
            break;
        best = model;
        least = cost;
    }
    return best;
}

// The plainest account of all: one tick for each frame, and whatever does not fit is noise.
static struct clock_model plain_clock(const struct series *series)
{
    struct clock_model model = {CLOCK_WALL, series->fps,
                                .repeat_cost = wall_clock_repeat_cost(series),
                                .skip_cost = RARE_SKIP_COST};
    wall_clock_fit_noise(series, &model);
    model.kind = CLOCK_LOCKED;
    model.repeat_cost = RARE_REPEAT_COST;
    model.jitter_ticks = LEAST_JITTER_TICKS;
    return model;
}

// The plain clock with only the noise that no pattern of ticks accounts for.
static struct clock_model strict_clock(const struct series *series, struct clock_model plain)
{
    struct clock_model loose = plain;
    loose.kind = CLOCK_TICKING;
    loose.jitter_ticks = LOOSE_JITTER_TICKS;
    loose.drift_ticks = LOOSE_JITTER_TICKS / 2;
    tick_search_lower_noise(series, &loose);
    plain.noise = loose.noise;
    return plain;
}

static double weigh_clocks(struct clocks *clocks)
{
    const struct clock_model plain = plain_clock(clocks->series);
    struct clock_model model = strict_clock(clocks->series, plain);
    add_candidate(clocks, model);
    model.repeat_cost = COMMON_REPEAT_COST;
    model.skip_cost = COMMON_SKIP_COST;
    model.prior_cost = SLIPPING_COST;
    add_candidate(clocks, model);
    add_candidate(clocks, best_wall_clock(clocks->series));
    for (int i = 0; i < MOST_RATES && rate_search(clocks->series, clocks->candidates, clocks->count,
                                                  clocks->choices, &model);
         i++)
        add_candidate(clocks, model);
    return add_candidate(clocks, plain);
}

struct timeline timeline_of(const struct series *series, double given_rate)
{
    g_autofree int *choices = g_new(int, series->count);
    struct clocks clocks = {.series = series, .choices = choices};
    double cost = weigh_clocks(&clocks);
    struct timeline timeline = {.model = main_model(&clocks)};
    const struct clock_model strict = clocks.candidates[STRICT].model;
    keep_credible(&clocks, &timeline.model);
    double rate = true_rate(&clocks, timeline.model.rate);
    int ticks_each = 1;
    if (given_rate > 0 && timeline.model.kind == CLOCK_WALL) {
        rate = given_rate;
    } else if (given_rate > 0) {
        // Pictures that are all the same number of ticks apart leave no trace of that number.
        ticks_each = (int)CLAMP(round(given_rate / rate), 1, G_MAXINT);
        if (fabs(given_rate / (rate * ticks_each) - 1) > SAME_RATE) {
            struct clock_model model = rate_assume(series, &strict, given_rate);
            drop_candidates(&clocks);
            double given_cost = add_candidate(&clocks, model);
            timeline.contradicted = given_cost > cost + CONTRADICTION_COST;
            timeline.suited_rate = rate;
            timeline.model = clocks.candidates[0].model;
            rate = given_rate;
            ticks_each = 1;
        }
    }
    timeline.moments = join_stretches(&clocks, rate, ticks_each);
    timeline.model.rate = given_rate > 0 ? given_rate : rate;
    drop_candidates(&clocks);
    return timeline;
}
