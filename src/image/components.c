#include "image/components.h"

#include <math.h>
#include <string.h>

struct component component_take(struct map *mask, struct point start, int reach_px,
                                struct point *pixels)
{
    struct component component = {pixels, 1, map_row(mask, start.y)[start.x], {0}};
    pixels[0] = start;
    map_row(mask, start.y)[start.x] = 0;
    for (int next = 0; next < component.area; next++) {
        struct box near = {pixels[next].x, pixels[next].y, 1, 1};
        component.bounds = box_around_both(component.bounds, near);
        near = box_grown(near, reach_px, reach_px);
        // Along a row, only one more column comes within reach.
        if (next > 0 && pixels[next].y == pixels[next - 1].y &&
            pixels[next].x == pixels[next - 1].x + 1)
            near = (struct box){near.x + near.width - 1, near.y, 1, near.height};
        near = box_overlap(near, map_box(mask));
        for (int y = near.y; y < near.y + near.height; y++) {
            for (int x = near.x; x < near.x + near.width; x++) {
                if (map_row(mask, y)[x])
                    pixels[component.area++] = (struct point){x, y};
                component.mass += map_row(mask, y)[x];
                map_row(mask, y)[x] = 0;
            }
        }
    }
    return component;
}

int component_keep(struct map *mask, struct box core, int reach_px)
{
    g_autofree struct point *pixels = g_new(struct point, (size_t)mask->width * mask->height);
    struct point *unused = pixels;
    struct component best = {0};
    int best_in_core = 0;
    core = box_overlap(core, map_box(mask));
    for (int y = core.y; y < core.y + core.height; y++) {
        for (int x = core.x; x < core.x + core.width; x++) {
            if (!map_row(mask, y)[x])
                continue;
            struct component found = component_take(mask, (struct point){x, y}, reach_px, unused);
            int in_core = 0;
            for (int i = 0; i < found.area; i++, unused++)
                in_core += box_holds(core, unused->x, unused->y);
            best = in_core > best_in_core ? found : best;
            best_in_core = MAX(best_in_core, in_core);
        }
    }
    map_fill(mask, map_box(mask), 0);
    for (int i = 0; i < best.area; i++)
        map_row(mask, best.pixels[i].y)[best.pixels[i].x] = UINT8_MAX;
    return best.area;
}

int component_trim_whiskers(struct map *mask, int area)
{
    enum { WHISKER_RATIO = 30 }; // of the sprite's size to a row that is too thin to count
    int least = (int)ceil(sqrt(area) / WHISKER_RATIO);
    for (int way = -1; way <= 1; way += 2)
        for (int y = way > 0 ? 0 : mask->height - 1;
             y >= 0 && y < mask->height && map_count_row(mask, y) < least; y += way) {
            area -= map_count_row(mask, y);
            memset(map_row(mask, y), 0, mask->width);
        }
    return area;
}

void flood_from_border(struct map *mask, const struct picture *colours, struct box keep,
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
