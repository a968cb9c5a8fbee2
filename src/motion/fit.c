#include "motion/fit.h"

#include <cminpack.h>
#include <math.h>
#include <string.h>

#include "motion/numeric.h"

// A part must earn its place by this much, in twice the log of the likelihood.
static const double PART_PENALTY = 16;
// Small flaws of a track repeat, so further points would only let a part in to model those.
static const double MOST_EVIDENCE = 120;
static const double RELEASE_PENALTY = 1;
static const double UNSEEN_PENALTY = 200;
static const double HOPELESS_SCORE = 40; // behind the best after the first descent
static const double WIDE_BLUR = 1;
static const double NARROW_BLUR = 0.2;
static const double TOLERANCE = 2e-3;
enum { NO_COLUMN = -1, MOST_ITERATIONS = 12, MOST_PLACINGS = 4 };

struct row {
    int alignment, point;
    int pose_column;
    double seen_px;
};

// Variable projection: the offsets enter linearly and the same way for every rule, so they are
// solved directly with one factorisation, and only the rule's few values are left to iterate on.
struct fitter {
    const struct fit_context *context;
    struct row *rows;
    int row_count;
    double distinct_rows; // identical jumps round alike, and so say no more than one does
    int alignment_count, column_count;
    struct pose_shifts shifts; // a column for each, after those of the alignments
    double *factor;
    double *offsets_px; // by column: the alignments, then the poses
    double *held_px, *released_px;
    int steps; // that those two have room for
};

static int pose_column(struct fitter *fitter, int pose)
{
    struct pose_shifts *shifts = &fitter->shifts;
    for (int i = 0; i < shifts->count; i++)
        if (shifts->poses[i] == pose)
            return fitter->alignment_count + i;
    if (fitter->context->pose_px[pose] != 0 || shifts->count == MOST_SHIFTED_POSES)
        return NO_COLUMN;
    shifts->poses[shifts->count++] = pose;
    return fitter->column_count++;
}

static void add_rows(struct fitter *fitter, const struct fit *fit)
{
    const struct fit_context *context = fitter->context;
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    int count = 0;
    for (int i = 0; i < fit->count; i++)
        for (int point = fit->alignments[i].first; point <= fit->alignments[i].last; point++) {
            int column = pose_column(fitter, context->trace->points[point].pose);
            double seen_px = alignment_height_px(context, &fit->alignments[i], point);
            fitter->rows[count++] = (struct row){i, point, column, seen_px};
            guint place = (guint)lround(seen_px) * (LONGEST_FLIGHT_STEPS + 1) +
                          (guint)alignment_step(context, &fit->alignments[i], point);
            g_hash_table_add(distinct, GUINT_TO_POINTER(place));
        }
    fitter->distinct_rows = g_hash_table_size(distinct);
}

static double column_weight(const struct fitter *fitter, int column)
{
    double repeats = fitter->row_count / fitter->distinct_rows;
    return column < fitter->alignment_count ? OFFSET_WEIGHT : POSE_WEIGHT * repeats;
}

static void factor_offsets(struct fitter *fitter)
{
    int size = fitter->column_count;
    double *normal = g_new0(double, (size_t)size *size);
    for (int column = 0; column < size; column++)
        normal[column * size + column] = column_weight(fitter, column);
    for (const struct row *row = fitter->rows; row < fitter->rows + fitter->row_count; row++) {
        normal[row->alignment * size + row->alignment]++;
        if (row->pose_column != NO_COLUMN) {
            normal[row->pose_column * size + row->pose_column]++;
            normal[row->pose_column * size + row->alignment]++;
        }
    }
    cholesky_factor(normal, size); // the weights make it positive definite
    fitter->factor = normal;
}

struct fitter *fitter_new(const struct fit_context *context, const struct fit *fit)
{
    struct fitter *fitter = g_new(struct fitter, 1);
    *fitter = (struct fitter){
        .context = context, .alignment_count = fit->count, .column_count = fit->count};

    for (int i = 0; i < fit->count; i++)
        fitter->row_count += alignment_points(&fit->alignments[i]);
    fitter->rows = g_new(struct row, fitter->row_count);
    add_rows(fitter, fit);
    factor_offsets(fitter);
    fitter->offsets_px = g_new(double, fitter->column_count);
    return fitter;
}

