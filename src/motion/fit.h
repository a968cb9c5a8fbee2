// Least squares of one rule over a few jumps. Each jump's offset and each pose's are unknowns too.
#pragma once

#include "motion/alignment.h"

// More jumps than this add little but time; the rest are only replayed.
enum { MOST_FITTED = 12 };

struct fit {
    struct hypothesis hypothesis;
    struct alignment alignments[MOST_FITTED];
    int count;
    struct pose_shifts shifts;
    double mean_square; // of the residuals, in squared pixels
    double scatter;     // the part of that which is noise
    double score;       // lower is better: residuals and parts both count
};

// Finds each takeoff and release anew. Returns whether any moved.
bool fit_align(const struct fit_context *unposed, struct fit *fit);

// What stays the same while rules are tried on one set of jumps.
struct fitter;

struct fitter *fitter_new(const struct fit_context *context, const struct fit *fit);
void fitter_free(struct fitter *fitter);

// Improves the values, takeoffs and releases, starting from those in `fit`, and scores the result.
// Gives up early, with a higher score, when it is far from `score_to_beat`.
void fitter_settle(struct fitter *fitter, struct fit *fit, double score_to_beat);
// False when the fit leaves too little unexplained to pay for the parts of this hypothesis.
bool fitter_could_improve(const struct fitter *fitter, const struct fit *fit,
                          const struct hypothesis *hypothesis);

// One residual for each point of each alignment in turn, and then one for each offset.
int fitter_residual_count(const struct fitter *fitter);
void fitter_residuals(struct fitter *fitter, const struct fit *fit, double blur,
                      double *residuals_px);
