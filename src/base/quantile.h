#pragma once

// The value that `share` of the values lie below. Sorts them; there must be at least one.
double quantile(double *values, int count, double share);

static inline double median(double *values, int count)
{
    return quantile(values, count, 0.5);
}

// The value with half of the weight on either side. There must be at least one.
double weighted_median(const double *values, const double *weights, int count);
