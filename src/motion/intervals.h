// How well a fit pins down each part of its rule.
#pragma once

#include "motion/fit.h"

// Half the width of each free part's 95% interval; 0 for the other parts.
void intervals_find_margins(const struct fit_context *context, const struct fit *fit,
                            double margins[PART_COUNT]);
// Whether the intervals of an optional part leave out the values at which it would do nothing.
bool intervals_show_part(const struct hypothesis *hypothesis, const double margins[PART_COUNT],
                         enum part part);
