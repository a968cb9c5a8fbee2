// Evenly spaced lines on which the edges of one axis lie.
#pragma once

#include "grid/edges.h"

struct period {
    double length_px; // 0 when there is none
    double phase_px;  // where one of its lines is
    // Near 1 when all edges are as close to a line as whole video pixels allow; 0 by chance.
    double fit;
    double significance; // in standard deviations of what scattered edges would give
};

// The widest of the periods that fit best, unless an unrelated one fits better.
struct period period_find(const struct edges *edges);

// Where lines of a known spacing fit best.
struct period period_fit(const struct edges *edges, double length_px);
