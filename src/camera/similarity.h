// A robust fit of a shift, a zoom and a turn to points that were found again.
#pragma once

#include <complex.h>
#include <stdbool.h>

// Points are x + iy, in pixels from the middle of the picture.
struct similarity {
    double complex shift;
    double complex factor; // its size is the zoom, and its angle the turn
};

struct correspondence {
    double complex from, to;
    double complex normal; // of a straight edge, which shows no move along itself; 0 at a corner
    double weight;
};

static inline double complex similarity_apply(struct similarity motion, double complex point)
{
    return motion.factor * point + motion.shift;
}

// The part of a move that the point can show.
static inline double complex visible_move(double complex normal, double complex move)
{
    return normal == 0 ? move : normal * creal(conj(normal) * move);
}

// From 1 for a point that `motion` explains exactly, through a quarter at `spread_px`, to 0.
double similarity_agreement(struct similarity motion, const struct correspondence *point,
                            double spread_px);

// The weight of the points, each times its agreement.
double similarity_support(struct similarity motion, const struct correspondence *points, int count,
                          double spread_px);

// The factor that pairs of points in the same rows show, or 1 unless `least_share` of them agree on
// its direction. Parallax looks like a zoom between rows, but never along one.
double complex similarity_find_factor(const struct correspondence *points, int count,
                                      double least_share);

// Replaces the shift of `start` with the commonest, so that two layers are never averaged. What
// the points do not show stays as it was.
struct similarity similarity_fit_shift(const struct correspondence *points, int count,
                                       struct similarity start, double spread_px);
