#include "video/colour.h"

#include "base/kernel.h"

#include <libavutil/pixdesc.h>
#include <math.h>
#include <string.h>

// Components are centred and raised to 16 bits, and the upper half of their product with a gain
// keeps SUM_BITS of fraction. That is one instruction for sixteen pixels.
enum { MIDDLE = 128, GAIN_BITS = 14, SUM_BITS = 6 };

struct luma_weights {
    double red, blue;
};

static const struct luma_weights BT601 = {0.299, 0.114};

static struct luma_weights weights_of(enum AVColorSpace matrix)
{
    switch (matrix) {
    case AVCOL_SPC_BT709:
        return (struct luma_weights){0.2126, 0.0722};
    case AVCOL_SPC_SMPTE240M:
        return (struct luma_weights){0.212, 0.087};
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return (struct luma_weights){0.2627, 0.0593};
    default:
        return BT601;
    }
}

// Chroma is centred on 0.
static void rgb_to_picture(const double rgb[3], double out[PLANE_COUNT])
{
    out[0] = BT601.red * rgb[0] + (1 - BT601.red - BT601.blue) * rgb[1] + BT601.blue * rgb[2];
    out[1] = (rgb[2] - out[0]) / (2 * (1 - BT601.blue));
    out[2] = (rgb[0] - out[0]) / (2 * (1 - BT601.red));
}

// `step[i]` is the red, green and blue that one unit of component i adds; `grey` is the level when
// all three are at their middle.
static struct colour_map map_of(const double step[PLANE_COUNT][3], double grey)
{
    struct colour_map map;
    for (int component = 0; component < PLANE_COUNT; component++) {
        double gains[PLANE_COUNT];
        rgb_to_picture(step[component], gains);
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            map.gain[plane][component] = (int16_t)lround(ldexp(gains[plane], GAIN_BITS));
    }
    // Half a level to round, and one unit for what the three products drop.
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        map.offset[plane] = (int16_t)(lround(ldexp((plane ? MIDDLE : grey) + 0.5, SUM_BITS)) + 1);
    return map;
}

struct colour_map colour_map_from_rgb(void)
{
    return map_of((const double[PLANE_COUNT][3]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, MIDDLE);
}

struct colour_map colour_map_from_yuv(enum AVColorSpace matrix, bool full_range)
{
    struct luma_weights weights = weights_of(matrix);
    double green = 1 - weights.red - weights.blue;
    double black = full_range ? 0 : 16;
    double luma = full_range ? 1 : 255.0 / 219;
    double chroma = full_range ? 1 : 255.0 / 224;
    double blue = 2 * (1 - weights.blue) * chroma;
    double red = 2 * (1 - weights.red) * chroma;
    const double step[PLANE_COUNT][3] = {{luma, luma, luma},
                                         {0, -blue * weights.blue / green, blue},
                                         {red, -red * weights.red / green, 0}};
    return map_of(step, (MIDDLE - black) * luma);
}

bool colour_is_full_range(const AVFrame *frame)
{
    return frame->color_range == AVCOL_RANGE_JPEG ||
           g_str_has_prefix(av_get_pix_fmt_name(frame->format), "yuvj");
}

static inline int16_t times(uint8_t component, int16_t gain)
{
    int16_t centred = (int16_t)((component - MIDDLE) * 256);
    return (int16_t)((centred * gain) >> 16);
}

// One row of the map. Plain numbers stay in registers, where sanitizers need not check them.
struct mixture {
    int16_t a, b, c, offset;
};

static struct mixture mixture_of(const struct colour_map *map, int plane)
{
    const int16_t *gain = map->gain[plane];
    return (struct mixture){gain[0], gain[1], gain[2], map->offset[plane]};
}

static inline uint8_t mix(struct mixture by, uint8_t a, uint8_t b, uint8_t c)
{
    int16_t sum = (int16_t)(times(a, by.a) + times(b, by.b) + times(c, by.c) + by.offset);
    int16_t level = (int16_t)(sum >> SUM_BITS);
    level = (int16_t)MAX(level, 0);
    return (uint8_t)MIN(level, UINT8_MAX);
}

KERNEL static void map_pixels(const struct colour_map *map, const uint8_t *a, const uint8_t *b,
                              const uint8_t *c, uint8_t *restrict luma, uint8_t *restrict blue,
                              uint8_t *restrict red, int count)
{
    struct mixture to_luma = mixture_of(map, 0);
    struct mixture to_blue = mixture_of(map, 1);
    struct mixture to_red = mixture_of(map, 2);
    for (int x = 0; x < count; x++) {
        uint8_t first = a[x];
        uint8_t second = b[x];
        uint8_t third = c[x];
        luma[x] = mix(to_luma, first, second, third);
        blue[x] = mix(to_blue, first, second, third);
        red[x] = mix(to_red, first, second, third);
    }
}

void colour_map_row(const struct colour_map *map, const uint8_t *const in[PLANE_COUNT],
                    struct picture *picture, int y)
{
    map_pixels(map, in[0], in[1], in[2], picture_row(picture, 0, y), picture_row(picture, 1, y),
               picture_row(picture, 2, y), picture->width);
}
