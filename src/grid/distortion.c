#include "grid/distortion.h"

#include <math.h>

enum { TURN, BULGE, KEYSTONE_X, KEYSTONE_Y, TERM_COUNT };
enum {
    BLOCK_PX = 24,
    MOST_BLOCKS_ACROSS = 40,
    LEAST_EDGES = 5, // of each kind
    ROUNDS_PER_SPREAD = 12,
    COARSEST = 16,
};

static const double LEAST_SLOPE = 3;       // in levels per pixel, RMS over a block
static const double LEAST_COHERENCE = 0.9; // of the gradients' directions
static const double MOST_SLANT_RAD = 0.25;
static const double SPREAD_RAD = 0.01;
// A bend must explain this many times the edges that a straight picture does, and this share.
static const double LEAST_GAIN = 1.3;
static const double LEAST_SHARE = 0.45;
// A term is kept if the fit loses this share of its support without it.
static const double LEAST_LOSS = 0.05;
static const double STRAIGHT_SHARE = 0.85; // of the edges; with more, there is no need to look
static const double STRAIGHT[TERM_COUNT] = {0};

struct edge {
    enum axis runs_along;
    double slant_rad;          // clockwise
    double shares[TERM_COUNT]; // of each term in the slant
};

// The structure tensor by Scharr's operator, as the sum of the gradients squared: its angle is
// twice that of the block's normal. False unless the block holds edges of one direction.
static bool find_normal(const struct picture *picture, struct point corner, double complex *doubled)
{
    int64_t xx = 0;
    int64_t xy = 0;
    int64_t yy = 0;
    ptrdiff_t down = picture->stride;
    for (int y = 0; y < BLOCK_PX; y++) {
        const uint8_t *p = picture_row(picture, 0, corner.y + y) + corner.x;
        for (int x = 0; x < BLOCK_PX; x++, p++) {
            int along_x =
                3 * (p[1 - down] - p[-1 - down] + p[1 + down] - p[down - 1]) + 10 * (p[1] - p[-1]);
            int along_y = 3 * (p[down - 1] - p[-down - 1] + p[down + 1] - p[1 - down]) +
                          10 * (p[down] - p[-down]);
            xx += along_x * along_x;
            xy += along_x * along_y;
            yy += along_y * along_y;
        }
    }
    *doubled = (double)(xx - yy) + I * (2.0 * (double)xy);
    double energy = (double)(xx + yy);
    return sqrt(energy) / 32 / BLOCK_PX >= LEAST_SLOPE &&
           cabs(*doubled) >= LEAST_COHERENCE * energy;
}

// `x` and `y` are from the middle, in half diagonals.
static struct edge edge_at(double complex doubled, double x, double y)
{
    if (creal(doubled) > 0)
        return (struct edge){AXIS_Y, carg(doubled) / 2, {1, -2 * x * y, 0, x}};
    return (struct edge){AXIS_X, carg(-doubled) / 2, {1, 2 * x * y, -y, 0}};
}

static GArray *find_edges(const struct picture *picture, double radius_px)
{
    GArray *edges = g_array_new(false, false, sizeof(struct edge));
    int pitch_px = MAX(BLOCK_PX * 2 / 3, MAX(picture->width, picture->height) / MOST_BLOCKS_ACROSS);
    for (int y = 1; y + BLOCK_PX < picture->height; y += pitch_px) {
        for (int x = 1; x + BLOCK_PX < picture->width; x += pitch_px) {
            double complex doubled;
            if (!find_normal(picture, (struct point){x, y}, &doubled))
                continue;
            struct edge edge = edge_at(doubled, (x + (BLOCK_PX - picture->width) / 2.0) / radius_px,
                                       (y + (BLOCK_PX - picture->height) / 2.0) / radius_px);
            if (fabs(edge.slant_rad) < MOST_SLANT_RAD)
                g_array_append_val(edges, edge);
        }
    }
    return edges;
}

