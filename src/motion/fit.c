#include "motion/fit.h"

#include <cminpack.h>
#include <math.h>

#include "base/numeric.h"
#include "base/quantile.h"
#include "motion/score.h"

// Against one point: a pose's offset is expected to be under three noises.
static const double POSE_WEIGHT = 0.15;
// The point that was followed may lie so far, in heights, from the one that a sprite deforms about.
static const double STRETCH_SIGMA = 0.3;
// Values that are only a first estimate miss their own jumps by this much more than they will.
static const double FIRST_LOOSENESS = 2.5;
static const double HOPELESS_SCORE = 40; // behind the best after the first descent
static const double WIDE_BLUR = 1;
static const double NARROW_BLUR = 0.2;
static const double TOLERANCE = 2e-3;
enum { NO_COLUMN = -1, MOST_ITERATIONS = 12, MOST_ROUNDS = 4 };

// Of a pose's offset, against one point.
static double pose_weight(const struct trace *trace)
{
    return trace->track->deforms ? squared(trace->noise_px / STRETCH_SIGMA) : POSE_WEIGHT;
}

static int pose_column(struct problem *problem, int first_column, int pose)
{
    struct pose_shifts *shifts = &problem->shifts;
    for (int i = 0; i < shifts->count; i++)
        if (shifts->poses[i] == pose)
            return first_column + i;
    if (problem->context->pose_px[pose] != 0 || shifts->count == MOST_SHIFTED_POSES)
        return NO_COLUMN;
    shifts->poses[shifts->count] = pose;
    problem->prior_scales[first_column + shifts->count] =
        sqrt(pose_weight(problem->context->trace));
    return first_column + shifts->count++;
}

static const double *fly(struct problem *problem, const struct fit *fit,
                         const struct alignment *alignment, double blur)
{
    if (alignment->release_step == HELD)
        return problem->held_px;
    int steps = (int)alignment_step(problem->context, alignment, alignment->last) + 1;
    hypothesis_fly(&fit->hypothesis, alignment->release_step, blur, steps, problem->released_px);
    return problem->released_px;
}

static int longest_steps(const struct fit_context *context, const struct pool *pool)
{
    double steps = 0;
    for (const struct alignment *each = pool->alignments; each < pool->alignments + pool->count;
         each++)
        steps = fmax(steps, alignment_step(context, each, each->last));
    return (int)steps + 1;
}

double fit_usual_rms_px(const struct fit_context *context, const struct fit *fit)
{
    double residuals_px[MOST_POOLED];
    int count = 0;
    for (int i = 0; i < fit->pool.count; i++)
        if (fit_explains(fit, &fit->pool.alignments[i]))
            residuals_px[count++] = fit->pool.alignments[i].rms_px;
    return fmax(count ? quantile(residuals_px, count, 0.4) : fit->tolerance_px,
                context->trace->noise_px);
}

double fit_pose_strain(const struct fit_context *context, const struct fit *fit)
{
    double sum = 0;
    for (int i = 0; i < fit->shifts.count; i++)
        sum += pose_weight(context->trace) * squared(fit->shifts.px[i] / context->trace->noise_px);
    return sum;
}

// Iteratively reweighted: a jump that fits worse than is usual counts for less.
static void add_rows(struct problem *problem, const struct fit *fit, int index, int column,
                     int first_pose_column)
{
    const struct fit_context *context = problem->context;
    const struct alignment *alignment = &fit->pool.alignments[index];
    double usual_px = fit_usual_rms_px(context, fit);
    double scale = alignment->rms_px > usual_px ? usual_px / alignment->rms_px : 1;
    if (alignment->release_step == QUICKEST_TAP) // its first step may differ, as alignment.c says
        scale /= 3;
    problem->prior_scales[column] = scale * sqrt(alignment_offset_weight(context, alignment));
    if (context->stride > 1) {
        problem->prior_scales[column + 1] = scale * sqrt(alignment_takeoff_weight(context));
        problem->prior_means[column + 1] =
            alignment->takeoff - alignment_seen_takeoff(context, alignment->arc);
    }
    const double *heights_px = context->stride > 1 ? fly(problem, fit, alignment, 0) : NULL;
    for (int point = alignment->first; point <= alignment->last; point++) {
        const struct trace_point *seen = &context->trace->points[point];
        int step = (int)alignment_step(context, alignment, point);
        problem->rows[problem->row_count++] = (struct fit_row){
            .alignment = index,
            .point = point,
            .scale = scale * sqrt(seen->weight),
            .lever = trace_offset_lever(context->trace, seen->sprite_height_px),
            .speed = heights_px ? heights_px[step + 1] - heights_px[step] : 0,
            .columns = {column, pose_column(problem, first_pose_column, seen->pose)}};
    }
}

