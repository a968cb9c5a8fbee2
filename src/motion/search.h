// Chooses the parts of a rule by stepwise selection: the simplest that explains the pixels.
#pragma once

#include "motion/fit.h"

// A single gravity that gives the arc's height and time.
struct hypothesis search_parabola(const struct fit_context *context, const struct arc *arc);

// Gives the hypothesis the release that explains most of these jumps (MOST_FITTED at most) to
// within `tolerance_px` rms, if one explains more of them than holding the button does.
void search_release(const struct fit_context *context, struct hypothesis *hypothesis,
                    const struct alignment *alignments, int count, double tolerance_px);

// Adds, drops and swaps parts for as long as the fit's score improves.
void search_parts(const struct fit_context *context, struct fit *fit);