static double miss_rad(const struct edge *edge, const double *terms)
{
    double miss = edge->slant_rad;
    for (int term = 0; term < TERM_COUNT; term++)
        miss -= terms[term] * edge->shares[term];
    return miss;
}

// Cauchy's weight.
static double agreement(double miss, double spread)
{
    return 1 / (1 + miss * miss / (spread * spread));
}

// One round of reweighted least squares, a term at a time.
static void improve(const GArray *edges, const bool *unused, double spread_rad, double *terms)
{
    for (int term = 0; term < TERM_COUNT; term++) {
        double pull = 0;
        double stiffness = 1e-9;
        for (guint i = 0; i < edges->len; i++) {
            const struct edge *edge = &g_array_index(edges, struct edge, i);
            double miss = miss_rad(edge, terms);
            double weight = agreement(miss, spread_rad) * edge->shares[term];
            pull += weight * miss;
            stiffness += weight * edge->shares[term];
        }
        terms[term] = unused[term] ? 0 : terms[term] + pull / stiffness;
    }
}

struct distortion_fit {
    double terms[TERM_COUNT];
    double support;
};

struct support {
    double by_axis[AXIS_COUNT], all;
};

static struct support support_for(const GArray *edges, const double *terms)
{
    struct support support = {0};
    for (guint i = 0; i < edges->len; i++) {
        const struct edge *edge = &g_array_index(edges, struct edge, i);
        support.by_axis[edge->runs_along] += agreement(miss_rad(edge, terms), SPREAD_RAD);
    }
    support.all = support.by_axis[AXIS_X] + support.by_axis[AXIS_Y];
    return support;
}

static struct distortion_fit fit_terms(const GArray *edges, const bool *unused)
{
    struct distortion_fit fit = {0};
    for (int coarseness = COARSEST; coarseness >= 1; coarseness /= 2)
        for (int i = 0; i < ROUNDS_PER_SPREAD; i++)
            improve(edges, unused, coarseness * SPREAD_RAD, fit.terms);
    fit.support = support_for(edges, fit.terms).all;
    return fit;
}

// Only edges that the fit slants can tell it from a straight picture.
static bool is_plain(const GArray *edges, struct distortion_fit fit)
{
    g_autoptr(GArray) slanted = g_array_new(false, false, sizeof(struct edge));
    for (guint i = 0; i < edges->len; i++) {
        const struct edge *edge = &g_array_index(edges, struct edge, i);
        if (fabs(edge->slant_rad - miss_rad(edge, fit.terms)) > SPREAD_RAD)
            g_array_append_vals(slanted, edge, 1);
    }
    struct support bent = support_for(slanted, fit.terms);
    struct support straight = support_for(slanted, STRAIGHT);
    return bent.all >= fmax(LEAST_GAIN * straight.all, LEAST_SHARE * slanted->len) &&
           fmin(bent.by_axis[AXIS_X], bent.by_axis[AXIS_Y]) >= LEAST_EDGES;
}

struct distortion distortion_find(const struct picture *picture)
{
    double radius_px = hypot(picture->width, picture->height) / 2;
    g_autoptr(GArray) edges = find_edges(picture, radius_px);
    if (support_for(edges, STRAIGHT).all >= STRAIGHT_SHARE * edges->len)
        return (struct distortion){0};

    bool unused[TERM_COUNT] = {0};
    struct distortion_fit fit = fit_terms(edges, unused);
    for (int term = TERM_COUNT - 1; term >= 0; term--) {
        unused[term] = true;
        struct distortion_fit without = fit_terms(edges, unused);
        unused[term] = without.support > (1 - LEAST_LOSS) * fit.support;
        fit = unused[term] ? without : fit;
    }
    if (!is_plain(edges, fit))
        return (struct distortion){0};
    return (struct distortion){fit.terms[TURN], fit.terms[BULGE] / (radius_px * radius_px),
                               (fit.terms[KEYSTONE_X] + I * fit.terms[KEYSTONE_Y]) / radius_px};
}
