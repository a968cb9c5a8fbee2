#include "timing/clock_search.h"

#include "base/parallel.h"
#include "timing/beat.h"
#include "timing/tick_search.h"

#include <math.h>

// Rates that many games have, and those of a game whose pictures are each shown several times.
static const double USUAL_RATES[] = {60, 30, 50, 25, 20, 15,        70.086, 35.043,
                                     75, 40, 24, 12, 10, 200.0 / 3, 100};
static const double USUAL_RATIOS[] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4};
// With more ticks to a frame, steps are too even to count ticks in.
static const double MOST_RATIO = 2.6;
// Within this share of the frame rate, any rate is tried, in these steps.
static const double NEAR_SHARE = 0.07, NEAR_STEP = 0.002;
// Rates this close are one, as 60.0988 and 60 are.
static const double SAME_SHARE = 0.015;
static const double LEAST_JITTER_TICKS = 0.1, USUAL_JITTER_TICKS = 0.5;
// Noises and jitters rise by a ratio, until they cost so many times as much as the best.
static const double LEVEL_RATIO = 1.5, HOPELESS_RATIO = 1.1;
enum { LEVELS = 9, MOST_ENTRIES = 64 };
// A clock that costs this many times as much as another is not saved by a noise of its own.
static const double UNFITTED_RATIO = 1.3;

// How unusual a clock is.
static const double OWN_RATE_COST = 7, ODD_RATE_COST = 22, JITTER_COST = 4;
// A wall clock is unusual only in a recording that is fast enough to hold every tick.
static const double WALL_COST = 11, LOW_FPS = 31;
// The filter is only a rough account of a game, and a clock with a jitter or a rate of its own fits
// some of the difference. They add these shares to the cost.
static const double JITTER_SHARE = 0.01, OWN_RATE_SHARE = 0.015;
// Any rate above the video's fits some of its unevenness, and few games have one other than 60.
static const double FASTER_RATE_SHARE = 0.035;
static const double CONTRADICTION_COST = 30;

// Clocks are tried on the start of the clip, as far as this many frames that move up or down.
enum { EXCERPT_MOVES = 300 };

struct trial {
    struct clock_model model;
    double cost;
};

static struct series excerpt_of(const struct series *series)
{
    struct series excerpt = *series;
    excerpt.count = 1;
    for (int moves = 0; excerpt.count < series->count && moves < EXCERPT_MOVES; excerpt.count++) {
        const struct sample *sample = &series->samples[excerpt.count];
        moves += sample->moved && fabs(sample->px[AXIS_Y] - sample[-1].px[AXIS_Y]) >= STILL_PX;
    }
    return excerpt;
}

static bool is_usual(double rate, double fps)
{
    bool usual = false;
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++)
        usual |= rate == USUAL_RATES[i];
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATIOS); i++)
        usual |= rate == USUAL_RATIOS[i] * fps;
    return usual;
}

static double cost_of(const struct series *series, const struct clock_model *model,
                      double most_cost)
{
    double ratio = model->rate / series->fps;
    bool jitters = model->jitter_ticks > 0;
    double cost = tick_search(series, model, most_cost, NULL) *
                  (1 + jitters * JITTER_SHARE + (ratio != 1) * OWN_RATE_SHARE);
    if (model->kind == CLOCK_WALL && series->fps > LOW_FPS)
        cost += WALL_COST;
    if (model->kind == CLOCK_TICKING)
        cost += is_usual(model->rate, series->fps) ? OWN_RATE_COST : ODD_RATE_COST;
    return cost + jitters * JITTER_COST;
}

static struct trial cheaper(struct trial one, struct trial other)
{
    return other.cost < one.cost ? other : one;
}

// Clocks that are tried side by side. None counts unless it costs less than `best`.
struct contest {
    const struct series *excerpt;
    struct trial best;
    struct trial entries[MOST_ENTRIES];
    int count;
};

