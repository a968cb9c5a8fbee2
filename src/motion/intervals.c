#include "motion/intervals.h"

#include <math.h>

#include "motion/numeric.h"

static const double ERRORS_IN_95_PERCENT = 2.3;
static const double NUDGE = 1e-6;
static const double MOST_CORRELATION = 0.8;

// How the residuals change with each free part.
struct slopes {
    enum part parts[PART_COUNT];
    int part_count, residual_count;
    double *values; // a run of residual_count for each part
};

static double *slopes_of(const struct slopes *slopes, int index)
{
    return slopes->values + (ptrdiff_t)index * slopes->residual_count;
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
    struct slopes slopes = {.residual_count = fitter_residual_count(fitter)};
    slopes.values = g_new(double, (size_t)PART_COUNT *slopes.residual_count);
    struct fit nudged = *fit;
    if (fit->hypothesis.has[PART_RELEASE])
        nudged.hypothesis.value[PART_RELEASE] = hypothesis_rule(&fit->hypothesis).release_value;
    g_autofree double *residuals_px = g_new(double, slopes.residual_count);
    fitter_residuals(fitter, &nudged, 1, residuals_px);
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (!fit->hypothesis.has[part] || (fit->hypothesis.launch_only && part != PART_LAUNCH))
            continue;
        double *slope = slopes_of(&slopes, slopes.part_count);
        slopes.parts[slopes.part_count++] = part;
        nudged.hypothesis.value[part] += NUDGE;
        fitter_residuals(fitter, &nudged, 1, slope);
        nudged.hypothesis.value[part] -= NUDGE;
        for (int i = 0; i < slopes.residual_count; i++)
            slope[i] = (slope[i] - residuals_px[i]) / NUDGE;
    }
    return slopes;
}

// How far each residual pulls one part's estimate. False if the parts cannot be told apart.
static bool measure_influences(const struct slopes *slopes, int index, double *influences)
{
    int size = slopes->part_count;
    double normal[PART_COUNT * PART_COUNT];
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            normal[i * size + j] =
                dot(slopes_of(slopes, i), slopes_of(slopes, j), slopes->residual_count) +
                (i == j) * NUDGE;
    double mix[PART_COUNT] = {0};
    mix[index] = 1;
    if (!cholesky_factor(normal, size))
        return false;
    cholesky_solve(normal, size, mix);
    for (int miss = 0; miss < slopes->residual_count; miss++) {
        influences[miss] = 0;
        for (int i = 0; i < size; i++)
            influences[miss] += mix[i] * slopes_of(slopes, i)[miss];
    }
    return dot(slopes_of(slopes, index), slopes_of(slopes, index), slopes->residual_count) > NUDGE;
}

struct influence {
    long group;
    double amount;
};

static int by_group(const void *a, const void *b)
{
    long first = ((const struct influence *)a)->group;
    long second = ((const struct influence *)b)->group;
    return (first > second) - (first < second);
}

// A cluster-robust variance. Points that share a rounding error count as one: those at the same
// step of like jumps, and those on the same row going up and coming down.
static double grouped_variance(const struct fit_context *context, const struct fit *fit,
                               const double *influences, int residual_count, bool by_step)
{
    g_autofree struct influence *grouped = g_new(struct influence, residual_count);
    int count = 0;
    for (const struct alignment *alignment = fit->alignments;
         alignment < fit->alignments + fit->count; alignment++)
        for (int point = alignment->first; point <= alignment->last; point++, count++) {
            long group = by_step ? alignment_step(context, alignment, point)
                                 : lround(alignment_height_px(context, alignment, point));
            grouped[count] = (struct influence){group, influences[count]};
        }
    qsort(grouped, count, sizeof *grouped, by_group);
    double variance = dot(influences + count, influences + count, residual_count - count);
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

// The AR(1) inflation: residuals that come in runs, from a rule that is not quite the game's, say
// less than scattered ones.
static double run_inflation(const double *residuals_px, int count)
{
    double correlation = dot(residuals_px, residuals_px + 1, count - 1) /
                         (dot(residuals_px, residuals_px, count) + NUDGE);
    correlation = CLAMP(correlation, 0, MOST_CORRELATION);
    return (1 + correlation) / (1 - correlation);
}

void intervals_find_margins(const struct fit_context *context, const struct fit *fit,
                            double margins[PART_COUNT])
{
    struct fitter *fitter = fitter_new(context, fit);
    struct slopes slopes = measure_slopes(fitter, fit);
    g_autofree double *influences = g_new(double, slopes.residual_count);
    fitter_residuals(fitter, fit, 0, influences);
    double noise = fmax(fit->mean_square, squared(ROUNDING_NOISE_PX)) *
                   run_inflation(influences, slopes.residual_count);
    for (int part = 0; part < PART_COUNT; part++)
        margins[part] = 0;
    for (int i = 0; i < slopes.part_count; i++) {
        enum part part = slopes.parts[i];
        margins[part] = fabs(fit->hypothesis.value[part]);
        if (!measure_influences(&slopes, i, influences))
            continue;
        double variance =
            fmax(dot(influences, influences, slopes.residual_count),
                 fmax(grouped_variance(context, fit, influences, slopes.residual_count, true),
                      grouped_variance(context, fit, influences, slopes.residual_count, false)));
        margins[part] = ERRORS_IN_95_PERCENT * sqrt(noise * variance);
    }
    // Any speed between those of two ticks switches gravity at the same tick.
    if (margins[PART_APEX_SPEED] > 0)
        margins[PART_APEX_SPEED] += fit->hypothesis.value[PART_GRAVITY_RISE] / 2;
    g_free(slopes.values);
    fitter_free(fitter);
}
