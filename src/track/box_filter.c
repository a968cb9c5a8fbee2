#include "track/box_filter.h"

#include "base/kernel.h"

enum { CORE_WEIGHT = 1, BOX_WEIGHT = 4, OUTER_WEIGHT = -1 };

static const float MASS_UNIT = 3.5F * UINT8_MAX;

// Running sums from the top left, so that any box costs four look-ups. They may wrap round: the
// differences still come out right.
struct integral_image {
    int width, height; // the map's, with the border
    int border;
    uint32_t *values;
};

static struct integral_image integral_image_new(const struct map *map, int border)
{
    struct integral_image sums = {map->width + 2 * border + 1, map->height + 2 * border + 1, border,
                                  NULL};
    sums.values = g_new0(uint32_t, (size_t)sums.width * sums.height);
    for (int y = border + 1; y < sums.height; y++) {
        uint32_t *row = sums.values + (ptrdiff_t)y * sums.width;
        if (y - border <= map->height) {
            const uint8_t *in = map_row(map, y - border - 1);
            uint32_t run = 0;
            for (int x = 0; x < map->width; x++)
                row[border + 1 + x] = run += in[x];
            for (int x = border + 1 + map->width; x < sums.width; x++)
                row[x] = run;
        }
        for (int x = 0; x < sums.width; x++)
            row[x] += row[x - sums.width];
    }
    return sums;
}

// Adds `weight` times the sum over `box`, and over the `count` - 1 boxes to its right, to `out`.
KERNEL static void add_boxes(const struct integral_image *sums, struct box box, int weight,
                             int count, int32_t *restrict out)
{
    const uint32_t *top =
        sums->values + (ptrdiff_t)(box.y + sums->border) * sums->width + box.x + sums->border;
    const uint32_t *bottom = top + (ptrdiff_t)box.height * sums->width;
    for (int x = 0; x < count; x++)
        out[x] +=
            weight * (int32_t)(bottom[x + box.width] - bottom[x] - top[x + box.width] + top[x]);
}

struct box_response box_filter_apply(const struct map *beliefs, int box_width, int box_height)
{
    struct box box = {-box_width / 2, -box_height / 2, box_width, box_height};
    struct box outer = box_grown(box, box.width / 4, box.height / 4);
    struct integral_image sums = integral_image_new(beliefs, box_size(outer) / 2 + 1);
    struct box_response response = {beliefs->width, beliefs->height, box,
                                    g_new0(int32_t, (size_t)beliefs->width * beliefs->height)};
    for (int y = 0; y < response.height; y++) {
        int32_t *row = response.masses + (ptrdiff_t)y * response.width;
        add_boxes(&sums, box_moved(box_core(box), 0, y), CORE_WEIGHT, response.width, row);
        add_boxes(&sums, box_moved(box, 0, y), BOX_WEIGHT, response.width, row);
        add_boxes(&sums, box_moved(outer, 0, y), OUTER_WEIGHT, response.width, row);
    }
    g_free(sums.values);
    return response;
}

void box_filter_free(struct box_response *response)
{
    g_free(response->masses);
}

float box_filter_mass_at(const struct box_response *response, struct point middle)
{
    if (!box_holds((struct box){0, 0, response->width, response->height}, middle.x, middle.y))
        return 0;
    return (float)response->masses[middle.y * response->width + middle.x] / MASS_UNIT;
}

KERNEL static int32_t heaviest(const int32_t *masses, int count)
{
    int32_t most = 0;
    for (int i = 0; i < count; i++)
        most = MAX(most, masses[i]);
    return most;
}

float box_filter_take_peak(struct box_response *response, struct point *middle)
{
    int32_t mass = 0;
    for (int y = 0; y < response->height; y++) {
        int32_t most = heaviest(response->masses + (ptrdiff_t)y * response->width, response->width);
        middle->y = most > mass ? y : middle->y;
        mass = MAX(mass, most);
    }
    if (mass == 0)
        return 0;
    for (middle->x = 0; response->masses[middle->y * response->width + middle->x] != mass;)
        middle->x++;

    struct box taken = box_grown(box_moved(response->box, middle->x, middle->y),
                                 response->box.width / 5, response->box.height / 5);
    taken = box_overlap(taken, (struct box){0, 0, response->width, response->height});
    for (int y = taken.y; y < taken.y + taken.height; y++)
        for (int x = taken.x; x < taken.x + taken.width; x++)
            response->masses[y * response->width + x] = 0;
    return (float)mass / MASS_UNIT;
}
