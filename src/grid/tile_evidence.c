#include "grid/tile_evidence.h"

#include <stdlib.h>

enum {
    PATCHES_PER_PICTURE = 1000,
    LEAST_STEP = 16,      // in levels, across an outline
    LEAST_BARE_STEP = 48, // between two plain colours; less is a band of the sky
    PLAIN_PX = 10,
    LEAST_OUTLINE_PX = 6,
};

// Luma with the axis in question as its first, so that one piece of code serves both.
struct scan {
    const uint8_t *pixels;
    ptrdiff_t along, across;
    int length_px, breadth_px;
};

int tile_patch_difference(const uint8_t *patch, ptrdiff_t offset, ptrdiff_t stride, int limit)
{
    int sum = 0;
    for (int y = 0; y < TILE_PATCH_PX && sum <= limit; y++, patch += stride) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_PATCH_PX; x++)
            sum += abs(patch[x] - patch[x + offset]);
    }
    return sum;
}

// The shortest distance at which the patch comes again twice in a row, or 0.
static int find_period(const uint8_t *patch, ptrdiff_t along, ptrdiff_t stride, int room_px)
{
    int texture = tile_patch_difference(patch, along, stride, INT_MAX);
    if (texture < LEAST_TILE_TEXTURE)
        return 0;
    int limit = texture * 2 / 5;
    for (int period = 2; period <= MIN(LARGEST_TILE_PX, room_px / 2); period++)
        if (tile_patch_difference(patch, period * along, stride, limit) <= limit &&
            tile_patch_difference(patch, 2 * along * period, stride, limit) <= limit)
            return period;
    return 0;
}

static void count_periods(struct tile_evidence *evidence, const struct picture *picture)
{
    int pitch_px = TILE_PATCH_PX;
    while ((picture->width / pitch_px) * (picture->height / pitch_px) > PATCHES_PER_PICTURE)
        pitch_px++;
    for (int y = 0; y + TILE_PATCH_PX < picture->height; y += pitch_px) {
        for (int x = 0; x + TILE_PATCH_PX < picture->width; x += pitch_px) {
            const uint8_t *patch = picture_row(picture, 0, y) + x;
            ptrdiff_t stride = picture->stride;
            evidence->periods[find_period(patch, 1, stride, picture->width - TILE_PATCH_PX - x)]++;
        }
    }
}

static bool is_plain(const uint8_t *pixel, ptrdiff_t away, int tolerance)
{
    for (int i = 1; i < PLAIN_PX; i++)
        if (abs(pixel[i * away] - pixel[0]) > tolerance)
            return false;
    return true;
}

static bool is_outline(const uint8_t *pixel, ptrdiff_t along)
{
    int step = abs(pixel[0] - pixel[-along]);
    if (step < LEAST_STEP)
        return false;
    int plain_sides = is_plain(pixel, along, step / 4) + is_plain(pixel - along, -along, step / 4);
    return plain_sides == 1 || (plain_sides == 2 && step >= LEAST_BARE_STEP);
}

static void add_outline(GArray *outlines, struct outline outline)
{
    for (guint i = 0; i < outlines->len; i++) {
        struct outline *known = &g_array_index(outlines, struct outline, i);
        if (known->place_px == outline.place_px) {
            known->lasting_px = MAX(known->lasting_px, MIN(known->length_px, outline.length_px));
            known->length_px = MAX(known->length_px, outline.length_px);
            return;
        }
    }
    g_array_append_val(outlines, outline);
}

static void find_outlines(GArray *outlines, struct scan scan, int camera_px)
{
    for (int place = PLAIN_PX; place <= scan.length_px - PLAIN_PX; place++) {
        const uint8_t *line = scan.pixels + place * scan.along;
        struct outline outline = {.place_px = place + camera_px};
        for (int i = 0, run = 0; i <= scan.breadth_px; i++) {
            if (i < scan.breadth_px && is_outline(line + i * scan.across, scan.along)) {
                run++;
                continue;
            }
            outline.length_px += run >= LEAST_OUTLINE_PX ? run : 0;
            run = 0;
        }
        if (outline.length_px > 0)
            add_outline(outlines, outline);
    }
}

void tile_evidence_add(struct tile_evidence *evidence, const struct picture *picture,
                       struct point camera)
{
    evidence->picture_count++;
    count_periods(evidence, picture);
    const uint8_t *luma = picture->plane[0];
    find_outlines(evidence->outlines[AXIS_X],
                  (struct scan){luma, 1, picture->stride, picture->width, picture->height},
                  camera.x);
    find_outlines(evidence->outlines[AXIS_Y],
                  (struct scan){luma, picture->stride, 1, picture->height, picture->width},
                  camera.y);
}
