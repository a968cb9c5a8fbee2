// Some jumps follow no formula: many old games store one as a list of heights.
#pragma once

#include "motion/search.h"

// If the best fit's full jumps agree with each other far better than with its formula, makes their
// mean heights its rule and returns them. Otherwise NULL. Free with g_free, after the search.
double *table_adopt(const struct fit_context *context, struct search *search);

// The rms residual above which a formula is only roughly the game's.
double table_misfit_px(const struct trace *trace, double height_px);