// Adds `amount` times the row's entry in each column to `sums`.
static void spread(const struct fit_row *row, double amount, double *sums)
{
    sums[row->columns[0]] += amount;
    if (row->speed != 0)
        sums[row->columns[0] + 1] += amount * row->speed;
    if (row->columns[1] != NO_COLUMN)
        sums[row->columns[1]] += amount * row->lever;
}

// Variable projection: offsets and small changes of a takeoff enter linearly, so they are solved
// directly with one factorisation, and only the rule's few values are left to iterate on.
static void factor_columns(struct problem *problem)
{
    size_t size = problem->column_count;
    double *normal = problem->factor = g_new0(double, size *size + 1);
    for (size_t column = 0; column < size; column++)
        normal[column * size + column] = squared(problem->prior_scales[column]);
    for (const struct fit_row *row = problem->rows; row < problem->rows + problem->row_count;
         row++) {
        double weight = squared(row->scale);
        spread(row, weight, normal + row->columns[0] * size);
        if (row->speed != 0)
            spread(row, weight * row->speed, normal + (row->columns[0] + 1) * size);
        if (row->columns[1] != NO_COLUMN)
            spread(row, weight * row->lever, normal + row->columns[1] * size);
    }
    cholesky_factor(normal, (int)size); // the priors make it positive definite
}

struct problem problem_new(const struct fit_context *context, const struct fit *fit,
                           double within_px)
{
    const struct pool *pool = &fit->pool;
    int columns_each = context->stride > 1 ? 2 : 1;
    int rows = 0;
    int jump_columns = 0;
    for (const struct alignment *each = pool->alignments; each < pool->alignments + pool->count;
         each++) {
        rows += alignment_points(each);
        jump_columns += each->rms_px <= within_px ? columns_each : 0;
    }
    int steps = longest_steps(context, pool);
    int room = jump_columns + MOST_SHIFTED_POSES;
    struct problem problem = {.context = context,
                              .rows = g_new(struct fit_row, rows),
                              .prior_scales = g_new0(double, room),
                              .prior_means = g_new0(double, room),
                              .solution = g_new(double, room),
                              .held_px = g_new(double, steps + 1),
                              .released_px = g_new(double, steps + 1)};
    hypothesis_fly(&fit->hypothesis, HELD, 0, steps, problem.held_px);
    for (int i = 0, column = 0; i < pool->count; i++)
        if (pool->alignments[i].rms_px <= within_px) {
            add_rows(&problem, fit, i, column, jump_columns);
            column += columns_each;
        }
    problem.column_count = jump_columns + problem.shifts.count;
    factor_columns(&problem);
    return problem;
}

void problem_free(struct problem *problem)
{
    void *blocks[] = {problem->rows,       problem->prior_scales, problem->prior_means,
                      problem->solution,   problem->factor,       problem->held_px,
                      problem->released_px};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        g_free(blocks[i]);
}

