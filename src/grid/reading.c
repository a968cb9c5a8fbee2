#include "grid/reading.h"

#include "grid/scanlines.h"

#include <math.h>

// Clean enlargements fit at about 1, smoothed and heavily compressed ones at 0.5, smooth art at
// 0.2.
static const double LEAST_FIT = 0.4;
static const double LEAST_SIGNIFICANCE = 4.5;
// Enough for one axis, once the other is certain.
static const double SECOND_SIGNIFICANCE = 3;
// Enough for a period that did not have to be sought.
static const double KNOWN_SIGNIFICANCE = 2.3;
// Every edge is on an even pixel at a fit of 1.57.
static const double DOUBLED_FIT = 1.45;
// A comb that falls short of a grid is worth a warning from here.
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
static struct lattice_axis lines_over(struct span span, struct comb comb)
{
    double off_px = remainder(comb.phase_px - span.start_px, comb.period_px);
    double origin_px = span.start_px + off_px;
    if (fabs(origin_px - round(origin_px)) < SNAP_PX)
        origin_px = (double)lround(origin_px);
    return (struct lattice_axis){origin_px, comb.period_px,
                                 (int)lround((span.length_px - off_px) / comb.period_px)};
}

// Edges in one part of the picture leave the period a little uncertain, and that adds up over the
// rest. Most enlargements are whole, fill the area exactly, or come in eighths.
static struct comb rounded(const struct edges *edges, struct comb comb, struct span span)
{
    double cells = round(span.length_px / comb.period_px);

    double lengths_px[] = {cells * round(comb.period_px), span.length_px,
                           cells * round(8 * comb.period_px) / 8};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths_px); i++) {
        struct comb other = comb_of_period(edges, lengths_px[i] / cells);
        if (fabs(lengths_px[i] - cells * comb.period_px) < comb.period_px / 2 &&
            other.significance >= KEPT_FIT * comb.significance)
            return other;
    }
    return comb;
}

static bool holds(struct comb comb, struct span span, double significance)
{
    return comb.fit >= LEAST_FIT && comb.significance >= significance &&
           span.length_px / comb.period_px >= FEWEST_CELLS;
}

// The comb of the weaker axis, given that of the stronger. It has no period if there is none.
static struct comb second_comb(const struct edges *edges, struct comb own, struct comb first,
                               struct span span)
{
    double stretch = own.period_px / first.period_px;
    if (holds(own, span, SECOND_SIGNIFICANCE) && stretch < MOST_STRETCH &&
        stretch > 1 / MOST_STRETCH)
        return rounded(edges, own, span);
    struct comb square = comb_of_period(edges, first.period_px);
    if (holds(square, span, KNOWN_SIGNIFICANCE))
        return square;
    // Some emulators double one axis only.
    if (first.period_px == 2 && first.fit >= DOUBLED_FIT &&
        edges_share_closer_than(edges, ADJACENT_PX) >= SHARP_SHARE)
        return (struct comb){.period_px = 1, .significance = first.significance};
    return (struct comb){0};
}

static enum look look_without_grid(const struct edges edges[AXIS_COUNT],
                                   const struct comb combs[AXIS_COUNT])
{
    double evidence = INFINITY;
    double fine = 0;
    bool periodic = true;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        evidence = MIN(evidence, comb_evidence(&edges[axis]));
        fine = MAX(fine, edges_share_closer_than(&edges[axis], ADJACENT_PX));
        periodic &= combs[axis].fit >= SUSPECT_FIT &&
                    combs[axis].significance >= LEAST_SIGNIFICANCE &&
                    edges[axis].length_px / combs[axis].period_px >= FEWEST_CELLS;
    }
    if (evidence < LEAST_EVIDENCE)
        return LOOK_BLANK;
    if (periodic)
        return LOOK_PERIODIC;
    if (fine >= SHARP_SHARE)
        return LOOK_SHARP;
    return fine >= FINE_SHARE ? LOOK_FINE : LOOK_BLURRED;
}

static void join_scanlines(struct reading *reading, const struct picture *picture, struct span span)
{
    struct lattice_axis rows = reading->lines[AXIS_Y];
    double bright_px = 0;
    reading->has_scanlines = reading->lines[AXIS_X].cell_px >= SUSPECT_FLATNESS * rows.cell_px &&
                             scanlines_find(picture, reading->region, rows, &bright_px);
    if (reading->has_scanlines)
        reading->lines[AXIS_Y] =
            lines_over(span, (struct comb){.period_px = 2 * rows.cell_px,
                                           .phase_px = bright_px - rows.cell_px});
}

struct reading reading_of(const struct picture *picture, struct box area, struct box region)
{
    struct reading reading = {.region = region};
    struct edges edges[AXIS_COUNT];
    struct comb combs[AXIS_COUNT];
    struct span spans[AXIS_COUNT];
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        edges[axis] = edges_of(picture, region, axis);
        combs[axis] = comb_find(&edges[axis]);
        spans[axis] = span_of(area, axis);
        reading.lines[axis] = plain_lines(spans[axis], 1);
    }
    reading.look = look_without_grid(edges, combs);

    enum axis strong = combs[AXIS_X].significance >= combs[AXIS_Y].significance ? AXIS_X : AXIS_Y;
    enum axis weak = strong == AXIS_X ? AXIS_Y : AXIS_X;
    if (holds(combs[strong], spans[strong], LEAST_SIGNIFICANCE)) {
        struct comb first = rounded(&edges[strong], combs[strong], spans[strong]);
        struct comb second = second_comb(&edges[weak], combs[weak], first, spans[weak]);
        if (second.period_px > 0) {
            reading.look = LOOK_ENLARGED;
            reading.strength = second.significance;
            reading.lines[strong] = lines_over(spans[strong], first);
            reading.lines[weak] = lines_over(spans[weak], second);
            join_scanlines(&reading, picture, spans[AXIS_Y]);
        } else if (reading.look == LOOK_BLURRED || first.period_px < 2) {
            reading.look = LOOK_PERIODIC;
        }
    }
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        edges_free(&edges[axis]);
    return reading;
}

struct reading reading_at_scale(const struct picture *picture, struct box area, double scale_x,
                                double scale_y)
{
    struct reading reading = {.look = LOOK_ENLARGED, .strength = INFINITY, .region = area};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        double scale = axis == AXIS_X ? scale_x : scale_y;
        struct span span = span_of(area, axis);
        reading.lines[axis] = plain_lines(span, scale);
        if (scale == 1)
            continue;
        struct edges edges = edges_of(picture, area, axis);
        struct comb comb = comb_of_period(&edges, scale);
        if (comb.fit >= SUSPECT_FIT && comb.significance >= KNOWN_SIGNIFICANCE)
            reading.lines[axis] = lines_over(span, comb);
        else
            reading.look =
                MIN(reading.look, comb_evidence(&edges) < LEAST_EVIDENCE ? LOOK_BLANK : LOOK_FINE);
        edges_free(&edges);
    }
    return reading;
}

bool reading_is_contradicted(const struct reading *reading, const struct picture *picture)
{
    bool contradicted = false;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        struct lattice_axis lines = reading->lines[axis];
        if (lines.cell_px == 1 || (axis == AXIS_Y && reading->has_scanlines))
            continue;
        struct edges edges = edges_of(picture, reading->region, axis);
        contradicted |= comb_evidence(&edges) >= AMPLE_EVIDENCE &&
                        comb_of_period(&edges, lines.cell_px).fit < CONTRADICTING_FIT;
        edges_free(&edges);
    }
    return contradicted;
}
