// Chooses the parts of a rule: the simplest that explains the pixels.
#pragma once

#include "motion/fit.h"

// A single gravity that gives the arc's height and time.
struct guess search_first_guess(const struct bench *bench, const struct arc *arc);

// Gives the guess the cut that explains most of these jumps (MOST_FITTED at most) to within
// `tolerance_px` rms, if one explains more of them than holding the button does.
void search_cut(const struct bench *bench, struct guess *guess, const struct trial *trials,
                int count, double tolerance_px);

// Adds, drops and swaps parts for as long as the fit's score improves.
void search_parts(const struct bench *bench, struct fit *fit);
