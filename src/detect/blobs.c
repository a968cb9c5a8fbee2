#include "detect/blobs.h"

#include "base/kernel.h"
#include "image/components.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_PX = 4, // changed pixels are joined up by blocks
    LEAST_BLOCK_PIXELS = 3,
    LEAST_BLOB_PIXELS = 6,
    LEAST_TOLERANCE = 12, // in levels
    MOST_TOLERANCE = 36,
    CHROMA_TOLERANCE = 20,
    EDGE_LEVELS = 24,
    NOISE_ROW_PITCH = 8,
    SCENERY_REACH_CELLS = 3,
};

struct blob_finder {
    struct picture mask; // plane 0 is 1 where a pixel changed; plane 1 is room to work
    struct map blocks;   // how many changed in each block, if enough did
    struct point *queue;
};

struct tolerance {
    uint8_t levels;
    uint8_t ringing; // at most this many more next to a strong edge
    bool slack;      // the shift is not exact
};

// Two pictures, and how to lay one over the other.
struct overlay {
    const struct picture *before, *after;
    struct point shift;
    struct tolerance tolerance;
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

static inline uint8_t least(uint8_t a, uint8_t b)
{
    return MIN(a, b);
}

static inline uint8_t most(uint8_t a, uint8_t b)
{
    return MAX(a, b);
}

// Marks the pixels that differ from the old ones by more than the tolerance, which grows with the
// range of the old pixel and its four neighbours. With `slack`, all of that range counts as equal.
KERNEL static void mark_row(uint8_t *restrict marks, const uint8_t *now, const uint8_t *old,
                            ptrdiff_t stride, int count, struct tolerance tolerance)
{
    for (int x = 0; x < count; x++) {
        uint8_t low = least(least(old[x - 1], old[x + 1]), least(old[x - stride], old[x + stride]));
        uint8_t high = most(most(old[x - 1], old[x + 1]), most(old[x - stride], old[x + stride]));
        low = least(low, old[x]);
        high = most(high, old[x]);
        uint8_t within = most(low, least(now[x], high));
        uint8_t nearest = tolerance.slack ? within : old[x];
        uint8_t distance = most(nearest, now[x]) - least(nearest, now[x]);
        uint8_t ringing = least((uint8_t)(high - low) / 4, tolerance.ringing);
        marks[x] |= distance > (uint8_t)(tolerance.levels + ringing);
    }
}

// The part of the later picture that the earlier one shows too, neighbours included.
static struct box overlaid_area(const struct overlay *overlay)
{
    struct box inner = box_grown(picture_box(overlay->before), -1, -1);
    return box_overlap(picture_box(overlay->after),
                       box_moved(inner, -overlay->shift.x, -overlay->shift.y));
}

// Sets `marks` for one row of `area`. Colour is often stored at half size, so it always has slack.
static void mark_changes(const struct overlay *overlay, struct box area, int y, uint8_t *marks)
{
    memset(marks, 0, area.width);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        struct tolerance chroma = {CHROMA_TOLERANCE, overlay->tolerance.ringing, true};
        const uint8_t *old = picture_row(overlay->before, plane, y + overlay->shift.y);
        mark_row(marks, picture_row(overlay->after, plane, y) + area.x,
                 old + area.x + overlay->shift.x, overlay->before->stride, area.width,
                 plane == 0 ? overlay->tolerance : chroma);
    }
}

// Compression noise gathers at edges, so it is measured there.
static struct tolerance find_tolerance(const struct overlay *overlay)
{
    int counts[UINT8_MAX + 1] = {0};
    int total = 0;
    struct box area = overlaid_area(overlay);
    for (int y = area.y; y < area.y + area.height; y += NOISE_ROW_PITCH) {
        const uint8_t *now = picture_row(overlay->after, 0, y);
        const uint8_t *still = picture_row(overlay->before, 0, y);
        const uint8_t *old = picture_row(overlay->before, 0, y + overlay->shift.y);
        for (int x = area.x + 1; x < area.x + area.width; x++) {
            if (abs(now[x] - now[x - 1]) >= EDGE_LEVELS) {
                counts[MIN(abs(now[x] - old[x + overlay->shift.x]), abs(now[x] - still[x]))]++;
                total++;
            }
        }
    }
    int noise = 0;
    for (int below = counts[0]; below < total * 2 / 3; below += counts[noise])
        noise++;
    return (struct tolerance){(uint8_t)MIN(LEAST_TOLERANCE + 2 * noise, MOST_TOLERANCE),
                              (uint8_t)MIN(6 * noise, MOST_TOLERANCE), false};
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
    area = box_overlap(area, overlaid_area(overlay));
    uint8_t *changed = mask->plane[1];
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
        uint8_t *marks = picture_row(mask, 0, y) + area.x;
        mark_changes(overlay, area, y, changed);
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
    if (blob.mass < LEAST_BLOB_PIXELS || span.width > finder->blocks.width / 3 ||
        span.height > finder->blocks.height * 2 / 5)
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
    overlay.tolerance = find_tolerance(&overlay);
    overlay.tolerance.slack = step.x_px != overlay.shift.x || step.y_px != overlay.shift.y;

    struct picture *mask = &finder->mask;
    struct box area = overlaid_area(&overlay);
    memset(mask->plane[0], 0, mask->stride * mask->height);
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++)
        mark_changes(&overlay, area, y, picture_row(mask, 0, y) + area.x);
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
    overlay.tolerance = find_tolerance(&overlay);
    struct box known = box_overlap(box, overlaid_area(&overlay));
    if (known.width < box.width || known.height < box.height)
        return box;

    // A lone pixel is noise, so each must have a changed neighbour on its left.
    struct box bounds = box_overlap(box, box_moved(hidden, -shift.x, -shift.y));
    g_autofree uint8_t *marks = g_new(uint8_t, box.width);
    for (int y = box.y; y < box.y + box.height; y++) {
        mark_changes(&overlay, box, y, marks);
        for (int x = 1; x < box.width; x++)
            if (marks[x - 1] && marks[x])
                bounds = box_around_both(bounds, (struct box){box.x + x - 1, y, 2, 1});
    }
    return bounds;
}