void problem_residuals(struct problem *problem, const struct fit *fit, double blur,
                       double *residuals_px)
{
    const struct fit_context *context = problem->context;
    double *solution = problem->solution;
    for (int column = 0; column < problem->column_count; column++)
        solution[column] = squared(problem->prior_scales[column]) * problem->prior_means[column];
    hypothesis_fly(&fit->hypothesis, HELD, blur, longest_steps(context, &fit->pool),
                   problem->held_px);
    const double *heights_px = problem->held_px;
    for (int i = 0; i < problem->row_count; i++) {
        const struct fit_row *row = &problem->rows[i];
        const struct alignment *alignment = &fit->pool.alignments[row->alignment];
        if (row->point == alignment->first)
            heights_px = fly(problem, fit, alignment, blur);
        residuals_px[i] =
            alignment_height_px(context, alignment, row->point) -
            height_between_px(heights_px, alignment_step(context, alignment, row->point));
        spread(row, squared(row->scale) * residuals_px[i], solution);
    }
    cholesky_solve(problem->factor, problem->column_count, solution);
    for (int i = 0; i < problem->row_count; i++) {
        const struct fit_row *row = &problem->rows[i];
        double explained_px =
            solution[row->columns[0]] +
            (row->speed != 0 ? row->speed * solution[row->columns[0] + 1] : 0) +
            (row->columns[1] != NO_COLUMN ? row->lever * solution[row->columns[1]] : 0);
        residuals_px[i] = row->scale * (residuals_px[i] - explained_px);
    }
    for (int column = 0; column < problem->column_count; column++)
        residuals_px[problem->row_count + column] =
            problem->prior_scales[column] * (problem->prior_means[column] - solution[column]);
}

struct descent {
    struct problem problem;
    struct fit *fit;
    double blur;
    enum part parts[PART_COUNT];
};

// Values are passed one too high, since MINPACK sizes its steps by them and some are near 0.
static int robust_residuals(void *data, int residual_count, int part_count, const double *values,
                            double *residuals, int flag)
{
    (void)residual_count;
    (void)flag;
    struct descent *descent = data;
    for (int i = 0; i < part_count; i++)
        descent->fit->hypothesis.value[descent->parts[i]] = values[i] - 1;
    problem_residuals(&descent->problem, descent->fit, descent->blur, residuals);
    double noise_px = descent->problem.context->trace->noise_px;
    for (int i = 0; i < descent->problem.row_count; i++)
        if (fabs(residuals[i]) > noise_px)
            residuals[i] = copysign(sqrt(huber_loss(residuals[i], noise_px)), residuals[i]);
    return 0;
}

static void keep_solution(const struct problem *problem, struct fit *fit)
{
    fit->shifts = problem->shifts;
    for (int i = 0; i < fit->shifts.count; i++)
        fit->shifts.px[i] = -problem->solution[problem->column_count - fit->shifts.count + i];
    for (const struct fit_row *row = problem->rows; row < problem->rows + problem->row_count;
         row++) {
        struct alignment *alignment = &fit->pool.alignments[row->alignment];
        if (row->point == alignment->first && problem->context->stride > 1)
            alignment->takeoff -= CLAMP(problem->solution[row->columns[0] + 1], -1, 1);
    }
}

// Levenberg-Marquardt. Returns the sum of squares, which is infinite where there is no answer.
static double descend(const struct fit_context *context, struct fit *fit, double within_px,
                      double blur)
{
    struct descent descent = {problem_new(context, fit, within_px), fit, blur, {0}};
    double values[PART_COUNT];
    int parts = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (hypothesis_is_free(&fit->hypothesis, part) &&
            (blur > 0 || (part != PART_HOLD && part != PART_APEX_SPEED))) {
            descent.parts[parts] = part;
            values[parts++] = fit->hypothesis.value[part] + 1;
        }
    int rows = descent.problem.row_count + descent.problem.column_count;
    g_autofree double *residuals = g_new(double, (size_t)rows *(parts + 2) + 1);
    double *spare = residuals + rows;
    double *jacobian = spare + rows;
    double work[5][PART_COUNT];
    int pivots[PART_COUNT];
    int evaluations = 0;
    const int automatic_scale = 1;
    const double first_step_bound = 100;
    // MINPACK refuses more unknowns than residuals. Out of evaluations, it leaves its best so far.
    int status =
        lmdif(robust_residuals, &descent, rows, parts, values, residuals, TOLERANCE, 0, 0,
              MOST_ITERATIONS * (parts + 1), 0, work[0], automatic_scale, first_step_bound, 0,
              &evaluations, jacobian, rows, pivots, work[1], work[2], work[3], work[4], spare);
    double squares = INFINITY;
    if (status > 0) {
        robust_residuals(&descent, rows, parts, values, residuals, 1);
        keep_solution(&descent.problem, fit);
        squares = squared(enorm(rows, residuals));
    }
    problem_free(&descent.problem);
    return squares;
}

