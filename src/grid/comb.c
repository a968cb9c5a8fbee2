#include "grid/comb.h"

#include <math.h>

// Below this, a whole-pixel enlargement repeats too few pixels to be told from chance.
static const double NARROWEST_PERIOD_PX = 1.4;
static const double WIDEST_PERIOD_PX = 32;
// Edges that lie on a comb also lie on every comb that divides it, so the widest is the grid,
// provided that it fits about as well as any.
static const double NEARLY_BEST = 0.8;
// Few edges may follow each other by less than this share of a period, or by a single pixel.
static const double CLOSE_PERIODS = 0.35;
static const double MOST_CLOSE_SHARE = 0.015;
// A narrow comb has cells of a single pixel, so that says nothing about it. It must instead leave
// some boundaries between pixels bare.
static const double NARROW_PX = 1.98;
static const double ON_LINE_PX = 0.55;
static const double MOST_STRAY_SHARE = 0.15;
// Of the cells that are a single pixel, at least this share has an edge on both sides.
static const double ALIAS_CLOSE_SHARE = 0.025;

enum { STEPS_PER_PEAK = 4, REFINEMENTS = 12 };

// One for each place that holds edges. Its weight grows slowly with their number: the long edges of
// tiles are periodic too, and must not outvote the few of a sprite that lie between them.
struct marks {
    int count;
    double *place_px, *weight;
    double total, evidence;
};

static struct marks marks_of(const struct edges *edges)
{
    struct marks marks = {.place_px = g_new(double, edges->length_px),
                          .weight = g_new(double, edges->length_px)};
    for (int i = 0; i < edges->length_px; i++) {
        struct edge_bin bin = edges->bins[i];
        if (bin.count == 0)
            continue;
        marks.place_px[marks.count] = i + bin.offset_sum_px / bin.count;
        marks.weight[marks.count++] = sqrt(bin.count);
        marks.total += sqrt(bin.count);
    }
    marks.evidence = marks.total * marks.total / MAX(edges->total, 1);
    return marks;
}

static void marks_free(struct marks *marks)
{
    g_free(marks->place_px);
    g_free(marks->weight);
}

// The coherence that is left of a perfect comb when its edges are rounded to whole pixels.
static double rounding_loss(double frequency)
{
    return sin(G_PI * frequency) / (G_PI * frequency);
}

// Each mark is an arrow that turns once per period. Their mean is long when they lie on a comb.
static struct comb comb_at(const struct marks *marks, double frequency)
{
    double x = 0;
    double y = 0;
    for (int i = 0; i < marks->count; i++) {
        x += marks->weight[i] * cos(2 * G_PI * frequency * marks->place_px[i]);
        y += marks->weight[i] * sin(2 * G_PI * frequency * marks->place_px[i]);
    }
    double coherence = hypot(x, y) / MAX(marks->total, 1);
    return (struct comb){.period_px = 1 / frequency,
                         .phase_px = atan2(y, x) / (2 * G_PI * frequency),
                         .fit = coherence / rounding_loss(MIN(frequency, 1 / NARROWEST_PERIOD_PX)),
                         .significance = coherence * sqrt(marks->evidence)};
}

// The coherence at 0, `step`, 2 `step` and so on, by turning each arrow a little further each time.
static double *spectrum_of(const struct marks *marks, double step, int count)
{
    g_autofree double *x = g_memdup2(marks->weight, marks->count * sizeof(double));
    g_autofree double *y = g_new0(double, marks->count);
    g_autofree double *turn_x = g_new(double, marks->count);
    g_autofree double *turn_y = g_new(double, marks->count);
    for (int i = 0; i < marks->count; i++) {
        turn_x[i] = cos(2 * G_PI * step * marks->place_px[i]);
        turn_y[i] = sin(2 * G_PI * step * marks->place_px[i]);
    }
    double *spectrum = g_new0(double, count);
    for (int k = 0; k < count; k++) {
        double sum_x = 0;
        double sum_y = 0;
        for (int i = 0; i < marks->count; i++) {
            sum_x += x[i];
            sum_y += y[i];
            double turned_x = x[i] * turn_x[i] - y[i] * turn_y[i];
            y[i] = x[i] * turn_y[i] + y[i] * turn_x[i];
            x[i] = turned_x;
        }
        spectrum[k] = sqrt(sum_x * sum_x + sum_y * sum_y) / marks->total;
    }
    return spectrum;
}

