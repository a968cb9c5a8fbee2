#include "video/deinterlacer.h"

#include "base/kernel.h"
#include "video/fields.h"
#include "video/sampler.h"

#include <stdlib.h>

enum { MOST_SCROLL_PX = 16 }; // in two fields

struct deinterlacer {
    struct sampler *as_stored;
    struct picture woven[2]; // frame N lives at N % 2
    int frames[2];
    struct picture whole;
    AVFrame result; // shows `whole`, and owns nothing
};

struct deinterlacer *deinterlacer_new(const AVFrame *first)
{
    struct picture whole = picture_new(first->width, first->height);
    struct deinterlacer *deinterlacer = g_new(struct deinterlacer, 1);
    *deinterlacer = (struct deinterlacer){
        .as_stored = sampler_new(first, (struct orientation){0}),
        .woven = {picture_new(whole.width, whole.height), picture_new(whole.width, whole.height)},
        .frames = {-1, -1},
        .whole = whole,
        .result = {.width = whole.width,
                   .height = whole.height,
                   .format = AV_PIX_FMT_YUV444P,
                   .color_range = AVCOL_RANGE_JPEG,
                   .colorspace = AVCOL_SPC_BT470BG},
    };
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        deinterlacer->result.data[plane] = whole.plane[plane];
        deinterlacer->result.linesize[plane] = (int)whole.stride;
    }
    return deinterlacer;
}

void deinterlacer_free(struct deinterlacer *deinterlacer)
{
    if (!deinterlacer)
        return;
    sampler_free(deinterlacer->as_stored);
    picture_free(&deinterlacer->woven[0]);
    picture_free(&deinterlacer->woven[1]);
    picture_free(&deinterlacer->whole);
    g_free(deinterlacer);
}

static bool load(struct deinterlacer *deinterlacer, struct parts *parts, int frame,
                 struct failure *failure)
{
    if (deinterlacer->frames[frame % 2] == frame)
        return true;
    const AVFrame *decoded = parts_fetch(parts, frame, failure);
    if (!decoded)
        return false;
    // One field at a time, since rows that share their colours are of the same field.
    for (int bottom = 0; bottom < 2; bottom++) {
        struct picture rows = deinterlacer->woven[frame % 2];
        struct lattice lattice = {{0, 1, rows.width}, {0, 2, (rows.height + !bottom) / 2}, false};
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            rows.plane[plane] += bottom * rows.stride;
        rows.stride *= 2;
        rows.height = lattice.y.count;
        AVFrame field;
        fields_pick(decoded, bottom, &field);
        if (!sampler_run(deinterlacer->as_stored, &field, &lattice, &rows))
            return fail_with(
                failure, STATUS_FILE,
                "cannot convert the video's pixel format; record it again in RGB or YUV");
    }
    deinterlacer->frames[frame % 2] = frame;
    return true;
}

// Over the part of a row that no scroll takes out of the picture.
KERNEL static int row_difference(const uint8_t *a, const uint8_t *b, int shift_px, int width)
{
    int sum = 0;
    for (int x = MOST_SCROLL_PX; x < width - MOST_SCROLL_PX; x++)
        sum += abs(a[x] - b[x + shift_px]);
    return sum;
}

// How far the row has scrolled in the other frame. A small shift wins unless a larger is clearly
// better.
static int find_scroll_px(const uint8_t *own, const uint8_t *other, int width)
{
    int best_px = 0;
    int least = row_difference(own, other, 0, width);
    for (int i = 2; i <= 2 * MOST_SCROLL_PX + 1 && least > width / 4; i++) {
        int shift_px = i % 2 ? -(i / 2) : i / 2;
        int difference = row_difference(own, other, shift_px, width);
        if (difference < least - least / 8) {
            least = difference;
            best_px = shift_px;
        }
    }
    return best_px;
}

// Offsets into a plane, from a pixel that the field lacks.
struct neighbours {
    ptrdiff_t up, down;             // in its own frame
    ptrdiff_t other_up, other_down; // the same two in the other frame
    ptrdiff_t near, far; // itself, in the fields on either side: in its own frame, and in the other
};

// As in the yadif filter: the mean of the rows above and below, held as close to what the pixel
// shows just before and after as the change around it allows. So scenery is exact.
KERNEL static void complete_row(const uint8_t *own, const uint8_t *other, struct neighbours at,
                                uint8_t *restrict out, int first, int end)
{
    for (int x = first; x < end; x++) {
        int around = abs(own[x + at.up] - other[x + at.other_up]) +
                     abs(own[x + at.down] - other[x + at.other_down]);
        int change = MAX(abs(own[x + at.near] - other[x + at.far]), around);
        int in_time = (own[x + at.near] + other[x + at.far] + 1) / 2;
        int in_space = (own[x + at.up] + own[x + at.down] + 1) / 2;
        out[x] = (uint8_t)CLAMP(in_space, in_time - change, in_time + change);
    }
}

// Of an odd scroll over two fields, either may have made the larger half. The row beside it tells.
static int near_half_px(const uint8_t *row, const uint8_t *beside, int scroll_px, int width)
{
    int half_px = scroll_px / 2;
    int rest_px = scroll_px - half_px;
    return row_difference(beside, row, -half_px, width) <=
                   row_difference(beside, row, -rest_px, width)
               ? half_px
               : rest_px;
}

// Each row is followed sideways on its own, since layers scroll at different speeds.
static void complete_field(const struct picture *own, const struct picture *other, bool bottom,
                           struct picture *whole)
{
    int width = own->width;
    g_autofree int *scrolls_px = g_new(int, own->height);
    for (int y = 0; y < own->height; y++)
        scrolls_px[y] = find_scroll_px(picture_row(own, 0, y), picture_row(other, 0, y), width);
    picture_crop(own, (struct point){0, 0}, whole);
    for (int y = !bottom; y < own->height && own->height > 1; y += 2) {
        int above = abs(y - 1);
        int below = y + 1 < own->height ? y + 1 : above;
        ptrdiff_t up = (above - y) * own->stride;
        ptrdiff_t down = (below - y) * own->stride;
        int half_px =
            near_half_px(picture_row(own, 0, y), picture_row(own, 0, above), scrolls_px[y], width);
        struct neighbours still = {up, down, up, down, 0, 0};
        struct neighbours scrolled = {up,
                                      down,
                                      up + scrolls_px[above],
                                      down + scrolls_px[below],
                                      -half_px,
                                      scrolls_px[y] - half_px};
        for (int plane = 0; plane < PLANE_COUNT; plane++) {
            const uint8_t *row = picture_row(own, plane, y);
            const uint8_t *other_row = picture_row(other, plane, y);
            uint8_t *out = picture_row(whole, plane, y);
            complete_row(row, other_row, still, out, 0, width);
            complete_row(row, other_row, scrolled, out, MOST_SCROLL_PX, width - MOST_SCROLL_PX);
        }
    }
}

const AVFrame *deinterlacer_run(struct deinterlacer *deinterlacer, struct parts *parts, int own,
                                int other, bool bottom, struct failure *failure)
{
    if (!load(deinterlacer, parts, MIN(own, other), failure) ||
        !load(deinterlacer, parts, MAX(own, other), failure))
        return NULL;
    complete_field(&deinterlacer->woven[own % 2], &deinterlacer->woven[other % 2], bottom,
                   &deinterlacer->whole);
    return &deinterlacer->result;
}
