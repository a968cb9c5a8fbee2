#include "track/box_filter.h"

#include "base/kernel.h"

#include <string.h>

enum { CORE_WEIGHT = 1, BOX_WEIGHT = 4, OUTER_WEIGHT = -1 };

static const float MASS_UNIT = 3.5F * UINT8_MAX;

struct box_filter box_filter_new(int width, int height, int most_box_px)
{
    size_t border = 2 * (size_t)most_box_px + 3;
    return (struct box_filter){.masses = g_new(int32_t, (size_t)width * height),
                               .integral = g_new(uint32_t, (width + border) * (height + border))};
}

void box_filter_free(struct box_filter *filter)
{
    g_free(filter->masses);
    g_free(filter->integral);
}

static void integrate(struct box_filter *filter, const struct map *map)
{
    int border = filter->border;
    int width = filter->integral_width = map->width + 2 * border + 1;
    memset(filter->integral, 0, sizeof(uint32_t) * width * (map->height + 2 * border + 1));
    for (int y = 0; y < map->height + border; y++) {
        uint32_t *row = filter->integral + (ptrdiff_t)(y + border + 1) * width + border + 1;
        const uint32_t *above = row - width;
        const uint8_t *values = map_row(map, MIN(y, map->height - 1));
        int count = y < map->height ? map->width : 0;
        uint32_t run = 0;
        for (int x = 0; x < count; x++)
            row[x] = above[x] + (run += values[x]);
        for (int x = count, end = map->width + border; x < end; x++)
            row[x] = above[x] + run;
    }
}

static inline int32_t sum_over(const uint32_t *integral, ptrdiff_t stride, struct box box)
{
    const uint32_t *top = integral + box.y * stride + box.x;
    const uint32_t *bottom = top + box.height * stride;
    return (int32_t)(bottom[box.width] - bottom[0] - top[box.width] + top[0]);
}

KERNEL static void weigh_row(const struct box_filter *filter, struct box outer, int y,
                             int32_t *restrict masses)
{
    ptrdiff_t stride = filter->integral_width;
    const uint32_t *row = filter->integral + (y + filter->border) * stride + filter->border;
    struct box box = filter->box;
    struct box core = box_core(box);
    for (int x = 0, count = filter->width; x < count; x++)
        masses[x] = CORE_WEIGHT * sum_over(row + x, stride, core) +
                    BOX_WEIGHT * sum_over(row + x, stride, box) +
                    OUTER_WEIGHT * sum_over(row + x, stride, outer);
}

void box_filter_apply(struct box_filter *filter, const struct map *beliefs, int box_width,
                      int box_height)
{
    struct box box = filter->box =
        (struct box){-box_width / 2, -box_height / 2, box_width, box_height};
    struct box outer = box_grown(box, box.width / 4, box.height / 4);
    filter->width = beliefs->width;
    filter->height = beliefs->height;
    filter->border = box_size(outer) / 2 + 1;
    integrate(filter, beliefs);
    for (int y = 0; y < filter->height; y++)
        weigh_row(filter, outer, y, filter->masses + (ptrdiff_t)y * filter->width);
}

float box_filter_mass_at(const struct box_filter *filter, struct point middle)
{
    if (!box_holds((struct box){0, 0, filter->width, filter->height}, middle.x, middle.y))
        return 0;
    return (float)filter->masses[middle.y * filter->width + middle.x] / MASS_UNIT;
}

KERNEL static int32_t heaviest(const int32_t *masses, int count)
{
    int32_t most = 0;
    for (int i = 0; i < count; i++)
        most = MAX(most, masses[i]);
    return most;
}

float box_filter_take_peak(struct box_filter *filter, struct box area, struct point *middle)
{
    area = box_overlap(area, (struct box){0, 0, filter->width, filter->height});
    int32_t mass = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        int32_t most = heaviest(filter->masses + (ptrdiff_t)y * filter->width + area.x, area.width);
        middle->y = most > mass ? y : middle->y;
        mass = MAX(mass, most);
    }
    if (mass == 0)
        return 0;
    for (middle->x = area.x; filter->masses[middle->y * filter->width + middle->x] != mass;)
        middle->x++;

    struct box taken = box_grown(box_moved(filter->box, middle->x, middle->y),
                                 filter->box.width / 5, filter->box.height / 5);
    taken = box_overlap(taken, (struct box){0, 0, filter->width, filter->height});
    for (int y = taken.y; y < taken.y + taken.height; y++)
        for (int x = taken.x; x < taken.x + taken.width; x++)
            filter->masses[y * filter->width + x] = 0;
    return (float)mass / MASS_UNIT;
}
