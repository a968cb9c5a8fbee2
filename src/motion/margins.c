#include "motion/margins.h"

#include <math.h>

#include "motion/numeric.h"

static const double ERRORS_IN_95_PERCENT = 2.3;
static const double NUDGE = 1e-6;
static const double MOST_CORRELATION = 0.8;

// How the misses change with each free part.
struct slopes {
    enum part parts[PART_COUNT];
    int part_count, miss_count;
    double *values; // a run of miss_count for each part
};

static double *slopes_of(const struct slopes *slopes, int index)
{
    return slopes->values + (ptrdiff_t)index * slopes->miss_count;
}

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

// Of the blurred rule, in which the ticks at which gravity changes are free to move as well.
static struct slopes measure_slopes(struct fitter *fitter, const struct fit *fit)
{
    struct slopes slopes = {.miss_count = fitter_miss_count(fitter)};
    slopes.values = g_new(double, (size_t)PART_COUNT *slopes.miss_count);
    struct fit nudged = *fit;
    if (fit->guess.has[PART_CUT])
        nudged.guess.value[PART_CUT] = guess_rule(&fit->guess).cut_value;
    g_autofree double *misses_px = g_new(double, slopes.miss_count);
    fitter_misses(fitter, &nudged, 1, misses_px);
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (!fit->guess.has[part] || (fit->guess.launch_only && part != PART_LAUNCH))
            continue;
        double *slope = slopes_of(&slopes, slopes.part_count);
        slopes.parts[slopes.part_count++] = part;
        nudged.guess.value[part] += NUDGE;
        fitter_misses(fitter, &nudged, 1, slope);
        nudged.guess.value[part] -= NUDGE;
        for (int i = 0; i < slopes.miss_count; i++)
            slope[i] = (slope[i] - misses_px[i]) / NUDGE;
    }
    return slopes;
}

// How far each miss pulls one part's estimate. False if the parts cannot be told apart.
static bool measure_pulls(const struct slopes *slopes, int index, double *pulls)
{
    int size = slopes->part_count;
    double normal[PART_COUNT * PART_COUNT];
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            normal[i * size + j] =
                dot(slopes_of(slopes, i), slopes_of(slopes, j), slopes->miss_count) +
                (i == j) * NUDGE;
    double mix[PART_COUNT] = {0};
    mix[index] = 1;
    if (!cholesky_factor(normal, size))
        return false;
    cholesky_solve(normal, size, mix);
    for (int miss = 0; miss < slopes->miss_count; miss++) {
        pulls[miss] = 0;
        for (int i = 0; i < size; i++)
            pulls[miss] += mix[i] * slopes_of(slopes, i)[miss];
    }
    return dot(slopes_of(slopes, index), slopes_of(slopes, index), slopes->miss_count) > NUDGE;
}

struct pull {
    long group;
    double amount;
};

static int by_group(const void *a, const void *b)
{
    long first = ((const struct pull *)a)->group;
    long second = ((const struct pull *)b)->group;
    return (first > second) - (first < second);
}

// Spots that share a rounding error pull as one: those at the same step of like jumps, and those
// on the same row going up and coming down.
static double grouped_variance(const struct bench *bench, const struct fit *fit,
                               const double *pulls, int miss_count, bool by_step)
{
    g_autofree struct pull *grouped = g_new(struct pull, miss_count);
    int count = 0;
    for (const struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++)
        for (int spot = trial->first; spot <= trial->last; spot++, count++) {
            long group = by_step ? trial_step(bench, trial, spot)
                                 : lround(trial_height_px(bench, trial, spot));
            grouped[count] = (struct pull){group, pulls[count]};
        }
    qsort(grouped, count, sizeof *grouped, by_group);
    double variance = dot(pulls + count, pulls + count, miss_count - count);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += grouped[i].amount;
        if (i + 1 == count || grouped[i + 1].group != grouped[i].group) {
            variance += sum * sum;
            sum = 0;
        }
    }
    return variance;
}

// Misses that come in runs, from a rule that is not quite the game's, say less than scattered ones.
static double run_inflation(const double *misses_px, int count)
{
    double correlation =
        dot(misses_px, misses_px + 1, count - 1) / (dot(misses_px, misses_px, count) + NUDGE);
    correlation = CLAMP(correlation, 0, MOST_CORRELATION);
    return (1 + correlation) / (1 - correlation);
}

void margins_find(const struct bench *bench, const struct fit *fit, double margins[PART_COUNT])
{
    struct fitter *fitter = fitter_new(bench, fit);
    struct slopes slopes = measure_slopes(fitter, fit);
    g_autofree double *pulls = g_new(double, slopes.miss_count);
    fitter_misses(fitter, fit, 0, pulls);
    double noise = fmax(fit->mean_square, squared(ROUNDING_NOISE_PX)) *
                   run_inflation(pulls, slopes.miss_count);
    for (int part = 0; part < PART_COUNT; part++)
        margins[part] = 0;
    for (int i = 0; i < slopes.part_count; i++) {
        enum part part = slopes.parts[i];
        margins[part] = fabs(fit->guess.value[part]);
        if (!measure_pulls(&slopes, i, pulls))
            continue;
        double variance = fmax(dot(pulls, pulls, slopes.miss_count),
                               fmax(grouped_variance(bench, fit, pulls, slopes.miss_count, true),
                                    grouped_variance(bench, fit, pulls, slopes.miss_count, false)));
        margins[part] = ERRORS_IN_95_PERCENT * sqrt(noise * variance);
    }
    // Any speed between those of two ticks switches gravity at the same tick.
    if (margins[PART_APEX_SPEED] > 0)
        margins[PART_APEX_SPEED] += fit->guess.value[PART_GRAVITY_RISE] / 2;
    g_free(slopes.values);
    fitter_free(fitter);
}
