#include "events/parabola.h"

enum { BISECTIONS = 24 };

struct parabola parabola_new(double origin_ticks, const struct normal priors[TERM_COUNT])
{
    struct parabola parabola = {.origin_ticks = origin_ticks};
    for (enum term term = 0; term < TERM_COUNT; term++) {
        parabola.terms[term] = priors[term].mean;
        parabola.covariance[term][term] = priors[term].variance;
    }
    return parabola;
}

// The sum of the terms by these weights. `shared` gets its covariance with each term.
static struct normal weigh(const struct parabola *parabola, const double weights[TERM_COUNT],
                           double shared[TERM_COUNT])
{
    struct normal sum = {0};
    for (enum term term = 0; term < TERM_COUNT; term++) {
        shared[term] = 0;
        for (enum term other = 0; other < TERM_COUNT; other++)
            shared[term] += parabola->covariance[term][other] * weights[other];
        sum.mean += weights[term] * parabola->terms[term];
        sum.variance += weights[term] * shared[term];
    }
    return sum;
}

static struct normal height_at(const struct parabola *parabola, double time_ticks,
                               double shared[TERM_COUNT])
{
    double ticks = time_ticks - parabola->origin_ticks;
    return weigh(parabola, (double[]){1, ticks, -ticks * ticks / 2}, shared);
}

struct normal parabola_height(const struct parabola *parabola, double time_ticks)
{
    double shared[TERM_COUNT];
    return height_at(parabola, time_ticks, shared);
}

struct normal parabola_speed(const struct parabola *parabola, double time_ticks)
{
    double shared[TERM_COUNT];
    return weigh(parabola, (double[]){0, 1, parabola->origin_ticks - time_ticks}, shared);
}

void parabola_add(struct parabola *parabola, double time_ticks, struct normal height_px)
{
    double shared[TERM_COUNT];
    struct normal expected = height_at(parabola, time_ticks, shared);
    for (enum term term = 0; term < TERM_COUNT; term++) {
        double gain = shared[term] / (expected.variance + height_px.variance);
        parabola->terms[term] += gain * (height_px.mean - expected.mean);
        for (enum term other = 0; other < TERM_COUNT; other++)
            parabola->covariance[term][other] -= gain * shared[other];
    }
}

double parabola_crossing(const struct parabola *before, const struct parabola *after,
                         double earliest_ticks, double latest_ticks)
{
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (earliest_ticks + latest_ticks) / 2;
        if (parabola_height(after, middle).mean > parabola_height(before, middle).mean)
            latest_ticks = middle;
        else
            earliest_ticks = middle;
    }
    return latest_ticks;
}
