// Least squares of one rule over a pool of jumps. Each jump's offset, takeoff and release, and each
// pose's offset, are unknowns too, and so is which jumps follow the rule at all.
#pragma once

#include "motion/pool.h"

struct fit {
    struct hypothesis hypothesis;
    struct pool pool;
    struct pose_shifts shifts;
    double tolerance_px; // the rms residual up to which a jump follows the rule
    double score;        // see score.h
};

static inline bool fit_explains(const struct fit *fit, const struct alignment *alignment)
{
    return alignment->rms_px <= fit->tolerance_px;
}

// Of the jumps that follow the rule well; never under the noise.
double fit_usual_rms_px(const struct fit_context *context, const struct fit *fit);
// How unlikely the shifts of its poses are, in the units of a score.
double fit_pose_strain(const struct fit_context *context, const struct fit *fit);

// The rms residual up to which a jump follows the rule closely.
static inline double fit_close_px(const struct fit_context *context, const struct fit *fit)
{
    return 1.7 * fit_usual_rms_px(context, fit);
}

// Finds each takeoff and release anew. Returns whether any moved.
bool fit_align(const struct fit_context *context, struct fit *fit);
// Improves the values and the alignments in turn, starting from those in `fit`, and scores the
// result. With `realigns`, the alignments come first. Gives up early, with a higher score, when it
// is far from `score_to_beat`.
void fit_settle(const struct fit_context *context, struct fit *fit, bool realigns,
                double score_to_beat);

// One point of a jump that follows the rule.
struct fit_row {
    int alignment, point;
    double scale;   // the root of its weight
    double lever;   // of its pose's offset
    double speed;   // of the rule there, where the takeoff is free
    int columns[2]; // of the jump's offset, which its takeoff's follows, and of the pose's or -1
};

// The residuals as a function of the rule's values: one for each row, then one for each column.
struct problem {
    const struct fit_context *context;
    struct fit_row *rows;
    int row_count, column_count;
    struct pose_shifts shifts;                     // the last columns
    double *prior_scales, *prior_means, *solution; // by column
    double *factor;
    double *held_px, *released_px;
};

// Over the jumps with an rms residual up to `within_px`.
struct problem problem_new(const struct fit_context *context, const struct fit *fit,
                           double within_px);
void problem_free(struct problem *problem);
void problem_residuals(struct problem *problem, const struct fit *fit, double blur,
                       double *residuals_px);
