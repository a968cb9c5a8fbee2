#include "base/quantile.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double quantile(double *values, int count, double share)
{
    qsort(values, count, sizeof *values, ascending);
    return values[lround(share * (count - 1))];
}

struct weighted {
    double value, weight; // the value first, so that it sorts as a double does
};

double weighted_median(const double *values, const double *weights, int count)
{
    g_autofree struct weighted *items = g_new(struct weighted, count);
    double left = 0;
    for (int i = 0; i < count; i++) {
        items[i] = (struct weighted){values[i], weights[i]};
        left += weights[i] / 2;
    }
    qsort(items, count, sizeof *items, ascending);
    int middle = 0;
    while (middle + 1 < count && (left -= items[middle].weight) > 0)
        middle++;
    return items[middle].value;
}