bool fit_align(const struct fit_context *context, struct fit *fit)
{
    g_auto(posed_context) posed = context_with_poses(context, &fit->shifts);
    struct pool *pool = &fit->pool;
    struct flights flights = flights_new(&posed, &fit->hypothesis, pool->alignments, pool->count);
    bool moved = false;
    for (struct alignment *each = pool->alignments; each < pool->alignments + pool->count; each++) {
        struct alignment before = *each;
        alignment_place(&posed, &flights, each);
        moved |= fit_explains(fit, each) != fit_explains(fit, &before) ||
                 (fit_explains(fit, each) && (fabs(each->takeoff - before.takeoff) > 0.5 ||
                                              each->release_step != before.release_step));
    }
    flights_free(&flights);
    return moved;
}

// Graduated optimisation, from the blurred rule to the real one. Blurring can move a change of
// gravity to the wrong tick, so a fit that is worse than the noise is tried from both sides too.
static bool sharpen(const struct fit_context *context, struct fit *fit, const struct fit *start,
                    double within_px)
{
    if (!hypothesis_has_switch(&fit->hypothesis))
        return isfinite(descend(context, fit, within_px, 0));
    descend(context, fit, within_px, NARROW_BLUR);
    const struct fit blurred = *fit;
    double least = descend(context, fit, within_px, 0);
    double points = 0;
    for (int i = 0; i < fit->pool.count; i++)
        points += fit->pool.alignments[i].rms_px <= within_px
                      ? alignment_points(&fit->pool.alignments[i])
                      : 0;
    for (int side = -1; side <= 1 && least > points * squared(context->trace->noise_px); side++) {
        struct fit other = side ? blurred : *start;
        other.hypothesis.value[PART_LAUNCH] += side * other.hypothesis.value[PART_GRAVITY_RISE] / 3;
        double squares = descend(context, &other, within_px, 0);
        if (squares < least) {
            least = squares;
            *fit = other;
        }
    }
    return isfinite(least);
}

void fit_settle(const struct fit_context *context, struct fit *fit, bool realigns,
                double score_to_beat)
{
    if (realigns)
        fit_align(context, fit);
    double within_px = FIRST_LOOSENESS * fit->tolerance_px;
    struct fit start = *fit;
    fit->score = INFINITY;
    if (isinf(descend(context, fit, within_px,
                      hypothesis_has_switch(&fit->hypothesis) ? WIDE_BLUR : 0)))
        return;
    if (hypothesis_has_switch(&fit->hypothesis))
        descend(context, fit, within_px, 0);
    fit_align(context, fit);
    fit->score = score_evidence(context, fit);
    start.score = realigns ? score_evidence(context, &start) : INFINITY;
    if (start.score < fit->score)
        *fit = start; // the blur has led it astray, as under a heavy release
    if (fit->score > score_to_beat + HOPELESS_SCORE)
        return;
    start.pool = fit->pool;
    struct fit best = *fit;
    best.score += score_prior(context, fit);
    for (int round = 0; round < MOST_ROUNDS &&
                        sharpen(context, fit, &start, round ? fit->tolerance_px : within_px);
         round++) {
        bool moved = fit_align(context, fit);
        fit->score = score_evidence(context, fit) + score_prior(context, fit);
        bool gained = fit->score < best.score - 1;
        if (fit->score < best.score)
            best = *fit;
        if (!moved || (round > 0 && !gained))
            break;
        start = *fit;
    }
    *fit = best;
}