void fitter_free(struct fitter *fitter)
{
    g_free(fitter->rows);
    g_free(fitter->factor);
    g_free(fitter->offsets_px);
    g_free(fitter->held_px);
    g_free(fitter->released_px);
    g_free(fitter);
}

int fitter_residual_count(const struct fitter *fitter)
{
    return fitter->row_count + fitter->column_count;
}

static void subtract_flights(struct fitter *fitter, const struct fit *fit, double blur,
                             double *residuals_px)
{
    const struct fit_context *context = fitter->context;
    int steps = 0;
    for (int i = 0; i < fit->count; i++)
        steps = MAX(steps, alignment_step(context, &fit->alignments[i], fit->alignments[i].last));
    if (steps >= fitter->steps) {
        fitter->steps = steps + 1;
        fitter->held_px = g_renew(double, fitter->held_px, fitter->steps);
        fitter->released_px = g_renew(double, fitter->released_px, fitter->steps);
    }
    hypothesis_fly(&fit->hypothesis, HELD, blur, steps, fitter->held_px);
    int row = 0;
    for (const struct alignment *alignment = fit->alignments;
         alignment < fit->alignments + fit->count; alignment++) {
        const double *heights_px = fitter->held_px;
        if (alignment->release_step != HELD) {
            hypothesis_fly(&fit->hypothesis, alignment->release_step, blur,
                           alignment_step(context, alignment, alignment->last),
                           fitter->released_px);
            heights_px = fitter->released_px;
        }
        for (int point = alignment->first; point <= alignment->last; point++, row++)
            residuals_px[row] =
                fitter->rows[row].seen_px - heights_px[alignment_step(context, alignment, point)];
    }
}

void fitter_residuals(struct fitter *fitter, const struct fit *fit, double blur,
                      double *residuals_px)
{
    subtract_flights(fitter, fit, blur, residuals_px);
    double *offsets_px = fitter->offsets_px;
    memset(offsets_px, 0, fitter->column_count * sizeof *offsets_px);
    for (int i = 0; i < fitter->row_count; i++) {
        const struct row *row = &fitter->rows[i];
        offsets_px[row->alignment] += residuals_px[i];
        if (row->pose_column != NO_COLUMN)
            offsets_px[row->pose_column] += residuals_px[i];
    }
    cholesky_solve(fitter->factor, fitter->column_count, offsets_px);
    for (int i = 0; i < fitter->row_count; i++) {
        const struct row *row = &fitter->rows[i];
        residuals_px[i] -= offsets_px[row->alignment];
        if (row->pose_column != NO_COLUMN)
            residuals_px[i] -= offsets_px[row->pose_column];
    }
    for (int column = 0; column < fitter->column_count; column++)
        residuals_px[fitter->row_count + column] =
            sqrt(column_weight(fitter, column)) * offsets_px[column];
}

static void soften(const struct fitter *fitter, double *residuals_px)
{
    double noise_px = fitter->context->trace->noise_px;
    for (int i = 0; i < fitter->row_count; i++)
        if (fabs(residuals_px[i]) > BAD_FRAME_NOISES * noise_px)
            residuals_px[i] =
                copysign(sqrt(huber_loss(residuals_px[i], noise_px)), residuals_px[i]);
}

struct descent {
    struct fitter *fitter;
    struct fit *fit;
    double blur;
    enum part parts[PART_COUNT];
};

// Values are passed one too high, since MINPACK sizes its steps by them and a release may be near
// 0.
static int robust_residuals(void *data, int residual_count, int part_count, const double *values,
                            double *residuals, int flag)
{
    (void)residual_count;
    (void)flag;
    const struct descent *descent = data;
    for (int i = 0; i < part_count; i++)
        descent->fit->hypothesis.value[descent->parts[i]] = values[i] - 1;
    fitter_residuals(descent->fitter, descent->fit, descent->blur, residuals);
    soften(descent->fitter, residuals);
    return 0;
}

static bool is_free(const struct hypothesis *hypothesis, enum part part, double blur)
{
    bool stepwise = part == PART_HOLD || part == PART_APEX_SPEED;
    return hypothesis->has[part] && (part == PART_LAUNCH || !hypothesis->launch_only) &&
           (blur > 0 || !stepwise);
}

