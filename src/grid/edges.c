#include "grid/edges.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_LINES = 400, // rows or columns that are read in one picture
    // In levels of luma. Less is shading, or a codec's blocks.
    LEAST_SLOPE = 5,
    LEAST_STEP = 24,
    // A step this many times lower than the one beside it is that one's ringing.
    RINGING_RATIO = 3,
};

struct step {
    double place_px;
    int width_px;
    int height; // 0 when there is no step
};

void edges_free(struct edges *edges)
{
    g_free(edges->place_px);
    g_free(edges->weight);
}

// The step whose steepest slope is at `peak`.
static struct step step_at(const int *slopes, int count, int peak)
{
    int sign = slopes[peak] > 0 ? 1 : -1;
    int steepest = abs(slopes[peak]);
    int foot = steepest / RINGING_RATIO;
    int first = peak;
    int last = peak;
    while (first > 0 && sign * slopes[first - 1] > foot)
        if (sign * slopes[--first] >= steepest)
            return (struct step){0};
    while (last + 1 < count && sign * slopes[last + 1] > foot)
        if (sign * slopes[++last] > steepest)
            return (struct step){0};

    int height = 0;
    double mass = 0;
    double moment = 0;
    for (int i = first; i <= last; i++) {
        height += abs(slopes[i]);
        mass += abs(slopes[i]) - foot;
        moment += (double)i * (abs(slopes[i]) - foot);
    }
    return (struct step){moment / mass, last - first + 1, height};
}

static int find_steps(const int *slopes, int count, struct step *steps)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (abs(slopes[i]) < LEAST_SLOPE)
            continue;
        steps[found] = step_at(slopes, count, i);
        found += steps[found].height >= LEAST_STEP;
    }
    return found;
}

static bool is_ringing_of(struct step step, struct step other)
{
    return other.height > RINGING_RATIO * step.height &&
           fabs(other.place_px - step.place_px) <= 2 * other.width_px + 1;
}

// A step at 0 lies on the boundary before pixel `first_px`.
static void add_steps(struct edges *edges, const struct step *steps, int count, int first_px)
{
    double before_px = -INFINITY;
    for (int i = 0; i < count; i++) {
        if ((i > 0 && is_ringing_of(steps[i], steps[i - 1])) ||
            (i + 1 < count && is_ringing_of(steps[i], steps[i + 1])))
            continue;
        double place_px = steps[i].place_px;
        int nearest = (int)lround(place_px);
        edges->weight[first_px + nearest]++;
        edges->place_px[first_px + nearest] += place_px - nearest;
        edges->step_count++;
        double spacing = round(fabs(place_px - before_px) * SPACING_STEPS_PER_PX);
        if (spacing < SPACING_BINS)
            edges->spacings[(int)spacing]++;
        before_px = place_px;
    }
}

struct edges edges_of(const struct picture *picture, struct box region, enum axis axis)
{
    bool across = axis == AXIS_X;
    int length_px = across ? picture->width : picture->height;
    struct edges edges = {.length_px = length_px,
                          .place_px = g_new0(double, length_px),
                          .weight = g_new0(double, length_px)};
    int count = (across ? region.width : region.height) - 1;
    int lines = across ? region.height : region.width;
    ptrdiff_t along = across ? 1 : picture->stride;
    ptrdiff_t between = across ? picture->stride : 1;
    g_autofree int *slopes = g_new(int, count);
    g_autofree struct step *steps = g_new(struct step, count);
    for (int line = 0; line < lines; line += 1 + lines / MOST_LINES) {
        const uint8_t *luma = picture_row(picture, 0, region.y) + region.x + line * between;
        for (int i = 0; i < count; i++)
            slopes[i] = luma[(i + 1) * along] - luma[i * along];
        add_steps(&edges, steps, find_steps(slopes, count, steps),
                  (across ? region.x : region.y) + 1);
    }
    // So far, the arrays hold each boundary's number of steps and the sum of their offsets from it.
    for (int i = 0; i < length_px; i++) {
        if (edges.weight[i] == 0)
            continue;
        edges.place_px[edges.count] = i + edges.place_px[i] / edges.weight[i];
        edges.total_weight += edges.weight[edges.count++] = sqrt(edges.weight[i]);
    }
    edges.evidence = edges.total_weight * edges.total_weight / MAX(edges.step_count, 1);
    return edges;
}

double edges_share_closer_than(const struct edges *edges, double spacing_px)
{
    int close = 0;
    for (int i = 0; i < SPACING_BINS && i < spacing_px * SPACING_STEPS_PER_PX; i++)
        close += edges->spacings[i];
    return (double)close / MAX(edges->step_count, 1);
}
