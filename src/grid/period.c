#include "grid/period.h"

#include "base/kernel.h"

#include <math.h>

// Below this, a whole-pixel enlargement repeats too few pixels to be told from chance.
static const double NARROWEST_PERIOD_PX = 1.4;
static const double WIDEST_PERIOD_PX = 32;
// Edges that fit a period also fit every period that divides it, so the widest is the grid,
// provided that it fits about as well as any.
static const double NEARLY_BEST = 0.8;
// Few edges may follow each other by less than this share of a period, or by a single pixel.
static const double CLOSE_PERIODS = 0.35;
static const double MOST_CLOSE_SHARE = 0.015;
// A narrow period has cells of a single pixel, so that says nothing about it. It must instead leave
// some boundaries between pixels bare.
static const double NARROW_PX = 1.98;
static const double ON_LINE_PX = 0.55;
static const double MOST_STRAY_SHARE = 0.15;
// Of the cells that are a single pixel, at least this share has an edge on both sides.
static const double ALIAS_CLOSE_SHARE = 0.025;
static const double WIDEST_RIVAL_PX = 8; // the scenery itself has wider periods

enum { STEPS_PER_PEAK = 4, REFINEMENTS = 12, LANES = 4 };

// The coherence that is left of perfectly even edges when they are rounded to whole pixels.
static double rounding_loss(double frequency)
{
    return sin(G_PI * frequency) / (G_PI * frequency);
}

// The Rayleigh test: each sample is a phasor that turns once per period, and the length of their
// mean, the coherence, is near 1 when they all lie on the lines.
static struct period fit_frequency(const struct edges *edges, double frequency)
{
    double x = 0;
    double y = 0;
    for (int i = 0; i < edges->count; i++) {
        x += edges->weight[i] * cos(2 * G_PI * frequency * edges->place_px[i]);
        y += edges->weight[i] * sin(2 * G_PI * frequency * edges->place_px[i]);
    }
    double coherence = hypot(x, y) / MAX(edges->total_weight, 1);
    return (struct period){.length_px = 1 / frequency,
                           .phase_px = atan2(y, x) / (2 * G_PI * frequency),
                           .fit =
                               coherence / rounding_loss(MIN(frequency, 1 / NARROWEST_PERIOD_PX)),
                           .significance = coherence * sqrt(edges->evidence)};
}

// Several edges side by side, so that the compiler can turn and add them at once.
struct phasors {
    double x[LANES], y[LANES], turn_x[LANES], turn_y[LANES];
};

// Returns the length of their sum, and turns each on by its own angle.
KERNEL static double sum_and_turn(struct phasors *groups, int count)
{
    double sum_x[LANES] = {0};
    double sum_y[LANES] = {0};
    for (struct phasors *each = groups; each < groups + count; each++) {
#pragma GCC unroll 1
        for (int i = 0; i < LANES; i++) {
            double x = each->x[i];
            double y = each->y[i];
            sum_x[i] += x;
            sum_y[i] += y;
            each->x[i] = x * each->turn_x[i] - y * each->turn_y[i];
            each->y[i] = x * each->turn_y[i] + y * each->turn_x[i];
        }
    }
    for (int i = 1; i < LANES; i++) {
        sum_x[0] += sum_x[i];
        sum_y[0] += sum_y[i];
    }
    return sqrt(sum_x[0] * sum_x[0] + sum_y[0] * sum_y[0]);
}

// The periodogram: the coherence at 0, `step`, 2 `step` and so on.
static double *spectrum_of(const struct edges *edges, double step, int count)
{
    int group_count = (edges->count + LANES - 1) / LANES;
    g_autofree struct phasors *groups = g_new0(struct phasors, group_count);
    for (int i = 0; i < edges->count; i++) {
        struct phasors *group = &groups[i / LANES];
        group->x[i % LANES] = edges->weight[i];
        group->turn_x[i % LANES] = cos(2 * G_PI * step * edges->place_px[i]);
        group->turn_y[i % LANES] = sin(2 * G_PI * step * edges->place_px[i]);
    }
    double *spectrum = g_new0(double, count);
    for (int k = 0; k < count; k++)
        spectrum[k] = sum_and_turn(groups, group_count) / edges->total_weight;
    return spectrum;
}