static struct comb refined(const struct marks *marks, double frequency, double step)
{
    struct comb best = comb_at(marks, frequency);
    for (int i = 0; i < REFINEMENTS; i++) {
        step /= 2;
        frequency = 1 / best.period_px;
        for (int side = -1; side <= 1; side += 2) {
            struct comb other = comb_at(marks, frequency + side * step);
            if (other.significance > best.significance)
                best = other;
        }
    }
    return best;
}

static bool leaves_boundaries_bare(const struct marks *marks, struct comb comb)
{
    double stray = 0;
    for (int i = 0; i < marks->count; i++)
        if (fabs(remainder(marks->place_px[i] - comb.phase_px, comb.period_px)) > ON_LINE_PX)
            stray += marks->weight[i];
    double by_chance = 1 - 2 * ON_LINE_PX / comb.period_px;
    return stray / marks->total < MOST_STRAY_SHARE * by_chance;
}

static bool has_room_for(const struct edges *edges, double period_px)
{
    return period_px < NARROW_PX ||
           edges_share_closer_than(edges, MAX(CLOSE_PERIODS * period_px, ADJACENT_PX)) <=
               MOST_CLOSE_SHARE;
}

// Edges on whole pixels fit the frequencies f and 1 - f equally well, such as the periods 2.14 and
// 1.875. Only the narrow one of the two has cells of a single pixel.
static struct comb or_its_alias(const struct edges *edges, const struct marks *marks,
                                struct comb comb)
{
    struct comb alias = comb_at(marks, 1 - 1 / comb.period_px);
    double single_cells = 2 - alias.period_px;
    bool is_alias =
        alias.period_px >= NARROWEST_PERIOD_PX && alias.period_px < NARROW_PX &&
        alias.significance > NEARLY_BEST * comb.significance &&
        edges_share_closer_than(edges, ADJACENT_PX) > ALIAS_CLOSE_SHARE * single_cells &&
        leaves_boundaries_bare(marks, alias);
    return is_alias ? alias : comb;
}

static struct comb widest_comb(const struct edges *edges, const struct marks *marks)
{
    double span_px = marks->place_px[marks->count - 1] - marks->place_px[0];
    double step = 1 / (STEPS_PER_PEAK * MAX(span_px, WIDEST_PERIOD_PX));
    int end = (int)(1 / NARROWEST_PERIOD_PX / step) + 1;
    int first = (int)(1 / WIDEST_PERIOD_PX / step);
    while (!has_room_for(edges, 1 / (first * step)))
        first++;
    g_autofree double *spectrum = spectrum_of(marks, step, end + 1);

    double highest = 0;
    for (int k = first; k < end; k++)
        highest = MAX(highest, spectrum[k]);
    for (int k = first; k < end; k++) {
        if (spectrum[k] < NEARLY_BEST * highest || spectrum[k] < spectrum[k + 1])
            continue;
        struct comb comb = refined(marks, k * step, step);
        if (comb.period_px < NARROW_PX ? leaves_boundaries_bare(marks, comb)
                                       : has_room_for(edges, comb.period_px))
            return or_its_alias(edges, marks, comb);
    }
    return (struct comb){0};
}

struct comb comb_find(const struct edges *edges)
{
    struct marks marks = marks_of(edges);
    struct comb comb = marks.count > 1 ? widest_comb(edges, &marks) : (struct comb){0};
    marks_free(&marks);
    return comb;
}

struct comb comb_of_period(const struct edges *edges, double period_px)
{
    struct marks marks = marks_of(edges);
    struct comb comb = comb_at(&marks, 1 / period_px);
    marks_free(&marks);
    comb.period_px = period_px; // to the last bit
    return comb;
}

double comb_evidence(const struct edges *edges)
{
    struct marks marks = marks_of(edges);
    double evidence = marks.evidence;
    marks_free(&marks);
    return evidence;
}