static void enter(struct contest *contest, struct clock_model model)
{
    contest->entries[contest->count++].model = model;
}

static void judge_entry(void *context, int index)
{
    struct contest *contest = context;
    struct trial *entry = &contest->entries[index];
    entry->cost = cost_of(contest->excerpt, &entry->model, contest->best.cost);
}

static struct trial winner_of(struct contest *contest)
{
    parallel_for(contest->count, judge_entry, contest);
    for (int i = 0; i < contest->count; i++)
        contest->best = cheaper(contest->best, contest->entries[i]);
    return contest->best;
}

// Tries rising levels of the noise along an axis, or for AXIS_COUNT of the jitter. The cost may dip
// twice, since a low noise leaves the misfit to impulses.
static void fit_level(const struct series *excerpt, struct trial *best, int axis)
{
    struct clock_model model = best->model;
    double *level = axis < AXIS_COUNT ? &model.noise.px[axis] : &model.jitter_ticks;
    double start = *level;
    double least = axis < AXIS_COUNT ? ROUNDING_PX : LEAST_JITTER_TICKS;
    for (int step = 0; step < LEVELS && start > 0; step++) {
        *level = least * pow(LEVEL_RATIO, step);
        if (*level == start)
            continue;
        struct trial trial = {model, cost_of(excerpt, &model, HOPELESS_RATIO * best->cost)};
        if (trial.cost > HOPELESS_RATIO * best->cost && *level > start)
            break;
        *best = cheaper(*best, trial);
    }
}

// Fits the noise and the jitter by coordinate descent.
static struct trial fit_levels(const struct series *excerpt, struct clock_model model)
{
    struct trial best = {model, cost_of(excerpt, &model, INFINITY)};
    for (double cost = INFINITY; best.cost < cost;) {
        cost = best.cost;
        for (int axis = 0; axis <= AXIS_COUNT; axis++)
            fit_level(excerpt, &best, axis);
        model = best.model;
        model.noise.steady_poses = !model.noise.steady_poses;
        best = cheaper(best, (struct trial){model, cost_of(excerpt, &model, best.cost)});
    }
    return best;
}

static void enter_rate(struct contest *steady, struct contest *jittery, double rate)
{
    double ratio = rate / steady->excerpt->fps;
    if (ratio > MOST_RATIO || (ratio != 1 && fabs(ratio - 1) < NEAR_SHARE))
        return;
    struct noise noise = steady->best.model.noise;
    // In a slow recording with no repeats, a wall clock is the plainer account of a jitter.
    if (rate > LOW_FPS || ratio < 1)
        enter(jittery, (struct clock_model){CLOCK_TICKING, rate, USUAL_JITTER_TICKS, noise});
    // A whole number of ticks in every frame leaves no trace of that number.
    if (fabs(ratio - MAX(round(ratio), 1)) >= NEAR_SHARE)
        enter(steady, (struct clock_model){CLOCK_TICKING, rate, 0, noise});
}

// A game that runs a little faster or slower than the recorder gains or loses a tick at even
// intervals. Some such rate will always suit a few badly tracked frames, so a locked clock, which
// owes nothing to any, must show slips that way too.
static void enter_near_rates(struct contest *contest, struct clock_model locked)
{
    const struct series *excerpt = contest->excerpt;
    g_autofree struct moment *moments = g_new(struct moment, excerpt->count);
    tick_search(excerpt, &locked, INFINITY, moments);
    double slipped_ticks = 0;
    for (int i = 0; i < excerpt->count; i++)
        slipped_ticks += moments[i].slipped_ticks;
    for (int step = (int)(SAME_SHARE / NEAR_STEP);
         step * NEAR_STEP < NEAR_SHARE && fabs(slipped_ticks) > 1; step++) {
        double rate = locked.rate * (1 + copysign(step * NEAR_STEP, slipped_ticks));
        enter(contest, (struct clock_model){CLOCK_TICKING, rate, 0, locked.noise});
    }
}

