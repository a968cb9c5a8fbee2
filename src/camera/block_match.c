#include "camera/block_match.h"

#include "base/kernel.h"
#include "image/lanes.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_PX = 8,
    STRIP_PX = 256,
    LARGEST_DIFFERENCE = 90, // a block's column of squares then fits 16 bits
    MEAN_EDGE_LEVEL = 16,
};

static const uint8_t *luma_at(const struct picture *picture, struct point at)
{
    return picture_row(picture, 0, at.y) + at.x;
}

// The largest sum of squared differences among the blocks of a strip one block high.
KERNEL static int worst_block(const struct picture *before, const struct picture *after, int plane,
                              struct box strip)
{
    uint16_t columns[STRIP_PX] = {0};
    for (int y = strip.y; y < strip.y + strip.height; y++) {
        const uint8_t *a = picture_row(before, plane, y) + strip.x;
        const uint8_t *b = picture_row(after, plane, y) + strip.x;
        if (memcmp(a, b, strip.width) == 0)
            continue;
        for (int x = 0; x < strip.width; x++) {
            uint8_t high = MAX(a[x], b[x]);
            uint8_t low = MIN(a[x], b[x]);
            uint8_t difference = high - low;
            difference = MIN(difference, LARGEST_DIFFERENCE);
            columns[x] += difference * difference;
        }
    }
    int worst = 0;
    for (int x = 0; x < STRIP_PX; x += BLOCK_PX) {
        int sum = 0;
        for (int i = 0; i < BLOCK_PX; i++)
            sum += columns[x + i];
        worst = MAX(worst, sum);
    }
    return worst;
}

float pixels_change(const struct picture *before, const struct picture *after)
{
    int worst = 0;
    // Colour is coarser and noisier than luma, so it counts only when luma shows nothing.
    for (int plane = 0; plane < PLANE_COUNT && worst == 0; plane++) {
        for (int y = 0; y < after->height; y += BLOCK_PX) {
            for (int x = 0; x < after->width; x += STRIP_PX) {
                struct box strip = {x, y, STRIP_PX, BLOCK_PX};
                int sum = worst_block(before, after, plane, box_overlap(strip, picture_box(after)));
                worst = MAX(worst, sum);
            }
        }
    }
    return sqrtf((float)worst) / BLOCK_PX;
}

static_assert((int)PATCH_PX == (int)LANE_COUNT, "a row of a patch is one vector");

static inline int rows_difference(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,
                                  ptrdiff_t b_stride, int rows)
{
    int sum = 0;
    for (int y = 0; y < rows; y++, a += a_stride, b += b_stride)
        sum += lanes_difference(lanes_at(a), lanes_at(b));
    return sum;
}

int patch_difference(const struct picture *a, struct point in_a, const struct picture *b,
                     struct point in_b)
{
    return rows_difference(luma_at(a, in_a), a->stride, luma_at(b, in_b), b->stride, PATCH_PX);
}

int patch_bend(const struct picture *picture, struct point corner, struct point step)
{
    const uint8_t *row = luma_at(picture, corner);
    ptrdiff_t apart = step.y * picture->stride + step.x;
    int sum = 0;
    for (int y = 0; y < PATCH_PX; y++, row += picture->stride)
        sum += lanes_difference(lanes_at(row),
                                lanes_mean(lanes_at(row - apart), lanes_at(row + apart)));
    return 2 * sum;
}

static int patch_sum(const struct picture *picture, int x, int y)
{
    static const uint8_t BLACK[PATCH_PX] = {0};
    return rows_difference(luma_at(picture, (struct point){x, y}), picture->stride, BLACK, 0,
                           PATCH_PX);
}

double pixels_coarse_change(const struct picture *before, const struct picture *after,
                            struct point shift)
{
    double change = 0;
    double contrast = 1;
    for (int y = 0; y + 2 * PATCH_PX <= after->height; y += PATCH_PX) {
        for (int x = 0; x + 2 * PATCH_PX <= after->width; x += PATCH_PX) {
            int sum = patch_sum(after, x, y);
            int earlier = patch_sum(before, CLAMP(x + shift.x, 0, before->width - PATCH_PX),
                                    CLAMP(y + shift.y, 0, before->height - PATCH_PX));
            change += 2 * abs(sum - earlier);
            contrast += abs(sum - patch_sum(after, x + PATCH_PX, y)) +
                        abs(sum - patch_sum(after, x, y + PATCH_PX));
        }
    }
    return change / contrast;
}

void patch_search(const struct picture *before, const struct picture *after, struct point corner,
                  struct box shifts, int cost_per_px, struct patch_match *best)
{
    enum { PASSES = 4 }; // over interleaved rows, so that most shifts are given up after one
    struct point middle = {shifts.x + shifts.width / 2, shifts.y + shifts.height / 2};
    struct box inside = {-corner.x, -corner.y, before->width - PATCH_PX + 1,
                         before->height - PATCH_PX + 1};
    shifts = box_overlap(shifts, inside);
    const uint8_t *patch = luma_at(after, corner);
    struct patch_match found = *best;
    for (int y = shifts.y; y < shifts.y + shifts.height; y++) {
        for (int x = shifts.x; x < shifts.x + shifts.width; x++) {
            const uint8_t *place = luma_at(before, (struct point){corner.x + x, corner.y + y});
            int cost = cost_per_px * (abs(x - middle.x) + abs(y - middle.y));
            for (int pass = 0; pass < PASSES && cost < found.cost; pass++)
                cost += rows_difference(patch + pass * after->stride, PASSES * after->stride,
                                        place + pass * before->stride, PASSES * before->stride,
                                        PATCH_PX / PASSES);
            if (cost < found.cost)
                found = (struct patch_match){{x, y}, cost};
        }
    }
    *best = found;
}

