#include "detect/blobs.h"

#include "base/kernel.h"
#include "detect/changes.h"
#include "image/components.h"

#include <string.h>

enum {
    BLOCK_PX = 4, // changed pixels are joined up by blocks
    LEAST_BLOCK_PIXELS = 3,
    LEAST_BLOB_PIXELS = 6,
    SCENERY_REACH_CELLS = 3,
};

struct blob_finder {
    struct picture mask; // plane 0 is 1 where a pixel changed; plane 1 is room to work
    struct map blocks;   // how many changed in each block, if enough did
    struct point *queue;
};

struct blob_finder *blob_finder_new(int width, int height)
{
    struct blob_finder *finder = g_new(struct blob_finder, 1);
    finder->mask = picture_new(width, height);
    finder->blocks = map_new(width / BLOCK_PX, height / BLOCK_PX);
    finder->queue = g_new(struct point, box_area(map_box(&finder->blocks)));
    return finder;
}

void blob_finder_free(struct blob_finder *finder)
{
    picture_free(&finder->mask);
    map_free(&finder->blocks);
    g_free(finder->queue);
    g_free(finder);
}

// Whether the cell touches a stretch of `layer` that reaches further than a sprite would.
static bool is_scenery(const struct flow *flow, int layer, int world, int column, int row)
{
    struct box cell = {column, row, 1, 1};
    struct box touching = box_grown(cell, 1, 1);
    struct box near = box_overlap(box_grown(cell, SCENERY_REACH_CELLS, SCENERY_REACH_CELLS),
                                  (struct box){0, 0, flow->columns, flow->rows});
    struct box span = {0};
    int counts[2] = {0}; // further off, and touching
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            uint8_t fits = flow->fits[y * flow->columns + x];
            if ((fits >> layer & 1) && !(fits >> world & 1)) {
                span = box_around_both(span, (struct box){x, y, 1, 1});
                counts[box_holds(touching, x, y)]++;
            }
        }
    }
    return counts[true] > 0 && counts[false] >= SCENERY_REACH_CELLS &&
           MAX(span.width, span.height) > SCENERY_REACH_CELLS;
}

static bool any_marked(const struct picture *mask, struct box area)
{
    for (int y = area.y; y < area.y + area.height; y++)
        if (memchr(picture_row(mask, 0, y) + area.x, 1, area.width))
            return true;
    return false;
}

static void keep_changes(struct picture *mask, const struct overlay *overlay, struct box area)
{
    area = box_overlap(area, overlay_area(overlay));
    uint8_t *changed = mask->plane[1];
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
        uint8_t *marks = picture_row(mask, 0, y) + area.x;
        overlay_mark_row(overlay, area, y, changed);
        for (int x = 0; x < area.width; x++)
            marks[x] &= changed[x];
    }
}

// Clears what a status bar, a backdrop or a parallax layer accounts for, near where that lies.
static void excuse_other_layers(struct picture *mask, struct overlay overlay,
                                const struct flow *flow, int world)
{
    for (int cell = 0; cell < flow->columns * flow->rows; cell++) {
        int column = cell % flow->columns;
        int row = cell / flow->columns;
        int x = column * mask->width / flow->columns;
        int y = row * mask->height / flow->rows;
        struct box area = {x, y, (column + 1) * mask->width / flow->columns - x,
                           (row + 1) * mask->height / flow->rows - y};
        for (int layer = 0; layer < flow->layer_count && any_marked(mask, area); layer++) {
            overlay.shift = flow->layers[layer].shift;
            if (layer != world && is_scenery(flow, layer, world, column, row))
                keep_changes(mask, &overlay, area);
        }
    }
}

KERNEL static void count_blocks(struct blob_finder *finder)
{
    int columns = finder->blocks.width;
    ptrdiff_t stride = finder->mask.stride;
    for (int row = 0; row < finder->blocks.height; row++) {
        const uint8_t *marks = picture_row(&finder->mask, 0, row * BLOCK_PX);
        uint8_t *restrict counts = map_row(&finder->blocks, row);
        for (int column = 0; column < columns; column++) {
            uint8_t count = 0;
            for (int y = 0; y < BLOCK_PX; y++)
                for (int x = 0; x < BLOCK_PX; x++)
                    count += marks[y * stride + (ptrdiff_t)column * BLOCK_PX + x];
            counts[column] = count >= LEAST_BLOCK_PIXELS ? count : 0;
        }
    }
}

static struct box marked_bounds(const struct picture *mask, struct box area)
{
    struct box bounds = {0};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (picture_row(mask, 0, y)[x] && !box_holds(bounds, x, y))
                bounds = box_around_both(bounds, (struct box){x, y, 1, 1});
    return bounds;
}

// Takes the touching blocks around `first` off the map. The box is empty for a mere speck.
static struct box gather_blob(struct blob_finder *finder, struct point first)
{
    struct component blob =
        component_take(&finder->blocks, first, coarseness(finder->mask.height), finder->queue);
    struct box span = blob.bounds;
    if (blob.mass < LEAST_BLOB_PIXELS || !fits_a_sprite(span, map_box(&finder->blocks)))
        return (struct box){0};
    struct box area = {span.x * BLOCK_PX, span.y * BLOCK_PX, span.width * BLOCK_PX,
                       span.height * BLOCK_PX};
    return marked_bounds(&finder->mask,
                         box_overlap(box_grown(area, 1, 1), picture_box(&finder->mask)));
}

void blobs_find(struct blob_finder *finder, const struct picture *before,
                const struct picture *after, const struct flow *flow, struct camera_step step,
                struct blobs *blobs)
{
    struct overlay overlay = {before, after, flow->layers[step.layer].shift, {0}};
    overlay.tolerance = overlay_tolerance(&overlay);
    overlay.tolerance.slack = step.x_px != overlay.shift.x || step.y_px != overlay.shift.y;

    struct picture *mask = &finder->mask;
    struct box area = overlay_area(&overlay);
    memset(mask->plane[0], 0, mask->stride * mask->height);
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++)
        overlay_mark_row(&overlay, area, y, picture_row(mask, 0, y) + area.x);
    if (flow->layer_count > 1)
        excuse_other_layers(mask, overlay, flow, step.layer);

    count_blocks(finder);
    blobs->count = 0;
    for (int y = 0; y < finder->blocks.height; y++) {
        for (int x = 0; x < finder->blocks.width && blobs->count < MOST_BLOBS; x++) {
            if (!map_row(&finder->blocks, y)[x])
                continue;
            blobs->boxes[blobs->count] = gather_blob(finder, (struct point){x, y});
            blobs->count += !box_is_empty(blobs->boxes[blobs->count]);
        }
    }
}

struct box blob_tighten(const struct picture *picture, struct box box, const struct picture *other,
                        struct point shift, struct box hidden)
{
    struct overlay overlay = {other, picture, shift, {0}};
    overlay.tolerance = overlay_tolerance(&overlay);
    struct box known = box_overlap(box, overlay_area(&overlay));
    if (known.width < box.width || known.height < box.height)
        return box;

    // A lone pixel is noise, so each must have a changed neighbour on its left.
    struct box bounds = box_overlap(box, box_moved(hidden, -shift.x, -shift.y));
    g_autofree uint8_t *marks = g_new(uint8_t, box.width);
    for (int y = box.y; y < box.y + box.height; y++) {
        overlay_mark_row(&overlay, box, y, marks);
        for (int x = 1; x < box.width; x++)
            if (marks[x - 1] && marks[x])
                bounds = box_around_both(bounds, (struct box){box.x + x - 1, y, 2, 1});
    }
    return bounds;
}
