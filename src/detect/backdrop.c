#include "detect/backdrop.h"

#include "base/kernel.h"

#include <stdlib.h>

enum {
    BLOCK_WIDTH = 16,
    BLOCK_HEIGHT = 8,
    LEAST_MARKED = 4,
    LEAST_SHOWN = 2, // pictures on one side
    MOST_DEPTHS = 40,
    LEAST_SLIDE_PX = 2, // a layer that moves less cannot be told from the screen
    MOST_COST = 32,     // of a pixel, in levels, so that one that is hidden does not decide
    NOISE_COST = 3,
};

static const double BETTER_THAN_STILL = 0.75;

// The shares of the level's shift by which a layer moves.
struct depth {
    double x, y;
};

struct sweep {
    struct map *mask;
    const struct overlay *overlays;
    int count;
    struct point reach_px; // the largest of their shifts
};

static struct point shift_at(const struct overlay *overlay, struct depth depth)
{
    return (struct point){(int)lrint(depth.x * overlay->shift.x),
                          (int)lrint(depth.y * overlay->shift.y)};
}

KERNEL static int masked_cost(const uint8_t *marks, ptrdiff_t mark_stride, const uint8_t *now,
                              const uint8_t *old, ptrdiff_t stride)
{
    uint8_t sums[BLOCK_WIDTH] = {0};
    for (int y = 0; y < BLOCK_HEIGHT; y += 2)
        for (int x = 0; x < BLOCK_WIDTH; x++) {
            uint8_t distance = byte_gap(now[y * stride + x], old[y * stride + x]);
            sums[x] += MIN(distance, MOST_COST) & -marks[y * mark_stride + x];
        }
    int cost = 0;
    for (int x = 0; x < BLOCK_WIDTH; x++)
        cost += sums[x];
    return cost;
}

// Over every other row of the marked pixels. A nearer layer may hide them before or after, so the
// better of those two sides counts.
static double mean_cost(const struct sweep *sweep, struct box block, struct depth depth)
{
    int sums[2] = {0};
    int shown[2] = {0};
    for (int i = 0; i < sweep->count; i++) {
        const struct overlay *overlay = &sweep->overlays[i];
        struct point shift = shift_at(overlay, depth);
        struct box old = box_moved(block, shift.x, shift.y);
        // A picture in which the layer has not slid says nothing against the screen, nor one in
        // which the camera has not moved for it.
        struct point slide = depth.x > 0 ? shift : overlay->shift;
        if ((slide.x == 0 && slide.y == 0) || !box_contains(picture_box(overlay->before), old))
            continue;
        bool side = 2 * i < sweep->count;
        shown[side]++;
        sums[side] +=
            masked_cost(map_row(sweep->mask, block.y) + block.x, sweep->mask->stride,
                        picture_row(overlay->after, 0, block.y) + block.x,
                        picture_row(overlay->before, 0, old.y) + old.x, overlay->after->stride);
    }
    double cost = INFINITY;
    for (int side = 0; side < 2; side++)
        if (shown[side] >= LEAST_SHOWN)
            cost = MIN(cost, (double)sums[side] / shown[side]);
    return cost;
}

// Many games slide their layers only sideways. Of depths that fit alike, as in a plain sky, the
// nearest is taken.
static struct depth best_depth(const struct sweep *sweep, struct box block, double noise,
                               double *cost)
{
    struct depth best = {0};
    *cost = INFINITY;
    for (int upright = sweep->reach_px.y == 0; upright <= 1; upright++) {
        int reach_px = MAX(sweep->reach_px.x, upright * sweep->reach_px.y);
        int step_px = 1 + reach_px / MOST_DEPTHS;
        for (int slide_px = LEAST_SLIDE_PX; slide_px <= reach_px; slide_px += step_px) {
            double share = (double)slide_px / reach_px;
            struct depth depth = {share, upright * share};
            double its_cost = fmax(mean_cost(sweep, block, depth), noise);
            if (its_cost < *cost || (its_cost == *cost && share > best.x)) {
                *cost = its_cost;
                best = depth;
            }
        }
    }
    return best;
}

static void erase_layer(const struct sweep *sweep, struct box block, struct depth depth)
{
    for (int y = block.y; y < block.y + block.height; y++) {
        uint8_t matches[BLOCK_WIDTH] = {0};
        for (int i = 0; i < sweep->count; i++) {
            struct overlay overlay = sweep->overlays[i];
            overlay.shift = shift_at(&overlay, depth);
            struct box row =
                box_overlap((struct box){block.x, y, block.width, 1}, overlay_area(&overlay));
            uint8_t changed[BLOCK_WIDTH];
            if (box_is_empty(row))
                continue;
            overlay_mark_row(&overlay, row, y, changed);
            for (int x = 0; x < row.width; x++)
                matches[row.x - block.x + x] += !changed[x];
        }
        for (int x = 0; x < block.width; x++)
            map_row(sweep->mask, y)[block.x + x] &= 2 * matches[x] < sweep->count;
    }
}

static int count_marked(const struct map *mask, struct box block)
{
    int count = 0;
    for (int y = block.y; y < block.y + block.height; y += 2)
        for (int x = block.x; x < block.x + block.width; x++)
            count += map_row(mask, y)[x];
    return count;
}

// Otherwise a plain sprite matches itself.
static bool slides_clear(const struct sweep *sweep, struct depth depth)
{
    return fmax(depth.x * sweep->reach_px.x, depth.y * sweep->reach_px.y) >= BLOCK_WIDTH;
}

// A block that a sprite fills in part has no depth of its own, and takes that of the one before.
static void sweep_block(const struct sweep *sweep, struct box block, struct depth *last)
{
    int marked = count_marked(sweep->mask, block);
    if (marked < LEAST_MARKED)
        return;
    double noise = NOISE_COST * marked;
    double cost = 0;
    struct depth depth = best_depth(sweep, block, noise, &cost);
    bool fits = (cost == noise && slides_clear(sweep, depth)) ||
                cost < BETTER_THAN_STILL * mean_cost(sweep, block, (struct depth){0, 0});
    *last = fits ? depth : *last;
    if (fits || slides_clear(sweep, *last))
        erase_layer(sweep, block, *last);
}

void backdrop_erase(struct map *mask, const struct overlay *overlays, int count)
{
    struct sweep sweep = {mask, overlays, count, {0, 0}};
    for (int i = 0; i < count; i++) {
        sweep.reach_px.x = MAX(sweep.reach_px.x, abs(overlays[i].shift.x));
        sweep.reach_px.y = MAX(sweep.reach_px.y, abs(overlays[i].shift.y));
    }
    if (MAX(sweep.reach_px.x, sweep.reach_px.y) <= LEAST_SLIDE_PX)
        return;
    // There and back, so that a block in which two layers meet has a turn for each.
    int columns = mask->width / BLOCK_WIDTH;
    for (int y = 0; y + BLOCK_HEIGHT <= mask->height; y += BLOCK_HEIGHT) {
        struct depth last = {0, 0};
        for (int step = 0; step < 2 * columns; step++) {
            int x = BLOCK_WIDTH * MIN(step, 2 * columns - 1 - step);
            sweep_block(&sweep, (struct box){x, y, BLOCK_WIDTH, BLOCK_HEIGHT}, &last);
        }
    }
}
