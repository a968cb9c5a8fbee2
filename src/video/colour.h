// Turns a frame's own three components into a picture's full-range BT.601 Y, Cb and Cr.
#pragma once

#include "image/picture.h"

#include <libavutil/frame.h>

struct colour_map {
    int16_t gain[PLANE_COUNT][PLANE_COUNT];
    int16_t offset[PLANE_COUNT];
};

struct colour_map colour_map_from_rgb(void);
struct colour_map colour_map_from_yuv(enum AVColorSpace matrix, bool full_range);

bool colour_is_full_range(const AVFrame *frame);

void colour_map_row(const struct colour_map *map, const uint8_t *const in[PLANE_COUNT],
                    struct picture *picture, int y);
