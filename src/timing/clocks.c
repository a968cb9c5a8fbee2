#include "timing/clocks.h"

#include "timing/rate_search.h"
#include "timing/tick_search.h"
#include "timing/wall_clock.h"

#include <math.h>

// Editors change the speed by a quarter or more.
static const double LEAST_SPEED_CHANGE = 1.22;
static const double OTHER_SPEED_COST = 40;

// A locked capture with few slips is more common than one with many.
static const double RARE_REPEAT_COST = 7;
static const double RARE_SKIP_COST = 10;
static const double COMMON_REPEAT_COST = 3.5;
static const double COMMON_SKIP_COST = 7.5;
static const double SLIPPING_COST = 10;
// A clock so loose that it follows any pattern of ticks, and leaves only noise over.
static const double LOOSE_JITTER_TICKS = 0.5;

enum { MOST_RATES = 2, FEWEST_MOVES = 25 };

static void add_candidate(struct clocks *clocks, struct clock_model model)
{
    struct timing *timings = g_new(struct timing, clocks->series->count);
    if (model.kind == CLOCK_WALL)
        wall_clock_follow(clocks->series, &model, timings);
    else
        tick_search(clocks->series, &model, timings);
    clocks->candidates[clocks->count++] = (struct clock_candidate){model, timings};
    clocks->cost =
        stretches_choose(clocks->candidates, clocks->count, clocks->series->count, clocks->choices);
}

static int moves_at_rate(const struct clocks *clocks, double rate)
{
    int moves = 0;
    for (int i = 0; i < clocks->series->count; i++)
        moves += clocks->series->samples[i].moved && clocks_model_at(clocks, i)->rate == rate;
    return moves;
}

// Of the candidates at the rate of most of the movement, the one chosen for most of it.
static struct clock_model usual_model(const struct clocks *clocks)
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

bool clocks_differ_in_speed(double rate, double other)
{
    return MAX(rate / other, other / rate) > LEAST_SPEED_CHANGE;
}

// What the frames at `rate` save against the best candidate at `usual_rate`.
static double saving_at_rate(const struct clocks *clocks, double rate, double usual_rate)
{
    double least = INFINITY;
    for (int c = 0; c < clocks->count; c++) {
        const struct clock_candidate *usual = &clocks->candidates[c];
        if (usual->model.rate != usual_rate || usual->model.kind == CLOCK_WALL)
            continue;
        double saving = 0;
        for (int i = 0; i < clocks->series->count; i++)
            if (clocks_model_at(clocks, i)->rate == rate)
                saving += usual->timings[i].cost - clocks_timing_at(clocks, i)->cost;
        least = MIN(least, saving);
    }
    return least;
}

// A game has one rate, and another is kept only where an edit or a busy machine may be its cause.
// Nor does a game that keeps to its ticks leave them for a while: that is bad tracking.
static bool is_credible(const struct clocks *clocks, const struct clock_model *model)
{
    const struct clock_model *usual = &clocks->usual;
    if (model->kind == CLOCK_WALL || model->rate == usual->rate)
        return usual->kind == CLOCK_WALL ? model_is_uneven(model)
                                         : model_is_uneven(usual) || !model_is_uneven(model);
    return clocks_differ_in_speed(model->rate, usual->rate) &&
           moves_at_rate(clocks, model->rate) >= FEWEST_MOVES &&
           saving_at_rate(clocks, model->rate, usual->rate) >= OTHER_SPEED_COST;
}

static void keep_credible(struct clocks *clocks)
{
    bool kept[MOST_CANDIDATES];
    for (int c = 0; c < clocks->count; c++)
        kept[c] = is_credible(clocks, &clocks->candidates[c].model);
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

// The plainest account of all: one tick for each frame, and whatever does not fit is noise.
static struct clock_model plain_clock(const struct series *series)
{
    return (struct clock_model){.kind = CLOCK_LOCKED,
                                .rate = series->fps,
                                .jitter_ticks = LEAST_JITTER_TICKS,
                                .repeat_cost = RARE_REPEAT_COST,
                                .skip_cost = RARE_SKIP_COST,
                                .noise = wall_clock_punctual_noise(series)};
}

static struct noise least_noise(const struct series *series, struct clock_model plain)
{
    struct clock_model loose = plain;
    loose.kind = CLOCK_TICKING;
    loose.jitter_ticks = LOOSE_JITTER_TICKS;
    loose.drift_ticks = LOOSE_JITTER_TICKS / 2;
    tick_search_lower_noise(series, &loose);
    return loose.noise;
}

struct clocks clocks_weigh(const struct series *series)
{
    const struct clock_model plain = plain_clock(series);
    struct clocks clocks = {.series = series,
                            .choices = g_new(int, series->count),
                            .noise = least_noise(series, plain)};
    struct clock_model model = plain;
    model.noise = clocks.noise;
    add_candidate(&clocks, model);
    model.repeat_cost = COMMON_REPEAT_COST;
    model.skip_cost = COMMON_SKIP_COST;
    model.prior_cost = SLIPPING_COST;
    add_candidate(&clocks, model);
    add_candidate(&clocks, wall_clock_fit(series));
    for (int i = 0; i < MOST_RATES &&
                    rate_search(series, clocks.candidates, clocks.count, clocks.choices, &model);
         i++)
        add_candidate(&clocks, model);
    add_candidate(&clocks, plain);
    clocks.usual = usual_model(&clocks);
    keep_credible(&clocks);
    return clocks;
}

struct clocks clocks_assume(const struct series *series, struct noise noise, double rate)
{
    struct clocks clocks = {.series = series,
                            .choices = g_new(int, series->count),
                            .usual = rate_assume(series, noise, rate),
                            .noise = noise};
    add_candidate(&clocks, clocks.usual);
    return clocks;
}

void clocks_free(struct clocks *clocks)
{
    while (clocks->count > 0)
        g_free(clocks->candidates[--clocks->count].timings);
    g_clear_pointer(&clocks->choices, g_free);
}
