#include "camera/similarity.h"

#include <glib.h>
#include <math.h>

enum { MOST_ITERATIONS = 8, LEAST_PAIRS = 8 };

static const double DAMPING = 0.02; // of the total weight
static const double SETTLED_PX = 0.003;

static const double SAME_ROW_PX = 20;
static const double LEAST_LEVER_PX = 48;
static const double LEAST_SLOPE = 0.0003;
static const double SQUARE_ON = 0.97; // the cosine at which an edge counts as facing an axis

static double complex residual(struct similarity motion, const struct correspondence *point)
{
    return visible_move(point->normal, point->to - similarity_apply(motion, point->from));
}

double similarity_agreement(struct similarity motion, const struct correspondence *point,
                            double spread_px)
{
    double complex miss = residual(motion, point) / spread_px;
    double root = 1 / (1 + creal(miss) * creal(miss) + cimag(miss) * cimag(miss));
    return root * root;
}

double similarity_support(struct similarity motion, const struct correspondence *points, int count,
                          double spread_px)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += points[i].weight * similarity_agreement(motion, &points[i], spread_px);
    return sum;
}

struct slope {
    double value, weight;
};

static int by_value(const void *a, const void *b)
{
    const struct slope *first = a;
    const struct slope *second = b;
    return (first->value > second->value) - (first->value < second->value);
}

static bool shows(const struct correspondence *point, double complex direction)
{
    return point->normal == 0 || fabs(creal(conj(point->normal) * direction)) >= SQUARE_ON;
}

static void add_slope(GArray *slopes, const struct correspondence *a,
                      const struct correspondence *b, double complex direction)
{
    double complex lever = b->from - a->from;
    if (fabs(cimag(lever)) > SAME_ROW_PX || fabs(creal(lever)) < LEAST_LEVER_PX ||
        !shows(a, direction) || !shows(b, direction))
        return;
    struct slope slope = {creal(conj(direction) * (b->to - a->to - lever)) / creal(lever),
                          fmin(a->weight, b->weight) * fabs(creal(lever))};
    g_array_append_val(slopes, slope);
}

// How fast the move in `direction` grows from left to right: Theil and Sen's median of the slopes
// of all pairs, after a sign test.
static double find_slope(const struct correspondence *points, int count, double complex direction,
                         double least_share)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(struct slope));
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            add_slope(all, &points[i], &points[j], direction);
    const struct slope *slopes = (const struct slope *)all->data;
    double total = 0;
    double by_sign[2] = {0};
    for (guint i = 0; i < all->len; i++) {
        total += slopes[i].weight;
        by_sign[slopes[i].value > 0] += fabs(slopes[i].value) > LEAST_SLOPE ? slopes[i].weight : 0;
    }
    if (all->len < LEAST_PAIRS || fmax(by_sign[0], by_sign[1]) <= least_share * total)
        return 0;
    g_array_sort(all, by_value);
    guint middle = 0;
    double below = slopes[0].weight;
    while (below < total / 2)
        below += slopes[++middle].weight;
    return slopes[middle].value;
}

double complex similarity_find_factor(const struct correspondence *points, int count,
                                      double least_share)
{
    return 1 + find_slope(points, count, 1, least_share) +
           I * find_slope(points, count, I, least_share);
}

// One round of iteratively reweighted least squares, with Geman and McClure's weights.
static double complex shift_correction(const struct correspondence *points, int count,
                                       struct similarity motion, double spread_px)
{
    // The normal equations are even * z + odd * conj(z) = pull.
    double even = 1e-12;
    double complex odd = 0;
    double complex pull = 0;
    for (int i = 0; i < count; i++) {
        const struct correspondence *point = &points[i];
        double weight = point->weight * similarity_agreement(motion, point, spread_px);
        even += weight * ((point->normal == 0 ? 1 : 0.5) + DAMPING);
        odd += weight * point->normal * point->normal / 2;
        pull += weight * residual(motion, point);
    }
    return (even * pull - odd * conj(pull)) / (even * even - creal(odd * conj(odd)));
}

struct similarity similarity_fit_shift(const struct correspondence *points, int count,
                                       struct similarity start, double spread_px)
{
    double total = 0;
    for (int i = 0; i < count; i++)
        total += points[i].weight;
    struct similarity best = start;
    double best_support = similarity_support(start, points, count, spread_px);
    for (int i = 0; i < count && best_support < total / 2; i++) {
        struct similarity other = {best.shift + residual(best, &points[i]), best.factor};
        double support = similarity_support(other, points, count, spread_px);
        if (support > best_support) {
            best = other;
            best_support = support;
        }
    }
    double complex correction = INFINITY;
    for (int i = 0; i < MOST_ITERATIONS && cabs(correction) > SETTLED_PX; i++) {
        correction = shift_correction(points, count, best, spread_px);
        best.shift += correction;
    }
    return best;
}
