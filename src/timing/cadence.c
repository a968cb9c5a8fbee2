#include "timing/cadence.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// In the order of preference.
static const double GAME_RATES[] = {60, 30, 50, 25, 20,        15,  70.086, 35.043,
                                    40, 24, 12, 10, 200.0 / 3, 100, 120};
// Of the frame rate, for files whose clock is mislabelled.
static const double RATIOS[] = {1.0 / 2, 1.0 / 3, 1.0 / 4, 5.0 / 6, 6.0 / 5};
// Closer rates give single glitches and no pattern. Much faster ones give steps that are too even.
static const double SAME_RATE = 0.08;
static const double MOST_TICKS_PER_FRAME = 2.6;

// The two clocks drift and stumble, so the pattern may shift, at the cost of this many frames.
static const double DRIFT_COST = 0.5;
static const double SLIP_COST = 3;
// One cost is clearly lower than another by this many standard deviations, and at this share of it.
static const double CLEAR_SAVING = 2;
static const double CLEAR_SHARE = 0.8;
// Takeoffs and landings alone cost up to this much for each frame with movement.
static const double USUAL_COST = 0.1;

enum {
    PHASES = 24,
    MOST_FRAMES_PER_TICK = 8,
    // The rate is chosen on a stretch with this many moving frames.
    EXCERPT_MOVES = 600,
};

double cadence_cost(const struct step_series *series, const int *passed)
{
    g_autofree float *costs = g_new(float, series->count);
    return cost_of_ticks(series, passed, costs);
}

// `drift` is how many phases the game's clock has gained since the frame before.
static int ticks_in(const struct step_series *series, double tick_rate, int frame, int phase,
                    int drift)
{
    if (frame == 0)
        return 0;
    double now = series->times_s[frame] * tick_rate + (phase + 0.5) / PHASES;
    double before = series->times_s[frame - 1] * tick_rate + (phase - drift + 0.5) / PHASES;
    return (int)CLAMP(floor(now) - floor(before), 0, G_MAXINT / series->count);
}

// Moves every phase's cheapest path on by one frame, and notes where each came from.
static void choose_paths(double totals[PHASES], int cheapest, uint8_t came_from[PHASES])
{
    double next[PHASES];
    for (int phase = 0; phase < PHASES; phase++) {
        const struct {
            int from;
            double penalty;
        } ways[] = {{phase, 0},
                    {(phase + 1) % PHASES, DRIFT_COST},
                    {(phase + PHASES - 1) % PHASES, DRIFT_COST},
                    {cheapest, SLIP_COST}};
        next[phase] = INFINITY;
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
            if (totals[ways[i].from] + ways[i].penalty < next[phase]) {
                next[phase] = totals[ways[i].from] + ways[i].penalty;
                came_from[phase] = (uint8_t)ways[i].from;
            }
        }
    }
    memcpy(totals, next, sizeof next);
}

// Viterbi: the cheapest path through the phases that the game's clock may have against the
// recorder's.
double cadence_follow(const struct step_series *series, double tick_rate, int *passed)
{
    size_t count = series->count;
    g_autofree float *costs = g_new(float, count *PHASES);
    for (int phase = 0; phase < PHASES; phase++) {
        for (int i = 0; i < series->count; i++)
            passed[i] = ticks_in(series, tick_rate, i, phase, 0);
        cost_of_ticks(series, passed, costs + phase * count);
    }

    g_autofree uint8_t *came_from = g_new0(uint8_t, count * PHASES);
    double totals[PHASES] = {0};
    int best = 0;
    for (size_t i = 0; i < count; i++) {
        choose_paths(totals, best, came_from + i * PHASES);
        for (int phase = 0; phase < PHASES; phase++)
            totals[phase] += costs[phase * count + i];
        for (int phase = 0; phase < PHASES; phase++)
            best = totals[phase] < totals[best] ? phase : best;
    }
    for (int i = series->count - 1, phase = best; i >= 0; i--) {
        int from = came_from[(size_t)i * PHASES + phase];
        int shift = (int)remainder(phase - from, PHASES);
        passed[i] = ticks_in(series, tick_rate, i, phase, abs(shift) == 1 ? shift : 0);
        phase = from;
    }
    return totals[best];
}

bool cadence_is_clearly_better(double first, double second)
{
    return second - first > CLEAR_SAVING * sqrt(first + second) && first <= CLEAR_SHARE * second;
}

// Starts at the first movement. `first` gets its place in the whole.
static struct step_series excerpt_of(const struct step_series *series, int *first)
{
    *first = 0;
    int end = 0;
    for (int moves = 0; end < series->count && moves < EXCERPT_MOVES; end++) {
        moves += steps_count_moves(&series->steps[end], 1);
        if (moves == 0)
            *first = MAX(end - MOST_FRAMES_PER_TICK, 0);
    }
    return (struct step_series){end - *first, series->steps + *first, series->times_s + *first};
}

double cadence_find_rate(const struct step_series *series, double fps, const int *passed)
{
    int first = 0;
    struct step_series excerpt = excerpt_of(series, &first);
    double plain_cost = cadence_cost(&excerpt, passed + first);
    if (plain_cost <= USUAL_COST * steps_count_moves(excerpt.steps, excerpt.count))
        return 0;

    g_autofree int *trial = g_new(int, excerpt.count);
    double best_rate = 0;
    double best_cost = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(GAME_RATES) + G_N_ELEMENTS(RATIOS); i++) {
        double rate = i < G_N_ELEMENTS(GAME_RATES) ? GAME_RATES[i]
                                                   : fps * RATIOS[i - G_N_ELEMENTS(GAME_RATES)];
        if (fabs(rate / fps - 1) < SAME_RATE || rate > MOST_TICKS_PER_FRAME * fps ||
            rate * MOST_FRAMES_PER_TICK < fps)
            continue;
        double cost = cadence_follow(&excerpt, rate, trial);
        if (cost < best_cost - DRIFT_COST) {
            best_rate = rate;
            best_cost = cost;
        }
    }
    return cadence_is_clearly_better(best_cost, plain_cost) ? best_rate : 0;
}
