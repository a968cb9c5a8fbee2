// The small pieces of numerical work that the physics shares.
#pragma once

#include "base/quantile.h"

#include <stdbool.h>

// Replaces a symmetric matrix with its Cholesky factor. False if it is not positive definite.
bool cholesky_factor(double *matrix, int size);
// Replaces `vector` with the solution of matrix * solution = vector.
void cholesky_solve(const double *factor, int size, double *vector);

static inline double squared(double value)
{
    return value * value;
}
