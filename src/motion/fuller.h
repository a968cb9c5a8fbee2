// The search gives no credit for a fit that is closer than the track's noise. Where that noise is
// overrated, as for a stretching sprite, it misses a falling gravity or a terminal speed. These
// functions go by the residuals alone, and try a fuller rule that has those two parts.
#pragma once

#include "motion/search.h"

// Makes the fuller rule the best if it fits far better. So too one that has those parts in place of
// a hold, or of another shape of the rise.
void fuller_adopt(const struct fit_context *context, struct search *search);

// The fuller rule if it fits better at all, so that it is not ruled out; otherwise the fit's own.
struct hypothesis fuller_hypothesis(const struct fit_context *context, const struct fit *fit);
