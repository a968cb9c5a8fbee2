// One byte for each pixel of a picture, and the distance between colours that fills most of them.
#pragma once

#include "image/picture.h"

// Laid out like a plane of a picture of the same size.
struct map {
    int width, height;
    ptrdiff_t stride;
    uint8_t *bytes;
};

struct map map_new(int width, int height); // zeroed
void map_free(struct map *map);
void map_copy(const struct map *from, struct map *to); // of one size

// Makes a map as large as `like`, for which its memory must have room, and zeroes it.
void map_reuse(struct map *map, const struct map *like);

static inline uint8_t *map_row(const struct map *map, int y)
{
    return map->bytes + y * map->stride;
}

static inline struct box map_box(const struct map *map)
{
    return (struct box){0, 0, map->width, map->height};
}

void map_fill(struct map *map, struct box box, uint8_t value);

// Set wherever the mask is set within `reach_px` each way.
struct map map_dilated(const struct map *mask, int reach_px);

// The bounds of the bytes that are not zero.
struct box map_bounds(const struct map *map);
int map_count_row(const struct map *map, int y); // of its bytes that are set

static inline uint8_t byte_gap(uint8_t a, uint8_t b)
{
    return (uint8_t)(MAX(a, b) - MIN(a, b));
}

// Chroma counts half, because video keeps it at half the resolution.
static inline uint8_t colour_distance(uint8_t luma_gap, uint8_t blue_gap, uint8_t red_gap)
{
    uint8_t chroma_gap = (uint8_t)((blue_gap + red_gap + 1) >> 1);
    uint8_t room = (uint8_t)(UINT8_MAX - luma_gap);
    return (uint8_t)(luma_gap + MIN(chroma_gap, room));
}

static inline uint8_t pixel_luma_gap(const struct picture *a, struct point in_a,
                                     const struct picture *b, struct point in_b)
{
    return byte_gap(picture_row(a, 0, in_a.y)[in_a.x], picture_row(b, 0, in_b.y)[in_b.x]);
}

static inline uint8_t pixel_distance(const struct picture *a, struct point in_a,
                                     const struct picture *b, struct point in_b)
{
    ptrdiff_t i = in_a.y * a->stride + in_a.x;
    ptrdiff_t j = in_b.y * b->stride + in_b.x;
    return colour_distance(byte_gap(a->plane[0][i], b->plane[0][j]),
                           byte_gap(a->plane[1][i], b->plane[1][j]),
                           byte_gap(a->plane[2][i], b->plane[2][j]));
}
