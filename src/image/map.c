#include "image/map.h"

#include <string.h>

struct map map_new(int width, int height)
{
    ptrdiff_t stride = ((ptrdiff_t)width + PICTURE_ALIGN - 1) / PICTURE_ALIGN * PICTURE_ALIGN;
    return (struct map){width, height, stride, g_malloc0((size_t)stride * height + PICTURE_ALIGN)};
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

// Moves the shape at `start` from the mask to `pixels`, and returns its area.
static int take_shape(struct map *mask, struct point start, int reach_px, struct point *pixels)
{
    int count = 0;
    pixels[count++] = start;
    map_row(mask, start.y)[start.x] = 0;
    for (int next = 0; next < count; next++) {
        struct box near = {pixels[next].x, pixels[next].y, 1, 1};
        near = box_overlap(box_grown(near, reach_px, reach_px), map_box(mask));
        for (int y = near.y; y < near.y + near.height; y++) {
            for (int x = near.x; x < near.x + near.width; x++) {
                if (map_row(mask, y)[x])
                    pixels[count++] = (struct point){x, y};
                map_row(mask, y)[x] = 0;
            }
        }
    }
    return count;
}

int map_keep_shape(struct map *mask, struct box core, int reach_px)
{
    g_autofree struct point *pixels = g_new(struct point, (size_t)mask->width * mask->height);
    struct point *unused = pixels;
    const struct point *best = pixels;
    int best_area = 0;
    int best_in_core = 0;
    core = box_overlap(core, map_box(mask));
    for (int y = core.y; y < core.y + core.height; y++) {
        for (int x = core.x; x < core.x + core.width; x++) {
            if (!map_row(mask, y)[x])
                continue;
            int area = take_shape(mask, (struct point){x, y}, reach_px, unused);
            int in_core = 0;
            for (int i = 0; i < area; i++)
                in_core += box_holds(core, unused[i].x, unused[i].y);
            if (in_core > best_in_core) {
                best = unused;
                best_area = area;
                best_in_core = in_core;
            }
            unused += area;
        }
    }
    map_fill(mask, map_box(mask), 0);
    for (int i = 0; i < best_area; i++)
        map_row(mask, best[i].y)[best[i].x] = UINT8_MAX;
    return best_area;
}

void map_flood_from_border(struct map *mask, const struct picture *colours, struct box keep,
                           int tolerance)
{
    struct flooded {
        struct point at, source;
    };
    g_autofree struct flooded *queue = g_new(struct flooded, (size_t)mask->width * mask->height);
    int count = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            if (map_row(mask, y)[x] && !box_holds(keep, x, y)) {
                map_row(mask, y)[x] = 0;
                queue[count++] = (struct flooded){{x, y}, {x, y}};
            }
        }
    }
    static const struct point steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int next = 0; next < count; next++) {
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            struct flooded to = queue[next];
            to.at = (struct point){to.at.x + steps[i].x, to.at.y + steps[i].y};
            if (!box_holds(map_box(mask), to.at.x, to.at.y) || !map_row(mask, to.at.y)[to.at.x] ||
                pixel_distance(colours, to.at, colours, to.source) > tolerance)
                continue;
            map_row(mask, to.at.y)[to.at.x] = 0;
            queue[count++] = to;
        }
    }
}
