#include "image/map.h"

#include <string.h>

struct map map_new(int width, int height)
{
    ptrdiff_t stride = picture_padded(width);
    return (struct map){width, height, stride, g_malloc0((size_t)stride * height + PICTURE_ALIGN)};
}

void map_copy(const struct map *from, struct map *to)
{
    memcpy(to->bytes, from->bytes, from->stride * from->height);
}

void map_free(struct map *map)
{
    g_free(map->bytes);
    *map = (struct map){0};
}

void map_fill(struct map *map, struct box box, uint8_t value)
{
    box = box_overlap(box, map_box(map));
    for (int y = box.y; box.width > 0 && y < box.y + box.height; y++)
        memset(map_row(map, y) + box.x, value, box.width);
}

void map_reuse(struct map *map, const struct map *like)
{
    map->width = like->width;
    map->height = like->height;
    map_fill(map, map_box(map), 0);
}

struct box map_bounds(const struct map *map)
{
    struct box bounds = {0};
    for (int y = 0; y < map->height; y++) {
        const uint8_t *row = map_row(map, y);
        int left = 0;
        int right = map->width;
        while (left < right && !row[left])
            left++;
        while (left < right && !row[right - 1])
            right--;
        if (left < right)
            bounds = box_around_both(bounds, (struct box){left, y, right - left, 1});
    }
    return bounds;
}

struct map map_dilated(const struct map *mask, int reach_px)
{
    struct map wide = map_new(mask->width, mask->height);
    struct map dilated = map_new(mask->width, mask->height);
    for (int y = 0; y < mask->height; y++)
        for (int by = -reach_px; by <= reach_px; by++)
            for (int x = MAX(-by, 0); x < mask->width - MAX(by, 0); x++)
                map_row(&wide, y)[x] |= map_row(mask, y)[x + by];
    for (int y = 0; y < mask->height; y++)
        for (int from = MAX(y - reach_px, 0); from <= MIN(y + reach_px, mask->height - 1); from++)
            for (int x = 0; x < mask->width; x++)
                map_row(&dilated, y)[x] |= map_row(&wide, from)[x];
    map_free(&wide);
    return dilated;
}

int map_count_row(const struct map *map, int y)
{
    int count = 0;
    for (int x = 0; x < map->width; x++)
        count += map_row(map, y)[x] != 0;
    return count;
}