static struct period refined(const struct edges *edges, double frequency, double step)
{
    struct period best = fit_frequency(edges, frequency);
    for (int i = 0; i < REFINEMENTS; i++) {
        step /= 2;
        frequency = 1 / best.length_px;
        for (int side = -1; side <= 1; side += 2) {
            struct period other = fit_frequency(edges, frequency + side * step);
            if (other.significance > best.significance)
                best = other;
        }
    }
    return best;
}

static bool leaves_boundaries_bare(const struct edges *edges, struct period period)
{
    double stray = 0;
    for (int i = 0; i < edges->count; i++)
        if (fabs(remainder(edges->place_px[i] - period.phase_px, period.length_px)) > ON_LINE_PX)
            stray += edges->weight[i];
    double by_chance = 1 - 2 * ON_LINE_PX / period.length_px;
    return stray / edges->total_weight < MOST_STRAY_SHARE * by_chance;
}

static bool has_room_for(const struct edges *edges, double period_px)
{
    return period_px < NARROW_PX ||
           edges_share_closer_than(edges, MAX(CLOSE_PERIODS * period_px, ADJACENT_PX)) <=
               MOST_CLOSE_SHARE;
}

// Edges on whole pixels fit the frequencies f and 1 - f equally well, such as the periods 2.14 and
// 1.875. Only the narrow one of the two has cells of a single pixel.
static struct period or_its_alias(const struct edges *edges, struct period period)
{
    struct period alias = fit_frequency(edges, 1 - 1 / period.length_px);
    double single_cells = 2 - alias.length_px;
    bool is_alias =
        alias.length_px >= NARROWEST_PERIOD_PX && alias.length_px < NARROW_PX &&
        alias.significance > NEARLY_BEST * period.significance &&
        edges_share_closer_than(edges, ADJACENT_PX) > ALIAS_CLOSE_SHARE * single_cells &&
        leaves_boundaries_bare(edges, alias);
    return is_alias ? alias : period;
}

// The few edges of a repeated tile fit many parts of its size about equally well. Nothing fits
// better than a grid but its own harmonics, which whole pixels fold back into the spectrum.
static bool has_rival(const double *spectrum, int end, double step, double frequency,
                      double coherence)
{
    for (int k = (int)(1 / WIDEST_RIVAL_PX / step); k < end; k++) {
        bool is_rival = spectrum[k] >= coherence;
        for (int n = 1; is_rival && n * frequency < 2; n++)
            is_rival = fabs(fabs(remainder(k * step, 1)) - fabs(remainder(n * frequency, 1))) >=
                       1.5 * STEPS_PER_PEAK * step;
        if (is_rival)
            return true;
    }
    return false;
}

struct period period_find(const struct edges *edges)
{
    if (edges->count < 2)
        return (struct period){0};
    double span_px = edges->place_px[edges->count - 1] - edges->place_px[0];
    double step = 1 / (STEPS_PER_PEAK * MAX(span_px, WIDEST_PERIOD_PX));
    int end = (int)(1 / NARROWEST_PERIOD_PX / step) + 1;
    int first = (int)(1 / WIDEST_PERIOD_PX / step);
    while (!has_room_for(edges, 1 / (first * step)))
        first++;
    g_autofree double *spectrum = spectrum_of(edges, step, end + 1);

    double highest = 0;
    for (int k = first; k < end; k++)
        highest = MAX(highest, spectrum[k]);
    for (int k = first; k < end; k++) {
        if (spectrum[k] < NEARLY_BEST * highest || spectrum[k] < spectrum[k + 1])
            continue;
        struct period period = refined(edges, k * step, step);
        if (has_rival(spectrum, end, step, 1 / period.length_px,
                      period.significance / sqrt(edges->evidence)))
            continue;
        if (period.length_px < NARROW_PX ? leaves_boundaries_bare(edges, period)
                                         : has_room_for(edges, period.length_px))
            return or_its_alias(edges, period);
    }
    return (struct period){0};
}

struct period period_fit(const struct edges *edges, double length_px)
{
    struct period period = fit_frequency(edges, 1 / length_px);
    period.length_px = length_px; // to the last bit
    return period;
}
