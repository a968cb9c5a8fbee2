#include "base/numeric.h"

#include <math.h>
#include <stddef.h>

bool cholesky_factor(double *matrix, int size)
{
    for (int i = 0; i < size; i++) {
        double *row = matrix + (ptrdiff_t)i * size;
        for (int j = 0; j <= i; j++) {
            const double *above = matrix + (ptrdiff_t)j * size;
            double sum = row[j];
            for (int k = 0; k < j; k++)
                sum -= row[k] * above[k];
            if (j == i && !(sum > 0))
                return false;
            row[j] = j == i ? sqrt(sum) : sum / above[j];
        }
    }
    return true;
}

void cholesky_solve(const double *factor, int size, double *vector)
{
    for (int i = 0; i < size; i++) {
        const double *row = factor + (ptrdiff_t)i * size;
        double sum = vector[i];
        for (int k = 0; k < i; k++)
            sum -= row[k] * vector[k];
        vector[i] = sum / row[i];
    }
    for (int i = size - 1; i >= 0; i--) {
        const double *row = factor + (ptrdiff_t)i * size;
        double solved = vector[i] / row[i];
        vector[i] = solved;
        for (int k = 0; k < i; k++)
            vector[k] -= row[k] * solved;
    }
}
