#include "grid/estimate.h"

#include "grid/scanlines.h"

#include <math.h>

// Clean enlargements fit at about 1, smoothed and heavily compressed ones at 0.5, smooth art at
// 0.2.
static const double LEAST_FIT = 0.4;
static const double SQUARE_FIT = 0.6;
static const double LEAST_SIGNIFICANCE = 4.5;
// Enough for one axis, once the other is certain.
static const double SECOND_SIGNIFICANCE = 3;
// Enough for a period that did not have to be sought.
static const double KNOWN_SIGNIFICANCE = 2.3;
// Such a period is preferred while it has this share of the significance of one that was sought.
static const double CHANCE_SHARE = 0.75;
// Every edge is on an even pixel at a fit of 1.57.
static const double DOUBLED_FIT = 1.45;
// A period that falls short of a grid is worth a warning from here.
static const double SUSPECT_FIT = 0.25;
static const double CONTRADICTING_FIT = 0.15;
static const double LEAST_EVIDENCE = 12;
static const double AMPLE_EVIDENCE = 60;

// The share of edges that enclose a single video pixel: about 0.4 in pixel art, 0.03 in smooth art.
static const double SHARP_SHARE = 0.05;
static const double FINE_SHARE = 0.01;

// No game's picture has fewer pixels on a side. Wider cells than that are its tiles.
static const double FEWEST_CELLS = 60;
static const double MOST_STRETCH = 2.6;     // of one axis against the other
static const double WHOLE_STRETCH = 0.05;   // from a whole number
static const double SUSPECT_FLATNESS = 1.4; // of a pixel's width against its height

// A round scale replaces the measured one when it keeps this share of the fit.
static const double KEPT_FIT = 0.96;
// The area's edge is taken for a line when it is this close to one.
static const double SNAP_PX = 0.35;

struct span {
    int start_px, length_px;
};

static struct span span_of(struct box box, enum axis axis)
{
    return axis == AXIS_X ? (struct span){box.x, box.width} : (struct span){box.y, box.height};
}

static struct lattice_axis plain_lines(struct span span, double cell_px)
{
    return (struct lattice_axis){span.start_px, cell_px, (int)lround(span.length_px / cell_px)};
}

// The cells that are mostly inside the span.
static struct lattice_axis lines_over(struct span span, struct period period)
{
    double off_px = remainder(period.phase_px - span.start_px, period.length_px);
    double origin_px = span.start_px + off_px;
    if (fabs(origin_px - round(origin_px)) < SNAP_PX)
        origin_px = (double)lround(origin_px);
    return (struct lattice_axis){origin_px, period.length_px,
                                 (int)lround((span.length_px - off_px) / period.length_px)};
}

// Edges in one part of the picture leave the period a little uncertain, and that adds up over the
// rest. Most enlargements are whole, fill the area exactly, or come in eighths.
static struct period rounded(const struct edges *edges, struct period period, struct span span)
{
    double cells = round(span.length_px / period.length_px);

    double lengths_px[] = {cells * round(period.length_px), span.length_px,
                           cells * round(8 * period.length_px) / 8};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths_px); i++) {
        struct period other = period_fit(edges, lengths_px[i] / cells);
        if (fabs(lengths_px[i] - cells * period.length_px) < period.length_px / 2 &&
            other.significance >= KEPT_FIT * period.significance)
            return other;
    }
    return period;
}

static bool holds(struct period period, struct span span, double significance)
{
    return period.fit >= LEAST_FIT && period.significance >= significance &&
           span.length_px / period.length_px >= FEWEST_CELLS;
}

// The period of the weaker axis, given that of the stronger. Its length is 0 if there is none.
static struct period second_period(const struct edges *edges, struct period own,
                                   struct period first, struct span span)
{
    double stretch = own.length_px / first.length_px;
    struct period square = period_fit(edges, first.length_px);
    bool may_be_square = holds(square, span, KNOWN_SIGNIFICANCE);
    // Among all periods, one fits a few edges a little better by chance. But a period and its
    // multiple fit alike for a reason.
    bool is_chance = may_be_square && square.significance > CHANCE_SHARE * own.significance &&
                     fabs(remainder(fmax(stretch, 1 / stretch), 1)) > WHOLE_STRETCH;
    if (!is_chance && holds(own, span, SECOND_SIGNIFICANCE) && stretch < MOST_STRETCH &&
        stretch > 1 / MOST_STRETCH)
        return rounded(edges, own, span);
    if (may_be_square)
        return square;
    // Some emulators double one axis only.
    if (first.length_px == 2 && first.fit >= DOUBLED_FIT &&
        edges_share_closer_than(edges, ADJACENT_PX) >= SHARP_SHARE)
        return (struct period){.length_px = 1, .significance = first.significance};
    return (struct period){0};
}