// The part of the residuals that changes from point to point, which no rule can remove.
static double scatter_of(const double *residuals_px, int count)
{
    double sum = 0;
    for (int i = 1; i < count; i++)
        sum += squared(residuals_px[i] - residuals_px[i - 1]);
    return sum / count / 2;
}

// Levenberg-Marquardt. Leaves the best values, the offsets that go with them and the mean square in
// `fit`.
static void descend(struct fitter *fitter, struct fit *fit, double blur)
{
    struct descent descent = {fitter, fit, blur, {0}};
    double values[PART_COUNT];
    int parts = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (is_free(&fit->hypothesis, part, blur)) {
            descent.parts[parts] = part;
            values[parts++] = fit->hypothesis.value[part] + 1;
        }
    int rows = fitter_residual_count(fitter);
    g_autofree double *residuals = g_new(double, rows);
    g_autofree double *jacobian = g_new(double, (size_t)rows *parts);
    g_autofree double *spare = g_new(double, rows);
    double work[5][PART_COUNT];
    int pivots[PART_COUNT];
    int evaluations = 0;
    const int automatic_scale = 1;
    const double first_step_bound = 100;
    int status =
        lmdif(robust_residuals, &descent, rows, parts, values, residuals, TOLERANCE, 0, 0,
              MOST_ITERATIONS * (parts + 1), 0, work[0], automatic_scale, first_step_bound, 0,
              &evaluations, jacobian, rows, pivots, work[1], work[2], work[3], work[4], spare);

    robust_residuals(&descent, rows, parts, values, residuals, 1);
    // MINPACK refuses more unknowns than residuals. Out of evaluations, it leaves its best so far.
    bool refused = status <= 0;
    fit->mean_square = refused ? INFINITY : squared(enorm(rows, residuals)) / fitter->row_count;
    fit->scatter = scatter_of(residuals, fitter->row_count);
    fit->shifts = fitter->shifts;
    for (int i = 0; i < fit->shifts.count; i++)
        fit->shifts.px[i] = -fitter->offsets_px[fitter->alignment_count + i];
}

// Takeoffs are placed against each other: a rule that launches a tick later and slower fits as
// well. Where most of them were seen is what anchors them all.
static void anchor_takeoffs(const struct fit_context *context, struct fit *fit)
{
    double shifts[MOST_FITTED];
    for (int i = 0; i < fit->count; i++)
        shifts[i] =
            alignment_seen_takeoff(context, fit->alignments[i].arc) - fit->alignments[i].takeoff;
    int early = (int)quantile(shifts, fit->count, 0.49);
    int late = (int)quantile(shifts, fit->count, 0.51);
    int shift = early * late > 0 ? early : 0;
    for (struct alignment *alignment = fit->alignments; alignment < fit->alignments + fit->count;
         alignment++) {
        alignment->takeoff += shift;
        if (alignment->release_step != HELD)
            alignment->release_step = MAX(alignment->release_step - shift, 1);
    }
}

bool fit_align(const struct fit_context *unposed, struct fit *fit)
{
    g_auto(posed_context) context = context_with_poses(unposed, &fit->shifts);
    struct alignment before[MOST_FITTED];
    memcpy(before, fit->alignments, sizeof before);
    struct flights flights = flights_new(&context, &fit->hypothesis, fit->alignments, fit->count);
    for (int i = 0; i < fit->count; i++)
        alignment_place(&context, &flights, fit->count > 1, &fit->alignments[i]);
    flights_free(&flights);
    anchor_takeoffs(&context, fit);
    bool moved = false;
    for (int i = 0; i < fit->count; i++)
        moved |= fit->alignments[i].takeoff != before[i].takeoff ||
                 fit->alignments[i].release_step != before[i].release_step;
    return moved;
}

// An information criterion: twice the negative log-likelihood, and a penalty for each part.
static double score_of(const struct fitter *fitter, double mean_square, int parts)
{
    // Rounding alone leaves this much, so a closer fit is luck.
    double floor = squared(ROUNDING_NOISE_PX);
    return fmin(fitter->distinct_rows, MOST_EVIDENCE) * log(fmax(mean_square, floor) / floor) +
           PART_PENALTY * parts + mean_square;
}

