#include "motion/fit.h"

#include <cminpack.h>
#include <math.h>
#include <string.h>

#include "motion/numeric.h"

// A part must earn its place by this much, in twice the log of the likelihood.
static const double PART_PENALTY = 16;
// Small flaws of a track repeat, so further spots would only let a part in to model those.
static const double MOST_EVIDENCE = 120;
static const double RELEASE_PENALTY = 1;
static const double UNSEEN_PENALTY = 200;
static const double HOPELESS_SCORE = 40; // behind the best after the first descent
static const double WIDE_BLUR = 1;
static const double NARROW_BLUR = 0.2;
static const double TOLERANCE = 2e-3;
enum { MOST_POSE_COLUMNS = 96, NO_COLUMN = -1, MOST_ITERATIONS = 12, MOST_PLACINGS = 4 };

struct row {
    int trial, spot;
    int pose_column;
    double seen_px;
};

// The offsets enter linearly and the same way for every rule, so they are solved directly with
// one factorisation, and only the rule's few values are left to iterate on.
struct fitter {
    const struct bench *bench;
    struct row *rows;
    int row_count;
    double distinct_rows; // identical jumps round alike, and so say no more than one does
    int trial_count, column_count;
    int pose_columns[MOST_POSES];
    double *factor;
    double *offsets_px; // by column: the trials, then the poses
    double *held_px, *released_px;
    int steps; // that those two have room for
};

static void add_rows(struct fitter *fitter, const struct fit *fit)
{
    const struct bench *bench = fitter->bench;
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    int count = 0;
    for (int i = 0; i < fit->count; i++)
        for (int spot = fit->trials[i].first; spot <= fit->trials[i].last; spot++) {
            int *column = &fitter->pose_columns[bench->trace->spots[spot].pose];
            if (*column == NO_COLUMN && !bench->pose_settled[bench->trace->spots[spot].pose] &&
                fitter->column_count < fit->count + MOST_POSE_COLUMNS)
                *column = fitter->column_count++;
            double seen_px = trial_height_px(bench, &fit->trials[i], spot);
            fitter->rows[count++] = (struct row){i, spot, *column, seen_px};
            guint place = (guint)lround(seen_px) * (LONGEST_FLIGHT_STEPS + 1) +
                          (guint)trial_step(bench, &fit->trials[i], spot);
            g_hash_table_add(distinct, GUINT_TO_POINTER(place));
        }
    fitter->distinct_rows = g_hash_table_size(distinct);
}

static double column_weight(const struct fitter *fitter, int column)
{
    double repeats = fitter->row_count / fitter->distinct_rows;
    return column < fitter->trial_count ? OFFSET_WEIGHT : POSE_WEIGHT * repeats;
}

static void factor_offsets(struct fitter *fitter)
{
    int size = fitter->column_count;
    double *normal = g_new0(double, (size_t)size *size);
    for (int column = 0; column < size; column++)
        normal[column * size + column] = column_weight(fitter, column);
    for (const struct row *row = fitter->rows; row < fitter->rows + fitter->row_count; row++) {
        normal[row->trial * size + row->trial]++;
        if (row->pose_column != NO_COLUMN) {
            normal[row->pose_column * size + row->pose_column]++;
            normal[row->pose_column * size + row->trial]++;
        }
    }
    cholesky_factor(normal, size); // the weights make it positive definite
    fitter->factor = normal;
}

