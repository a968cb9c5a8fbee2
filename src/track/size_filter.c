#include "track/size_filter.h"

#include "base/quantile.h"

struct size_filter size_filter_new(struct box first)
{
    return (struct size_filter){.width = {.px = first.width, .first_px = first.width},
                                .height = {.px = first.height, .first_px = first.height}};
}

// A side changes only when most recent shapes call for it, so that a passer-by does not count. It
// never gets shorter than at first, or the box would close in on the brightest part.
static void resize(struct size_axis *size_axis, int count)
{
    double sorted_px[SHAPE_MEMORY];
    for (int i = 0; i < count; i++)
        sorted_px[i] = size_axis->recent_px[i];
    int low_px = (int)quantile(sorted_px, count, 0.25);
    int high_px = (int)quantile(sorted_px, count, 0.75);
    int slack_px = 1 + size_axis->px / 16;
    if (low_px > size_axis->px + slack_px)
        size_axis->px = MIN(low_px, MOST_GROWTH * size_axis->first_px);
    else if (high_px < size_axis->px - slack_px)
        size_axis->px = MAX(high_px, size_axis->first_px);
}

void size_filter_learn(struct size_filter *size, struct box shape)
{
    int newest = size->count++ % SHAPE_MEMORY;
    size->width.recent_px[newest] = shape.width;
    size->height.recent_px[newest] = shape.height;
    if (size->count < FEWEST_SHAPES)
        return;
    resize(&size->width, MIN(size->count, SHAPE_MEMORY));
    resize(&size->height, MIN(size->count, SHAPE_MEMORY));
}
