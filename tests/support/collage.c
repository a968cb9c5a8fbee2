#include "support/collage.h"

#include <math.h>
#include <string.h>

enum { SKY_LEVEL = 24, CLEAR = -1, BLOTCH_PX = 5 };

// 0 to 255, by place.
static int speckle(int x, int y, int seed)
{
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)seed * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (int)(bits >> 24);
}

static double ease(double share)
{
    return share * share * (3 - 2 * share);
}

static int blotches(double x, double y, int seed)
{
    int column = (int)(x / BLOTCH_PX);
    int row = (int)(y / BLOTCH_PX);
    double across = ease(x / BLOTCH_PX - column);
    double down = ease(y / BLOTCH_PX - row);
    double top =
        speckle(column, row, seed) * (1 - across) + speckle(column + 1, row, seed) * across;
    double bottom =
        speckle(column, row + 1, seed) * (1 - across) + speckle(column + 1, row + 1, seed) * across;
    return (int)lround(top * (1 - down) + bottom * down);
}

static int level_at(const struct scrap *scrap, int seed, double exact_x, double exact_y)
{
    int x = (int)exact_x;
    int y = (int)exact_y;
    switch (scrap->finish) {
    case FINISH_PLAIN:
        return 160;
    case FINISH_ROUGH:
        return 96 + speckle(x / 3, y / 3, seed) / 2;
    case FINISH_FAINT:
        return 48 + speckle(x / 3, y / 3, seed) / 6;
    case FINISH_TILED:
        return 96 + speckle(x % scrap->period_px / 2, y % scrap->period_px / 2, seed) / 2;
    case FINISH_SMOOTH:
        return blotches(exact_x, exact_y, seed);
    case FINISH_STARS:
        return speckle(x, y, seed) == 0 ? 255 : CLEAR;
    case FINISH_RAIN:
        return speckle(x / 2, y / 6, seed) < 6 ? 255 : CLEAR;
    case FINISH_GLOW: {
        double radius = scrap->box.width / 2.0;
        double light = 1 - hypot(exact_x - radius, exact_y - radius) / radius;
        return SKY_LEVEL + (int)(200 * fmax(light, 0));
    }
    }
    return CLEAR;
}

void collage_draw(const struct scrap *scraps, int frame, double camera_x, double camera_y,
                  struct picture *picture)
{
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        memset(picture->plane[plane], plane == 0 ? SKY_LEVEL : 128,
               picture->stride * picture->height);
    for (int i = 0; !box_is_empty(scraps[i].box); i++) {
        const struct scrap *scrap = &scraps[i];
        double left = scrap->box.x + frame * scrap->drift.x - scrap->rate * camera_x;
        double top = scrap->box.y + frame * scrap->drift.y -
                     camera_y * (scrap->rises_with_world ? 1 : scrap->rate);
        struct box box = {(int)ceil(left), (int)ceil(top), scrap->box.width, scrap->box.height};
        box = box_overlap(box, picture_box(picture));
        for (int y = box.y; y < box.y + box.height; y++) {
            for (int x = box.x; x < box.x + box.width; x++) {
                int level = level_at(scrap, i, x - left, y - top);
                if (level != CLEAR)
                    picture_row(picture, 0, y)[x] = (uint8_t)level;
            }
        }
    }
}

void collage_add_noise(struct picture *picture, int levels, GRand *random)
{
    int seed = g_rand_int_range(random, 0, INT_MAX);
    for (int y = 0; y < picture->height && levels > 0; y++) {
        uint8_t *row = picture_row(picture, 0, y);
        for (int x = 0; x < picture->width; x++) {
            int level = row[x] + speckle(x, y, seed) % (2 * levels + 1) - levels;
            row[x] = (uint8_t)CLAMP(level, 0, UINT8_MAX);
        }
    }
}