struct fitter *fitter_new(const struct bench *bench, const struct fit *fit)
{
    struct fitter *fitter = g_new(struct fitter, 1);
    *fitter =
        (struct fitter){.bench = bench, .trial_count = fit->count, .column_count = fit->count};
    for (int pose = 0; pose < MOST_POSES; pose++)
        fitter->pose_columns[pose] = NO_COLUMN;
    for (int i = 0; i < fit->count; i++)
        fitter->row_count += trial_spots(&fit->trials[i]);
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

int fitter_miss_count(const struct fitter *fitter)
{
    return fitter->row_count + fitter->column_count;
}

static void subtract_flights(struct fitter *fitter, const struct fit *fit, double blur,
                             double *misses_px)
{
    const struct bench *bench = fitter->bench;
    int steps = 0;
    for (int i = 0; i < fit->count; i++)
        steps = MAX(steps, trial_step(bench, &fit->trials[i], fit->trials[i].last));
    if (steps >= fitter->steps) {
        fitter->steps = steps + 1;
        fitter->held_px = g_renew(double, fitter->held_px, fitter->steps);
        fitter->released_px = g_renew(double, fitter->released_px, fitter->steps);
    }
    guess_fly(&fit->guess, HELD, blur, steps, fitter->held_px);
    int row = 0;
    for (const struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        const double *heights_px = fitter->held_px;
        if (trial->release != HELD) {
            guess_fly(&fit->guess, trial->release, blur, trial_step(bench, trial, trial->last),
                      fitter->released_px);
            heights_px = fitter->released_px;
        }
        for (int spot = trial->first; spot <= trial->last; spot++, row++)
            misses_px[row] = fitter->rows[row].seen_px - heights_px[trial_step(bench, trial, spot)];
    }
}

void fitter_misses(struct fitter *fitter, const struct fit *fit, double blur, double *misses_px)
{
    subtract_flights(fitter, fit, blur, misses_px);
    double *offsets_px = fitter->offsets_px;
    memset(offsets_px, 0, fitter->column_count * sizeof *offsets_px);
    for (int i = 0; i < fitter->row_count; i++) {
        const struct row *row = &fitter->rows[i];
        offsets_px[row->trial] += misses_px[i];
        if (row->pose_column != NO_COLUMN)
            offsets_px[row->pose_column] += misses_px[i];
    }
    cholesky_solve(fitter->factor, fitter->column_count, offsets_px);
    for (int i = 0; i < fitter->row_count; i++) {
        const struct row *row = &fitter->rows[i];
        misses_px[i] -= offsets_px[row->trial];
        if (row->pose_column != NO_COLUMN)
            misses_px[i] -= offsets_px[row->pose_column];
    }
    for (int column = 0; column < fitter->column_count; column++)
        misses_px[fitter->row_count + column] =
            sqrt(column_weight(fitter, column)) * offsets_px[column];
}

static void soften(const struct fitter *fitter, double *misses_px)
{
    double noise_px = fitter->bench->trace->noise_px;
    for (int i = 0; i < fitter->row_count; i++)
        if (fabs(misses_px[i]) > BAD_FRAME_NOISES * noise_px)
            misses_px[i] = copysign(sqrt(robust_square(misses_px[i], noise_px)), misses_px[i]);
}

struct descent {
    struct fitter *fitter;
    struct fit *fit;
    double blur;
    enum part parts[PART_COUNT];
};

// Values are passed one too high, since MINPACK sizes its steps by them and a cut may be near 0.
static int robust_misses(void *data, int miss_count, int part_count, const double *values,
                         double *misses, int flag)
{
    (void)miss_count;
    (void)flag;
    const struct descent *descent = data;
    for (int i = 0; i < part_count; i++)
        descent->fit->guess.value[descent->parts[i]] = values[i] - 1;
    fitter_misses(descent->fitter, descent->fit, descent->blur, misses);
    soften(descent->fitter, misses);
    return 0;
}

static bool is_free(const struct guess *guess, enum part part, double blur)
{
    bool stepwise = part == PART_HOLD || part == PART_APEX_SPEED;
    return guess->has[part] && (part == PART_LAUNCH || !guess->launch_only) &&
           (blur > 0 || !stepwise);
}

// The part of the misses that changes from spot to spot, which no rule can remove.
static double scatter_of(const double *misses_px, int count)
{
    double sum = 0;
    for (int i = 1; i < count; i++)
        sum += squared(misses_px[i] - misses_px[i - 1]);
    return sum / count / 2;
}

// Leaves the best values, the offsets that go with them and the mean square in `fit`.
static void descend(struct fitter *fitter, struct fit *fit, double blur)
{
    struct descent descent = {fitter, fit, blur, {0}};
    double values[PART_COUNT];
    int parts = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (is_free(&fit->guess, part, blur)) {
            descent.parts[parts] = part;
            values[parts++] = fit->guess.value[part] + 1;
        }
    int rows = fitter_miss_count(fitter);
    g_autofree double *misses = g_new(double, rows);
    g_autofree double *jacobian = g_new(double, (size_t)rows *parts);
    g_autofree double *spare = g_new(double, rows);
    double work[5][PART_COUNT];
    int pivots[PART_COUNT];
    int evaluations = 0;
    const int automatic_scale = 1;
    const double first_step_bound = 100;
    lmdif(robust_misses, &descent, rows, parts, values, misses, TOLERANCE, 0, 0,
          MOST_ITERATIONS * (parts + 1), 0, work[0], automatic_scale, first_step_bound, 0,
          &evaluations, jacobian, rows, pivots, work[1], work[2], work[3], work[4], spare);

    robust_misses(&descent, rows, parts, values, misses, 1);
    fit->mean_square = squared(enorm(rows, misses)) / fitter->row_count;
    fit->scatter = scatter_of(misses, fitter->row_count);
    for (int pose = 0; pose < MOST_POSES; pose++) {
        int column = fitter->pose_columns[pose];
        fit->pose_px[pose] = column == NO_COLUMN ? 0 : -fitter->offsets_px[column];
    }
}

// Takeoffs are placed against each other: a rule that launches a tick later and slower fits as
// well. Where most of them were seen is what anchors them all.
static void anchor_takeoffs(const struct bench *bench, struct fit *fit)
{
    double shifts[MOST_FITTED];
    for (int i = 0; i < fit->count; i++)
        shifts[i] = trial_seen_takeoff(bench, fit->trials[i].arc) - fit->trials[i].takeoff;
    int early = (int)quantile(shifts, fit->count, 0.49);
    int late = (int)quantile(shifts, fit->count, 0.51);
    int shift = early * late > 0 ? early : 0;
    for (struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        trial->takeoff += shift;
        if (trial->release != HELD)
            trial->release = MAX(trial->release - shift, 1);
    }
}

bool fit_place_trials(const struct bench *unposed, struct fit *fit)
{
    struct bench bench = bench_with_poses(unposed, fit->pose_px);
    struct trial before[MOST_FITTED];
    memcpy(before, fit->trials, sizeof before);
    struct flights flights = flights_new(&bench, &fit->guess, fit->trials, fit->count);
    for (int i = 0; i < fit->count; i++)
        trial_place(&bench, &flights, fit->count > 1, &fit->trials[i]);
    flights_free(&flights);
    anchor_takeoffs(&bench, fit);
    bool moved = false;
    for (int i = 0; i < fit->count; i++)
        moved |= fit->trials[i].takeoff != before[i].takeoff ||
                 fit->trials[i].release != before[i].release;
    return moved;
}

static double score_of(const struct fitter *fitter, double mean_square, int parts)
{
    // Rounding alone leaves this much, so a closer fit is luck.
    double floor = squared(ROUNDING_NOISE_PX);
    return fmin(fitter->distinct_rows, MOST_EVIDENCE) * log(fmax(mean_square, floor) / floor) +
           PART_PENALTY * parts + mean_square;
}

// Parts that stand in for others: a hold of a few ticks for a pose's offset at takeoff, an apex
// that takes up most of the flight for a hold, and next to no gravity for a terminal speed.
static double oddness_penalty(const struct guess *guess)
{
    struct rule rule = guess_rule(guess);
    double weakest =
        rule.apex_speed > 0 ? fmin(rule.gravity_fall, rule.gravity_apex) : rule.gravity_fall;
    if (weakest < rule.gravity_rise / 8)
        return UNSEEN_PENALTY;
    bool brief_hold = guess->has[PART_HOLD] && 4 * rule.hold_ticks < guess_apex(guess, HELD).step;
    bool wide_apex = rule.apex_speed > 0.8 * rule.launch;
    // Games have one or the other. Together they can make up for a takeoff that is a tick early.
    bool hold_and_apex = guess->has[PART_HOLD] && guess->has[PART_APEX_SPEED];
    return brief_hold || wide_apex || hold_and_apex ? 2 * PART_PENALTY : 0;
}

// A release can mimic any change of gravity, but the highest jump was most likely held.
static double release_penalty(const struct bench *bench, const struct fit *fit)
{
    int apex = guess_apex(&fit->guess, HELD).step;
    double penalty = 0;
    bool held_into_fall = false;
    for (const struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        penalty += trial->release == HELD ? 0 : RELEASE_PENALTY;
        int seen_held =
            trial->release == HELD ? trial_step(bench, trial, trial->last) : trial->release;
        held_into_fall |= seen_held > apex + apex / 4;
    }
    // Such a rule would claim a falling gravity that no jump has shown.
    if (!held_into_fall && fit->guess.cut == CUT_GRAVITY_TO_LANDING && fit->guess.has[PART_CUT])
        return penalty + UNSEEN_PENALTY;
    bool highest_held = fit->trials[0].release == HELD || fit->trials[0].release > apex;
    return penalty + (highest_held ? 0 : 2 * PART_PENALTY);
}

bool fitter_could_improve(const struct fitter *fitter, const struct fit *fit,
                          const struct guess *guess)
{
    return score_of(fitter, fit->scatter, guess_free_parts(guess)) < fit->score;
}

// From the blurred rule to the real one. Blurring can move a change of gravity to the wrong tick,
// so values that were better from the start are kept.
static void sharpen(struct fitter *fitter, struct fit *fit, const struct fit *start)
{
    descend(fitter, fit, NARROW_BLUR);
    descend(fitter, fit, 0);
    int rows = fitter_miss_count(fitter);
    g_autofree double *misses_px = g_new0(double, rows);
    fitter_misses(fitter, start, 0, misses_px);
    soften(fitter, misses_px);
    if (squared(enorm(rows, misses_px)) < fit->mean_square * fitter->row_count) {
        *fit = *start;
        descend(fitter, fit, 0);
    }
}

void fitter_settle(struct fitter *fitter, struct fit *fit, double score_to_beat)
{
    bool blurs = guess_has_switch(&fit->guess);
    struct fit start = *fit;
    descend(fitter, fit, blurs ? WIDE_BLUR : 0);
    fit->score = score_of(fitter, fit->mean_square, guess_free_parts(&fit->guess));
    if (fit->score > score_to_beat + HOPELESS_SCORE)
        return;
    if (blurs)
        sharpen(fitter, fit, &start);
    for (int round = 0; round < MOST_PLACINGS && fit_place_trials(fitter->bench, fit); round++) {
        start = *fit;
        if (blurs)
            sharpen(fitter, fit, &start);
        else
            descend(fitter, fit, 0);
    }
    fit->score = score_of(fitter, fit->mean_square, guess_free_parts(&fit->guess)) +
                 oddness_penalty(&fit->guess) + release_penalty(fitter->bench, fit);
}
