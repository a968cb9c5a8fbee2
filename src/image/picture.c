#include "image/picture.h"

#include <string.h>

struct picture picture_new(int width, int height)
{
    ptrdiff_t stride = picture_padded(width);
    size_t plane_bytes = (size_t)stride * height;
    uint8_t *bytes = g_malloc0(PLANE_COUNT * plane_bytes + PICTURE_ALIGN);
    return (struct picture){
        width, height, stride, {bytes, bytes + plane_bytes, bytes + 2 * plane_bytes}};
}

void picture_free(struct picture *picture)
{
    g_free(picture->plane[0]);
    *picture = (struct picture){0};
}

void picture_crop(const struct picture *from, struct point corner, struct picture *to)
{
    int left = CLAMP(-corner.x, 0, to->width);
    int right = CLAMP(from->width - corner.x, left, to->width);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        for (int y = 0; y < to->height; y++) {
            const uint8_t *in = picture_row(from, plane, CLAMP(corner.y + y, 0, from->height - 1));
            uint8_t *out = picture_row(to, plane, y);
            if (left > 0)
                memset(out, in[0], left);
            if (right > left)
                memcpy(out + left, in + corner.x + left, right - left);
            if (right < to->width)
                memset(out + right, in[from->width - 1], to->width - right);
        }
    }
}

// From 16.16 fixed point.
static uint8_t to_byte(int fixed)
{
    return (uint8_t)(CLAMP(fixed + 0x8000, 0, 0xffffff) >> 16);
}

struct rgb picture_get_rgb(const struct picture *picture, int x, int y)
{
    int luma = picture_row(picture, 0, y)[x] << 16;
    int blue = picture_row(picture, 1, y)[x] - 128;
    int red = picture_row(picture, 2, y)[x] - 128;
    return (struct rgb){to_byte(luma + 91881 * red), to_byte(luma - 22554 * blue - 46802 * red),
                        to_byte(luma + 116130 * blue)};
}

void picture_set_rgb(struct picture *picture, int x, int y, struct rgb colour)
{
    int r = colour.red;
    int g = colour.green;
    int b = colour.blue;
    picture_row(picture, 0, y)[x] = to_byte(19595 * r + 38470 * g + 7471 * b);
    picture_row(picture, 1, y)[x] = to_byte((128 << 16) - 11059 * r - 21709 * g + 32768 * b);
    picture_row(picture, 2, y)[x] = to_byte((128 << 16) + 32768 * r - 27439 * g - 5329 * b);
}
