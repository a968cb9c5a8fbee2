#include "grid/lens.h"

#include <math.h>

enum {
    UNBENDING_ROUNDS = 20,
    SPAN_PX = 16, // over which the mapping is taken as linear
    FRACTION_BITS = 8,
    ONE = 1 << FRACTION_BITS,
};

bool lens_is_plain(const struct lens *lens)
{
    struct distortion bend = lens->distortion;
    return !lens->factors && bend.turn_rad == 0 && bend.bulge_per_px2 == 0 &&
           bend.keystone_per_px == 0;
}

static double complex factor_at(const struct lens *lens, int frame)
{
    double complex factor = cexp(I * lens->distortion.turn_rad);
    if (!lens->factors)
        return factor;
    return factor *
           g_array_index(lens->factors, double complex, MIN(frame, (int)lens->factors->len - 1));
}

// How much further from the middle the bend puts a point. Far outside the picture it stays put.
static double spread_at(struct distortion bend, double complex point)
{
    double spread = (1 + bend.bulge_per_px2 * creal(point * conj(point))) /
                    (1 + creal(conj(bend.keystone_per_px) * point));
    return CLAMP(spread, 0.5, 2);
}

double complex lens_bend(const struct lens *lens, int frame, double complex point)
{
    point *= factor_at(lens, frame);
    return point * spread_at(lens->distortion, point);
}

double complex lens_unbend(const struct lens *lens, int frame, double complex point)
{
    double complex straight = point;
    for (int i = 0; i < UNBENDING_ROUNDS; i++)
        straight = point / spread_at(lens->distortion, straight);
    return straight / factor_at(lens, frame);
}

// Bilinear interpolation of `count` pixels along a line.
static void sample_span(const struct picture *bent, double complex from, double complex step,
                        int count, struct picture *straight, struct point start)
{
    for (int i = 0; i < count; i++) {
        // Shifted by a pixel, so that rounding towards zero is rounding down.
        int x = (int)((creal(from) + i * creal(step) + 1) * ONE + 0.5) - ONE;
        int y = (int)((cimag(from) + i * cimag(step) + 1) * ONE + 0.5) - ONE;
        x = CLAMP(x, 0, (bent->width - 1) * ONE);
        y = CLAMP(y, 0, (bent->height - 1) * ONE);
        int across = x % ONE;
        int down = y % ONE;
        for (int plane = 0; plane < PLANE_COUNT; plane++) {
            const uint8_t *upper = picture_row(bent, plane, y / ONE) + x / ONE;
            const uint8_t *lower = upper + (down > 0 ? bent->stride : 0);
            int sum = (upper[0] * (ONE - across) + upper[1] * across) * (ONE - down) +
                      (lower[0] * (ONE - across) + lower[1] * across) * down;
            picture_row(straight, plane, start.y)[start.x + i] =
                (uint8_t)((sum + ONE * ONE / 2) / (ONE * ONE));
        }
    }
}

void lens_straighten(const struct lens *lens, int frame, const struct picture *bent,
                     struct picture *straight)
{
    double complex middle = (bent->width - 1) / 2.0 + I * ((bent->height - 1) / 2.0);
    double complex factor = factor_at(lens, frame);
    for (int y = 0; y < straight->height; y++) {
        double complex point = factor * (I * y - middle);
        double complex from = point * spread_at(lens->distortion, point);
        for (int x = 0; x < straight->width; x += SPAN_PX) {
            point += factor * SPAN_PX;
            double complex to = point * spread_at(lens->distortion, point);
            sample_span(bent, from + middle, (to - from) / SPAN_PX,
                        MIN(SPAN_PX, straight->width - x), straight, (struct point){x, y});
            from = to;
        }
    }
}
