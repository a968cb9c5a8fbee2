#include "grid/differences.h"

#include "image/components.h"

#include <stdlib.h>

enum { LEAST_CHANGE = 32 }; // in levels: more than a codec's noise

static int larger_first(const void *a, const void *b)
{
    return (int)(box_area(*(const struct box *)b) - box_area(*(const struct box *)a));
}

GArray *differences_find(const struct picture *before, const struct picture *after)
{
    int columns = after->width / DIFFERENCE_SPOT_PX;
    int rows = after->height / DIFFERENCE_SPOT_PX;
    g_autofree uint8_t *changed = g_malloc0_n(columns, rows);
    for (int y = 0; y < rows; y++) {
        const uint8_t *old = picture_row(before, 0, y * DIFFERENCE_SPOT_PX);
        const uint8_t *now = picture_row(after, 0, y * DIFFERENCE_SPOT_PX);
        for (ptrdiff_t x = 0; x < columns; x++)
            changed[(ptrdiff_t)y * columns + x] =
                abs(now[x * DIFFERENCE_SPOT_PX] - old[x * DIFFERENCE_SPOT_PX]) >= LEAST_CHANGE;
    }
    struct map mask = {columns, rows, columns, changed};
    g_autofree struct point *spots = g_new(struct point, (gsize)columns * rows);
    GArray *boxes = g_array_new(false, false, sizeof(struct box));
    for (int i = 0; i < columns * rows; i++) {
        if (!changed[i])
            continue;
        struct box box =
            component_take(&mask, (struct point){i % columns, i / columns}, 2, spots).bounds;
        box = (struct box){(box.x - 1) * DIFFERENCE_SPOT_PX, (box.y - 1) * DIFFERENCE_SPOT_PX,
                           (box.width + 1) * DIFFERENCE_SPOT_PX,
                           (box.height + 1) * DIFFERENCE_SPOT_PX};
        g_array_append_val(boxes, box);
    }
    g_array_sort(boxes, larger_first);
    return boxes;
}