static struct trial best_clock(const struct series *excerpt)
{
    const struct noise rounding = {{ROUNDING_PX, ROUNDING_PX}, false};
    double fps = excerpt->fps;
    struct trial locked = fit_levels(excerpt, (struct clock_model){CLOCK_LOCKED, fps, 0, rounding});
    struct clock_model model = {CLOCK_WALL, fps, USUAL_JITTER_TICKS / 2, locked.model.noise};
    struct trial wall = {model, cost_of(excerpt, &model, UNFITTED_RATIO * locked.cost)};
    model.noise = rounding;
    if (isfinite(wall.cost))
        wall = fit_levels(excerpt, model);
    // A wrong clock takes its own misfit for noise.
    model.noise = wall.model.noise;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        model.noise.px[axis] = MIN(model.noise.px[axis], locked.model.noise.px[axis]);
    struct trial best = cheaper(locked, wall);
    double hopeless = UNFITTED_RATIO * best.cost;
    struct contest steady = {.excerpt = excerpt, {model, hopeless}};
    struct contest jittery = steady;
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++)
        enter_rate(&steady, &jittery, USUAL_RATES[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATIOS); i++)
        enter_rate(&steady, &jittery, USUAL_RATIOS[i] * fps);
    double beat = beat_rate(excerpt);
    for (int i = 0; i < 2 && beat > 0; i++)
        enter_rate(&steady, &jittery, i ? fps - beat : beat);
    enter_near_rates(&steady, (struct clock_model){CLOCK_LOCKED, fps, 0, model.noise});
    const struct trial winners[] = {winner_of(&steady), winner_of(&jittery)};
    for (size_t i = 0; i < G_N_ELEMENTS(winners); i++) {
        if (winners[i].cost >= hopeless)
            continue;
        struct trial fitted = fit_levels(excerpt, winners[i].model);
        if (fitted.model.rate > (1 + NEAR_SHARE) * fps && fitted.model.rate != USUAL_FPS)
            fitted.cost *= 1 + FASTER_RATE_SHARE;
        best = cheaper(best, fitted);
    }
    return best;
}

static struct trial best_clock_at(const struct series *excerpt, double rate, struct noise noise)
{
    return cheaper(
        fit_levels(excerpt, (struct clock_model){CLOCK_TICKING, rate, 0, noise}),
        fit_levels(excerpt, (struct clock_model){CLOCK_TICKING, rate, USUAL_JITTER_TICKS, noise}));
}

struct timeline clock_search(const struct series *series, double given_rate)
{
    struct series excerpt = excerpt_of(series);
    struct trial found = best_clock(&excerpt);
    struct timeline timeline = {found.model, .moments = g_new(struct moment, series->count)};
    double rate = given_rate > 0 ? given_rate : found.model.rate;
    // Each tick that was found may be several of the game's. On a wall clock it may be any share of
    // them, and so it may where an editor has repeated the pictures of a slow recording.
    double ratio = rate / found.model.rate;
    double scale = MAX(round(ratio), 1);
    bool is_whole = fabs(scale / ratio - 1) <= SAME_SHARE;
    bool may_be_converted = found.model.rate < MIN(series->fps, LOW_FPS) && ratio > 1;
    if (found.model.kind == CLOCK_WALL || (may_be_converted && !is_whole)) {
        scale = ratio;
    } else if (!is_whole) {
        struct trial given = best_clock_at(&excerpt, rate, found.model.noise);
        if (given.cost > found.cost + CONTRADICTION_COST)
            timeline.suited_rate = scale * found.model.rate;
        timeline.model = given.model;
        scale = 1;
    }
    tick_search(series, &timeline.model, INFINITY, timeline.moments);
    for (int i = 0; i < series->count; i++) {
        timeline.moments[i].ticks *= scale;
        timeline.moments[i].slipped_ticks *= scale;
    }
    timeline.model.rate = rate;
    timeline.model.jitter_ticks *= scale;
    return timeline;
}
