#include "motion/intervals.h"

#include <math.h>

#include "base/numeric.h"

// More than the 1.96 of a normal distribution, since the parts were chosen on the same points.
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
static struct slopes measure_slopes(struct problem *problem, const struct fit *fit)
{
    struct slopes slopes = {.residual_count = problem->row_count + problem->column_count};
    slopes.values = g_new(double, (size_t)PART_COUNT *slopes.residual_count + 1);
    struct fit nudged = *fit;
    if (fit->hypothesis.has[PART_RELEASE])
        nudged.hypothesis.value[PART_RELEASE] = hypothesis_rule(&fit->hypothesis).release_value;
    g_autofree double *residuals_px = g_new(double, slopes.residual_count);
    problem_residuals(problem, &nudged, 1, residuals_px);
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (!hypothesis_is_free(&fit->hypothesis, part))
            continue;
        double *slope = slopes_of(&slopes, slopes.part_count);
        slopes.parts[slopes.part_count++] = part;
        nudged.hypothesis.value[part] += NUDGE;
        problem_residuals(problem, &nudged, 1, slope);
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
static double grouped_variance(const struct problem *problem, const struct fit *fit,
                               const double *influences, bool by_step)
{
    int count = problem->row_count;
    g_autofree struct influence *grouped = g_new(struct influence, count + 1);
    for (int i = 0; i < count; i++) {
        const struct alignment *alignment = &fit->pool.alignments[problem->rows[i].alignment];
        double place = (by_step ? alignment_step : alignment_height_px)(problem->context, alignment,
                                                                        problem->rows[i].point);
        grouped[i] = (struct influence){lround(place), influences[i]};
    }
    qsort(grouped, count, sizeof *grouped, by_group);
    double variance = dot(influences + count, influences + count, problem->column_count);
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

// The sandwich estimate with each jump as a cluster: how much the jumps disagree among themselves.
static double variance_between_jumps(const struct problem *problem, const double *influences,
                                     const double *residuals_px)
{
    double shifts[MOST_POOLED] = {0};
    int jumps = 0;
    for (int i = 0; i < problem->row_count; i++) {
        shifts[problem->rows[i].alignment] += influences[i] * residuals_px[i];
        jumps += i == 0 || problem->rows[i].alignment != problem->rows[i - 1].alignment;
    }
    return jumps < 2 ? 0 : dot(shifts, shifts, MOST_POOLED) * squared((double)jumps / (jumps - 1));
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
    struct problem problem = problem_new(context, fit, fit->tolerance_px);
    struct slopes slopes = measure_slopes(&problem, fit);
    int count = slopes.residual_count;
    g_autofree double *residuals_px = g_new0(double, count + 1);
    g_autofree double *influences = g_new(double, count + 1);
    problem_residuals(&problem, fit, 0, residuals_px);
    double freedom = MAX(problem.row_count - slopes.part_count, 1);
    double noise =
        fmax(dot(residuals_px, residuals_px, count) / freedom, squared(ROUNDING_NOISE_PX)) *
        run_inflation(residuals_px, count);
    double errors = ERRORS_IN_95_PERCENT * (1 + 1.4 / freedom); // near enough to Student's t
    for (int part = 0; part < PART_COUNT; part++)
        margins[part] = 0;
    for (int i = 0; i < slopes.part_count; i++) {
        enum part part = slopes.parts[i];
        margins[part] = fabs(fit->hypothesis.value[part]);
        if (!measure_influences(&slopes, i, influences))
            continue;
        double variance = fmax(dot(influences, influences, count),
                               fmax(grouped_variance(&problem, fit, influences, true),
                                    grouped_variance(&problem, fit, influences, false)));
        margins[part] =
            errors * sqrt(fmax(noise * variance,
                               variance_between_jumps(&problem, influences, residuals_px)));
    }
    // Any speed between those of two ticks switches gravity at the same tick.
    if (margins[PART_APEX_SPEED] > 0)
        margins[PART_APEX_SPEED] += fit->hypothesis.value[PART_GRAVITY_RISE] / 2;
    g_free(slopes.values);
    problem_free(&problem);
}

bool intervals_show_part(const struct hypothesis *hypothesis, const double margins[PART_COUNT],
                         enum part part)
{
    struct rule rule = hypothesis_rule(hypothesis);
    if (part == PART_APEX_SPEED &&
        fabs(rule.gravity_apex - rule.gravity_rise) <=
            hypot(margins[PART_GRAVITY_APEX], margins[PART_GRAVITY_RISE]))
        return false;
    if (!hypothesis->has[part])
        return true; // a release that borrows its value
    double idle = 0;
    if (part == PART_GRAVITY_FALL ||
        (part == PART_RELEASE && release_changes_gravity(rule.release)))
        idle = rule.gravity_rise;
    else if (part == PART_RELEASE)
        idle = rule.release == RELEASE_CAP ? rule.launch : 1;
    // An interval that nearly reaches that far says as little.
    return margins[part] < 0.6 * fabs(rule.values[part] - idle);
}
