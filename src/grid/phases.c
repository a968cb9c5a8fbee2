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

static bool add_region(struct phases *phases, const struct picture *picture, struct box region,
                       enum axis axis, struct lattice_axis lines)
{
    region = box_overlap(region, picture_box(picture));
    if (MIN(region.width, region.height) < 2 || lines.cell_px < LEAST_STEP_PX ||
        phases->count == MOST_PHASES_SEEN)
        return false;
    struct edges edges = edges_of(picture, region, axis);
    struct period period = period_fit(&edges, lines.cell_px);
    edges_free(&edges);
    double off_px = remainder(period.phase_px - lines.origin_px, lines.cell_px);
    if (period.fit < LEAST_FIT || period.significance < LEAST_SIGNIFICANCE ||
        fabs(off_px) < fmax(LEAST_OFF_PX, LEAST_OFF_CELLS * lines.cell_px))
        return false;
    phases->cell_px[phases->count] = lines.cell_px;
    phases->off_px[phases->count++] = off_px;
    return true;
}

void phases_add(struct phases *phases, const struct picture *picture,
                const struct lattice_axis lines[AXIS_COUNT], const struct box *boxes, int count)
{
    bool off = false;
    for (int i = 0; i < count; i++)
        for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
            off |= add_region(phases, picture, boxes[i], axis, lines[axis]);
    phases->pictures_off += off;
}

bool phases_may_show_steps(const struct phases *phases, int more_pictures)
{
    return phases->pictures_off + more_pictures >= LEAST_PICTURES_OFF;
}

double phases_steps_per_cell(const struct phases *phases, double cell_px)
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
