// A picture as three full-size planes of full-range BT.601 Y, Cb and Cr.
#pragma once

#include "base/geometry.h"

#include <stddef.h>
#include <stdint.h>

enum {
    PLANE_COUNT = 3,
    // Strides are a multiple of this, and this many bytes past a plane's end may be read.
    PICTURE_ALIGN = 32,
};

struct picture {
    int width, height;
    ptrdiff_t stride;
    uint8_t *plane[PLANE_COUNT];
};

struct rgb {
    uint8_t red, green, blue;
};

// Every byte starts as zero.
struct picture picture_new(int width, int height);
// Accepts a zeroed picture, and leaves one.
void picture_free(struct picture *picture);

// Fills `to` from the part of `from` whose top left is `corner`. Outside `from`, its edge repeats.
void picture_crop(const struct picture *from, struct point corner, struct picture *to);

// The length of a row with its padding.
static inline int picture_padded(int width)
{
    return (width + PICTURE_ALIGN - 1) / PICTURE_ALIGN * PICTURE_ALIGN;
}

static inline uint8_t *picture_row(const struct picture *picture, int plane, int y)
{
    return picture->plane[plane] + y * picture->stride;
}

static inline struct box picture_box(const struct picture *picture)
{
    return (struct box){0, 0, picture->width, picture->height};
}

struct rgb picture_get_rgb(const struct picture *picture, int x, int y);
void picture_set_rgb(struct picture *picture, int x, int y, struct rgb colour);