// Parts that stand in for others: a hold of a few ticks for a pose's offset at takeoff, an apex
// that takes up most of the flight for a hold, and next to no gravity for a terminal speed.
static double oddness_penalty(const struct hypothesis *hypothesis)
{
    struct rule rule = hypothesis_rule(hypothesis);
    double weakest =
        rule.apex_speed > 0 ? fmin(rule.gravity_fall, rule.gravity_apex) : rule.gravity_fall;
    if (weakest < rule.gravity_rise / 8)
        return UNSEEN_PENALTY;
    bool brief_hold =
        hypothesis->has[PART_HOLD] && 4 * rule.hold_ticks < hypothesis_apex(hypothesis, HELD).step;
    bool wide_apex = rule.apex_speed > 0.8 * rule.launch;
    // Games have one or the other. Together they can make up for a takeoff that is a tick early.
    bool hold_and_apex = hypothesis->has[PART_HOLD] && hypothesis->has[PART_APEX_SPEED];
    return brief_hold || wide_apex || hold_and_apex ? 2 * PART_PENALTY : 0;
}

// A release can mimic any change of gravity, but the highest jump was most likely held.
static double release_penalty(const struct fit_context *context, const struct fit *fit)
{
    int apex = hypothesis_apex(&fit->hypothesis, HELD).step;
    double penalty = 0;
    bool held_into_fall = false;
    for (const struct alignment *alignment = fit->alignments;
         alignment < fit->alignments + fit->count; alignment++) {
        penalty += alignment->release_step == HELD ? 0 : RELEASE_PENALTY;
        int seen_held = alignment->release_step == HELD
                            ? alignment_step(context, alignment, alignment->last)
                            : alignment->release_step;
        held_into_fall |= seen_held > apex + apex / 4;
    }
    // Such a rule would claim a falling gravity that no jump has shown.
    if (!held_into_fall && fit->hypothesis.release == RELEASE_GRAVITY_TO_LANDING &&
        fit->hypothesis.has[PART_RELEASE])
        return penalty + UNSEEN_PENALTY;
    bool highest_held =
        fit->alignments[0].release_step == HELD || fit->alignments[0].release_step > apex;
    return penalty + (highest_held ? 0 : 2 * PART_PENALTY);
}

bool fitter_could_improve(const struct fitter *fitter, const struct fit *fit,
                          const struct hypothesis *hypothesis)
{
    return score_of(fitter, fit->scatter, hypothesis_free_parts(hypothesis)) < fit->score;
}

// From the blurred rule to the real one. Blurring can move a change of gravity to the wrong tick,
// so values that were better from the start are kept.
static void sharpen(struct fitter *fitter, struct fit *fit, const struct fit *start)
{
    descend(fitter, fit, NARROW_BLUR);
    descend(fitter, fit, 0);
    int rows = fitter_residual_count(fitter);
    g_autofree double *residuals_px = g_new0(double, rows);
    fitter_residuals(fitter, start, 0, residuals_px);
    soften(fitter, residuals_px);
    if (squared(enorm(rows, residuals_px)) < fit->mean_square * fitter->row_count) {
        *fit = *start;
        descend(fitter, fit, 0);
    }
}

void fitter_settle(struct fitter *fitter, struct fit *fit, double score_to_beat)
{
    bool blurs = hypothesis_has_switch(&fit->hypothesis);
    struct fit start = *fit;
    descend(fitter, fit, blurs ? WIDE_BLUR : 0);
    fit->score = score_of(fitter, fit->mean_square, hypothesis_free_parts(&fit->hypothesis));
    if (fit->score > score_to_beat + HOPELESS_SCORE)
        return;
    if (blurs)
        sharpen(fitter, fit, &start);
    for (int round = 0; round < MOST_PLACINGS && fit_align(fitter->context, fit); round++) {
        start = *fit;
        if (blurs)
            sharpen(fitter, fit, &start);
        else
            descend(fitter, fit, 0);
    }
    fit->score = score_of(fitter, fit->mean_square, hypothesis_free_parts(&fit->hypothesis)) +
                 oddness_penalty(&fit->hypothesis) + release_penalty(fitter->context, fit);
}
