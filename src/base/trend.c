#include "base/trend.h"

#include <math.h>

void trend_add(struct trend_sums *sums, double time, double value)
{
    if (sums->times[0] == 0)
        *sums = (struct trend_sums){.first_time = time, value};
    time -= sums->first_time;
    value -= sums->first_value;
    double power = 1;
    for (int i = 0; i < 5; i++) {
        sums->times[i] += power;
        if (i < 3)
            sums->products[i] += power * value;
        power *= time;
    }
    sums->squares += value * value;
}

// Gram and Schmidt: each term is fitted to what the simpler ones leave.
struct trend trend_of(const struct trend_sums *sums)
{
    const double *t = sums->times;
    const double *p = sums->products;
    struct trend trend = {.middle_time = sums->first_time + t[1] / t[0],
                          sums->first_value + p[0] / t[0]};
    double spread = t[2] - t[1] * t[1] / t[0];
    if (!(spread > 0))
        return trend;
    double moment = p[1] - t[1] * p[0] / t[0];
    trend.slope = moment / spread;
    trend.rms = sqrt(fmax(sums->squares - p[0] * p[0] / t[0] - trend.slope * moment, 0) / t[0]);
    double skew = t[3] - t[2] * t[1] / t[0];
    double norm = t[4] - t[2] * t[2] / t[0] - skew * skew / spread;
    if (t[0] < 3 || !(norm > 0))
        return trend;
    trend.curve = (p[2] - t[2] * p[0] / t[0] - skew * trend.slope) / norm;
    trend.curve_weight = sqrt(norm);
    return trend;
}

double third_difference(const double times[4], const double values[4])
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 4; i++) {
        double share = 1;
        for (int other = 0; other < 4; other++)
            share /= other == i ? 1 : times[i] - times[other];
        sum += share * (values[i] - values[0]);
        squares += share * share;
    }
    return sum / sqrt(squares);
}
