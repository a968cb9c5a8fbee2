#include "track/pieces.h"

#include "base/quantile.h"
#include "image/components.h"

enum { LEAST_JOIN_PX = 2, MOST_SAMPLES = 7 };
static const double JOINED_SHARE = 0.93;

static int joined_area(const struct map *mask, struct box box, int reach_px)
{
    struct map copy = map_new(mask->width, mask->height);
    map_copy(mask, &copy);
    int area = component_keep(&copy, box_core(box), reach_px);
    map_free(&copy);
    return area;
}

// The shortest reach that joins nearly all that a long one does, and room for other poses.
int pieces_join_px(const struct map *mask, struct box box)
{
    int longest_px = LEAST_JOIN_PX + box_size(box) / 4;
    double needed = JOINED_SHARE * joined_area(mask, box, longest_px);
    int reach_px = LEAST_JOIN_PX;
    while (reach_px < longest_px && joined_area(mask, box, reach_px) < needed)
        reach_px += 1 + reach_px / 4;
    return reach_px > LEAST_JOIN_PX ? reach_px + 1 + reach_px / 3 : reach_px;
}

static int join_px_of(const struct roi *roi, struct noise noise)
{
    // The follower may have hold of the trunk alone.
    struct box area = box_overlap(box_grown(roi->box, 0, box_size(roi->box) / 2), roi->patch.valid);
    struct map mask = map_new(area.width, area.height);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            map_row(&mask, y)[x] = 4 * map_row(&roi->gains, area.y + y)[area.x + x] > 3 * noise.cap;
    int join_px = pieces_join_px(&mask, box_moved(roi->box, -area.x, -area.y));
    map_free(&mask);
    return join_px;
}

int pieces_usual_join_px(const struct roi *rois, int count, struct noise noise)
{
    g_autofree const struct roi **flying = g_new(const struct roi *, count);
    int flights = 0;
    for (int i = 0; i < count; i++)
        if (rois[i].in_flight)
            flying[flights++] = &rois[i];
    double joins_px[MOST_SAMPLES];
    int samples = MIN(flights, MOST_SAMPLES);
    for (int i = 0; i < samples; i++)
        joins_px[i] = join_px_of(flying[i * flights / samples], noise);
    return samples ? (int)median(joins_px, samples) : 0;
}
