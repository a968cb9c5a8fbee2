#include "grid/phases.h"

#include "grid/period.h"

#include <math.h>

enum { LEAST_PICTURES_OFF = 3 };

static const double LEAST_FIT = 0.6;
static const double LEAST_SIGNIFICANCE = 1.7;
// The grid's own lines are known no better than either of these.
static const double LEAST_OFF_PX = 0.75;
static const double LEAST_OFF_CELLS = 0.15;
static const double ON_STEP_PX = 0.35;
static const double LEAST_STEP_PX = 1.9; // a smaller one cannot be told from a video pixel

// From the nearest line; 0 unless the region's edges are plainly off it.
static double offset_px(const struct picture *picture, struct box region, enum axis axis,
                        struct lattice_axis lines)
{
    region = box_overlap(region, picture_box(picture));
    if (MIN(region.width, region.height) < 2 || lines.cell_px < LEAST_STEP_PX)
        return 0;
    struct edges edges = edges_of(picture, region, axis);
    struct period period = period_fit(&edges, lines.cell_px);
    edges_free(&edges);
    double off_px = remainder(period.phase_px - lines.origin_px, lines.cell_px);
    bool is_off = period.fit >= LEAST_FIT && period.significance >= LEAST_SIGNIFICANCE &&
                  fabs(off_px) >= fmax(LEAST_OFF_PX, LEAST_OFF_CELLS * lines.cell_px);
    return is_off ? off_px : 0;
}

static bool is_on_step(double off_px, double step_px)
{
    return step_px >= LEAST_STEP_PX && fabs(remainder(off_px, step_px)) <= ON_STEP_PX;
}

static void divide(struct lattice_axis *lines, double steps)
{
    lines->cell_px /= steps;
    lines->count = (int)lround(lines->count * steps);
    if (lines->cell_px == 1)
        lines->origin_px = round(lines->origin_px);
}

void phases_add(struct phases *phases, const struct picture *picture,
                struct lattice_axis lines[AXIS_COUNT], const struct box *boxes, int count)
{
    int known = phases->count;
    for (int i = 0; i < count; i++)
        for (enum axis axis = 0; axis < AXIS_COUNT && phases->count < MOST_PHASES_SEEN; axis++) {
            double off_px = offset_px(picture, boxes[i], axis, lines[axis]);
            double across_px = lines[!axis].cell_px;
            if (off_px == 0)
                continue;
            if (is_on_step(lines[axis].cell_px, across_px) && is_on_step(off_px, across_px)) {
                divide(&lines[axis], round(lines[axis].cell_px / across_px));
            } else {
                phases->cell_px[phases->count] = lines[axis].cell_px;
                phases->off_px[phases->count++] = off_px;
            }
        }
    phases->pictures_off += phases->count > known;
}

bool phases_may_show_steps(const struct phases *phases, int more_pictures)
{
    return phases->pictures_off + more_pictures >= LEAST_PICTURES_OFF;
}

static double steps_per_cell(const struct phases *phases, double cell_px)
{
    if (!phases_may_show_steps(phases, 0))
        return 1;
    for (int steps = 2; cell_px / steps >= LEAST_STEP_PX; steps++) {
        bool fits = true;
        for (int i = 0; i < phases->count; i++)
            fits &= fabs(remainder(phases->off_px[i], phases->cell_px[i] / steps)) <= ON_STEP_PX;
        if (fits)
            return steps;
    }
    return cell_px;
}

bool phases_refine(const struct phases *phases, struct lattice_axis lines[AXIS_COUNT])
{
    double steps = steps_per_cell(phases, fmin(lines[AXIS_X].cell_px, lines[AXIS_Y].cell_px));
    for (enum axis axis = 0; axis < AXIS_COUNT && steps != 1; axis++)
        divide(&lines[axis], steps);
    return steps != 1;
}
