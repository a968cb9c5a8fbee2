// Evenly spaced lines on which the edges of one axis lie.
#pragma once

#include "grid/edges.h"

struct comb {
    double period_px; // 0 when there is none
    double phase_px;  // where one of its lines is
    // Near 1 when all edges are as close to a line as whole video pixels allow; 0 by chance.
    double fit;
    double significance; // in standard deviations of what scattered edges would give
};

// The widest of the combs that fit best, however badly that is.
struct comb comb_find(const struct edges *edges);

// The best comb of this period.
struct comb comb_of_period(const struct edges *edges, double period_px);

// How many different places hold edges, with the faint ones counting for less.
double comb_evidence(const struct edges *edges);