static enum picture_kind kind_without_grid(const struct edges edges[AXIS_COUNT],
                                           const struct period periods[AXIS_COUNT])
{
    double evidence = INFINITY;
    double fine = 0;
    bool periodic = true;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        evidence = MIN(evidence, edges[axis].evidence);
        fine = MAX(fine, edges_share_closer_than(&edges[axis], ADJACENT_PX));
        periodic &= periods[axis].fit >= SUSPECT_FIT &&
                    periods[axis].significance >= LEAST_SIGNIFICANCE &&
                    edges[axis].length_px / periods[axis].length_px >= FEWEST_CELLS;
    }
    if (evidence < LEAST_EVIDENCE)
        return PICTURE_BLANK;
    if (periodic)
        return PICTURE_PERIODIC;
    if (fine >= SHARP_SHARE)
        return PICTURE_SHARP;
    return fine >= FINE_SHARE ? PICTURE_FINE : PICTURE_BLURRED;
}

static void join_scanlines(struct grid_estimate *estimate, const struct picture *picture,
                           struct span span)
{
    struct lattice_axis rows = estimate->lines[AXIS_Y];
    double bright_px = 0;
    estimate->has_scanlines = estimate->lines[AXIS_X].cell_px >= SUSPECT_FLATNESS * rows.cell_px &&
                              scanlines_find(picture, estimate->region, rows, &bright_px);
    if (estimate->has_scanlines)
        estimate->lines[AXIS_Y] =
            lines_over(span, (struct period){.length_px = 2 * rows.cell_px,
                                             .phase_px = bright_px - rows.cell_px});
}

// Square pixels are the rule. A few edges between their lines, as of a window's title bar, can make
// a part of their size fit one axis better.
static void prefer_square(const struct edges edges[AXIS_COUNT], struct period periods[AXIS_COUNT])
{
    enum axis narrow = periods[AXIS_X].length_px < periods[AXIS_Y].length_px ? AXIS_X : AXIS_Y;
    struct period wide = periods[narrow == AXIS_X ? AXIS_Y : AXIS_X];
    if (wide.length_px < SUSPECT_FLATNESS * periods[narrow].length_px || wide.fit < LEAST_FIT)
        return;
    struct period square = period_fit(&edges[narrow], wide.length_px);
    if (square.fit >= SQUARE_FIT && square.significance >= LEAST_SIGNIFICANCE)
        periods[narrow] = square;
}

struct grid_estimate estimate_of(const struct picture *picture, struct box area, struct box region)
{
    struct grid_estimate estimate = {.region = region};
    struct edges edges[AXIS_COUNT];
    struct period periods[AXIS_COUNT];
    struct span spans[AXIS_COUNT];
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        edges[axis] = edges_of(picture, region, axis);
        periods[axis] = period_find(&edges[axis]);
        spans[axis] = span_of(area, axis);
        estimate.lines[axis] = plain_lines(spans[axis], 1);
    }
    prefer_square(edges, periods);
    estimate.kind = kind_without_grid(edges, periods);

    enum axis strong =
        periods[AXIS_X].significance >= periods[AXIS_Y].significance ? AXIS_X : AXIS_Y;
    enum axis weak = strong == AXIS_X ? AXIS_Y : AXIS_X;
    if (holds(periods[strong], spans[strong], LEAST_SIGNIFICANCE)) {
        struct period first = rounded(&edges[strong], periods[strong], spans[strong]);
        struct period second = second_period(&edges[weak], periods[weak], first, spans[weak]);
        if (second.length_px > 0) {
            estimate.kind = PICTURE_ENLARGED;
            estimate.strength = second.significance;
            estimate.lines[strong] = lines_over(spans[strong], first);
            estimate.lines[weak] = lines_over(spans[weak], second);
            join_scanlines(&estimate, picture, spans[AXIS_Y]);
        } else if (estimate.kind == PICTURE_BLURRED || first.length_px < 2) {
            estimate.kind = PICTURE_PERIODIC;
        }
    }
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        edges_free(&edges[axis]);
    return estimate;
}

struct grid_estimate estimate_at_scale(const struct picture *picture, struct box area,
                                       double scale_x, double scale_y)
{
    struct grid_estimate estimate = {
        .kind = PICTURE_ENLARGED, .strength = INFINITY, .region = area};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        double scale = axis == AXIS_X ? scale_x : scale_y;
        struct span span = span_of(area, axis);
        estimate.lines[axis] = plain_lines(span, scale);
        if (scale == 1)
            continue;
        struct edges edges = edges_of(picture, area, axis);
        struct period period = period_fit(&edges, scale);
        if (period.fit >= SUSPECT_FIT && period.significance >= KNOWN_SIGNIFICANCE)
            estimate.lines[axis] = lines_over(span, period);
        else
            estimate.kind =
                MIN(estimate.kind, edges.evidence < LEAST_EVIDENCE ? PICTURE_BLANK : PICTURE_FINE);
        edges_free(&edges);
    }
    return estimate;
}

bool estimate_is_contradicted(const struct grid_estimate *estimate, const struct picture *picture)
{
    bool contradicted = false;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        struct lattice_axis lines = estimate->lines[axis];
        if (lines.cell_px == 1 || (axis == AXIS_Y && estimate->has_scanlines))
            continue;
        struct edges edges = edges_of(picture, estimate->region, axis);
        contradicted |= edges.evidence >= AMPLE_EVIDENCE &&
                        period_fit(&edges, lines.cell_px).fit < CONTRADICTING_FIT;
        edges_free(&edges);
    }
    return contradicted;
}