// Eight times the gradient. Two taps alone would understate that of a fine texture.
static inline int16_t slope(const uint8_t *pixel, ptrdiff_t step)
{
    return (int16_t)(6 * (pixel[step] - pixel[-step]) - (pixel[2 * step] - pixel[-2 * step]));
}

KERNEL static struct gradient_sums sum_gradients(const struct picture *before,
                                                 struct point in_before,
                                                 const struct picture *after, struct point in_after)
{
    enum { AREA = PATCH_PX * PATCH_PX };
    int16_t along_x[AREA];
    int16_t along_y[AREA];
    int16_t difference[AREA];
    for (int y = 0; y < PATCH_PX; y++) {
        const uint8_t *a = luma_at(before, in_before) + y * before->stride;
        const uint8_t *b = luma_at(after, in_after) + y * after->stride;
#pragma GCC unroll 1
        for (int x = 0; x < PATCH_PX; x++) {
            // A quarter of two slopes is four times the gradient, so the difference is scaled too.
            along_x[y * PATCH_PX + x] = (int16_t)((slope(a + x, 1) + slope(b + x, 1)) / 4);
            along_y[y * PATCH_PX + x] =
                (int16_t)((slope(a + x, before->stride) + slope(b + x, after->stride)) / 4);
            difference[y * PATCH_PX + x] = (int16_t)(4 * (b[x] - a[x]));
        }
    }
    struct gradient_sums sums = {0};
    for (int i = 0; i < AREA; i++) {
        sums.xx += along_x[i] * along_x[i];
        sums.xy += along_x[i] * along_y[i];
        sums.yy += along_y[i] * along_y[i];
        sums.xd += along_x[i] * difference[i];
        sums.dd += difference[i] * difference[i];
        sums.yd += along_y[i] * difference[i];
    }
    return sums;
}

struct gradient_sums patch_gradients(const struct picture *before, struct point in_before,
                                     const struct picture *after, struct point in_after)
{
    return sum_gradients(before, in_before, after, in_after);
}

static inline void soften_run(const uint8_t *row, const uint8_t *below, int count,
                              uint8_t *restrict out)
{
    // Means of two bytes are one instruction each.
    for (int x = 0; x < count; x++) {
        uint8_t upper = (uint8_t)((row[x] + row[x + 1] + 1) >> 1);
        uint8_t lower = (uint8_t)((below[x] + below[x + 1] + 1) >> 1);
        out[x] = (uint8_t)((upper + lower + 1) >> 1);
    }
}

KERNEL static void soften_row(const uint8_t *row, const uint8_t *below, int count,
                              uint8_t *restrict out)
{
    soften_run(row, below, count, out);
}

void pixels_soften(const struct picture *picture, struct picture *soft)
{
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = picture_row(picture, 0, y);
        uint8_t *out = picture_row(soft, 0, y);
        // A whole number of vectors is quickest. The last pixel has no neighbour, and is mended.
        soften_row(row, picture_row(picture, 0, MIN(y + 1, picture->height - 1)), picture->width,
                   out);
        out[picture->width - 1] = row[picture->width - 1];
    }
}

void pixels_soften_part(const struct picture *picture, struct point corner, struct picture *soft)
{
    enum { VECTOR_PX = 16 };
    g_assert(soft->width >= VECTOR_PX);
    const uint8_t *row = luma_at(picture, corner);
    for (int y = 0; y < soft->height; y++, row += picture->stride) {
        for (int x = 0; x < soft->width; x += VECTOR_PX) {
            int at = MIN(x, soft->width - VECTOR_PX); // the last vector overlaps the one before
            soften_run(row + at, row + picture->stride + at, VECTOR_PX,
                       picture_row(soft, 0, y) + at);
        }
    }
}

void pixels_draw_edges(const struct picture *picture, struct picture *edges)
{
    int64_t total = 0;
    for (int y = 1; y < picture->height; y++) {
        const uint8_t *row = picture_row(picture, 0, y);
        const uint8_t *above = picture_row(picture, 0, y - 1);
        uint8_t *out = picture_row(edges, 0, y);
        for (int x = 1; x < picture->width; x++) {
            out[x] = (uint8_t)((abs(row[x] - row[x - 1]) + abs(row[x] - above[x])) / 2);
            total += out[x];
        }
    }
    int64_t wanted = (int64_t)MEAN_EDGE_LEVEL * picture->width * picture->height;
    uint8_t scaled[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++)
        scaled[level] = (uint8_t)MIN(level * wanted / MAX(total, 1), UINT8_MAX);
    for (int y = 1; y < picture->height; y++) {
        uint8_t *out = picture_row(edges, 0, y);
        for (int x = 1; x < picture->width; x++)
            out[x] = scaled[out[x]];
    }
}
