// How good a fit is, as an information criterion: twice the negative log-likelihood, and penalties
// for what it assumes. Lower is better. Only fits with one pool and one tolerance can be compared.
#pragma once

#include "motion/fit.h"

// A part must earn its place by this much: four standard deviations, since many are tried.
static const double PART_PENALTY = 16;
// A fit this close behind the best is not ruled out.
static const double RIVAL_MARGIN = 4;
static const double IMPOSSIBLE = 300;

// A jump that loses no more of its height than this by a release is a full one.
static inline double unseen_loss_px(double full_px)
{
    const double share = 0.012;
    return fmax(1, share * full_px);
}

// What the jump at `index` in the pool adds.
double score_of_jump(const struct fit_context *context, const struct fit *fit, int index);
// The sum of those, and the penalty for the parts.
double score_evidence(const struct fit_context *context, const struct fit *fit);
// That penalty alone: no fit of this hypothesis can score less.
double score_of_parts(const struct hypothesis *hypothesis);
// For what no game does, and for what the jumps do not show.
double score_prior(const struct fit_context *context, const struct fit *fit);
