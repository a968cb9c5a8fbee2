#include "video/sampler.h"

#include "base/parallel.h"
#include "video/colour.h"
#include "video/rows.h"
#include "video/taps.h"

#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <stdlib.h>

enum { ROW_PADDING = 64 };
enum { BAND_PIXELS = 1 << 18 }; // of the result: enough work to be worth a thread

// What is worked out once for a lattice and a kind of frame.
struct plan {
    struct lattice lattice;
    int width, height, format;
    struct taps across[PLANE_COUNT], down[PLANE_COUNT];
    size_t row_bytes;
    struct picture sideways; // the result before its axes are exchanged
};

struct frame_shape {
    int width, height, format;
};

struct conversion {
    struct SwsContext *context;
    AVFrame *frame;
};

struct sampler {
    struct frame_shape first;
    struct orientation orientation;
    struct plan plan;
    struct conversion shrinking, unpacking;
};

struct orientation orientation_of(const int32_t *display_matrix)
{
    if (!display_matrix)
        return (struct orientation){0};
    // A stored (x, y) is shown at (a x + c y, b x + d y).
    int64_t a = display_matrix[0];
    int64_t b = display_matrix[1];
    int64_t c = display_matrix[3];
    int64_t d = display_matrix[4];
    if (llabs(b) > llabs(a))
        return (struct orientation){b < 0, c < 0, true};
    return (struct orientation){a < 0, d < 0, false};
}

struct sampler *sampler_new(const AVFrame *first, struct orientation orientation)
{
    struct sampler *sampler = g_new0(struct sampler, 1);
    sampler->first = (struct frame_shape){first->width, first->height, first->format};
    sampler->orientation = orientation;
    return sampler;
}

static void plan_free(struct plan *plan)
{
    for (int component = 0; component < PLANE_COUNT; component++) {
        taps_free(&plan->across[component]);
        taps_free(&plan->down[component]);
    }
    picture_free(&plan->sideways);
    *plan = (struct plan){0};
}

static void conversion_free(struct conversion *conversion)
{
    sws_freeContext(conversion->context);
    av_frame_free(&conversion->frame);
}

void sampler_free(struct sampler *sampler)
{
    if (!sampler)
        return;
    plan_free(&sampler->plan);
    conversion_free(&sampler->shrinking);
    conversion_free(&sampler->unpacking);
    g_free(sampler);
}

static const AVFrame *convert(struct conversion *conversion, const AVFrame *frame,
                              struct frame_shape shape, int method)
{
    AVFrame *to = conversion->frame;
    if (!to || to->width != shape.width || to->height != shape.height) {
        av_frame_free(&conversion->frame);
        to = conversion->frame = av_frame_alloc();
        if (!to)
            return NULL;
        to->width = shape.width;
        to->height = shape.height;
        to->format = shape.format;
        // Rows get padding too, since swscale may write past their ends.
        if (av_frame_get_buffer(to, ROW_PADDING) < 0)
            return NULL;
    }
    to->colorspace = frame->colorspace;
    to->color_range = frame->color_range;
    conversion->context = sws_getCachedContext(
        conversion->context, frame->width, frame->height, frame->format, to->width, to->height,
        to->format, method | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT, NULL, NULL,
        NULL);
    if (!conversion->context)
        return NULL;
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(conversion->context, matrix, colour_is_full_range(frame), matrix,
                             shape.format == AV_PIX_FMT_BGRA || colour_is_full_range(to), 0,
                             1 << 16, 1 << 16);
    int rows = sws_scale(conversion->context, (const uint8_t *const *)frame->data, frame->linesize,
                         0, frame->height, to->data, to->linesize);
    return rows > 0 ? to : NULL;
}

// Where pixels share their colours, a larger frame has purer ones than the first, and the player
// would change its looks. So that is shrunk to be like the first.
static bool is_finer_than_first(const struct sampler *sampler, const AVFrame *frame)
{
    return av_pix_fmt_desc_get(sampler->first.format)->log2_chroma_w > 0 &&
           frame->width > sampler->first.width && frame->height > sampler->first.height;
}

// From an axis over a first frame of `first_px` to one component of a frame of `length_px`.
static struct taps taps_for(struct lattice_axis axis, bool flip, int first_px, int length_px,
                            int subsampling, bool blends)
{
    double zoom = (double)length_px / first_px / (1 << subsampling);
    axis.origin_px = zoom * (flip ? first_px - axis.origin_px : axis.origin_px);
    axis.cell_px *= flip ? -zoom : zoom;
    return taps_new(axis, AV_CEIL_RSHIFT(length_px, subsampling), subsampling == 0 && !blends);
}

static bool same_axis(struct lattice_axis a, struct lattice_axis b)
{
    return a.origin_px == b.origin_px && a.cell_px == b.cell_px && a.count == b.count;
}

static void update_plan(struct sampler *sampler, const AVFrame *frame,
                        const struct lattice *lattice)
{
    struct plan *plan = &sampler->plan;
    if (plan->width == frame->width && plan->height == frame->height &&
        plan->format == frame->format && same_axis(plan->lattice.x, lattice->x) &&
        same_axis(plan->lattice.y, lattice->y))
        return;
    plan_free(plan);
    *plan = (struct plan){.lattice = *lattice,
                          .width = frame->width,
                          .height = frame->height,
                          .format = frame->format};

    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    struct orientation turn = sampler->orientation;
    struct lattice_axis x = turn.transposed ? lattice->y : lattice->x;
    struct lattice_axis y = turn.transposed ? lattice->x : lattice->y;
    for (int component = 0; component < PLANE_COUNT; component++) {
        plan->across[component] = taps_for(x, turn.flip_x, sampler->first.width, frame->width,
                                           component ? format->log2_chroma_w : 0, lattice->blends);
        plan->down[component] = taps_for(y, turn.flip_y, sampler->first.height, frame->height,
                                         component ? format->log2_chroma_h : 0, lattice->blends);
    }
    plan->row_bytes = MAX(frame->width, x.count) + ROW_PADDING;
    if (turn.transposed)
        plan->sideways = picture_new(x.count, y.count);
}

// One frame's conversion, in bands of rows.
struct job {
    const struct plan *plan;
    const AVFrame *frame;
    const AVPixFmtDescriptor *format;
    struct colour_map colours;
    struct picture *target;
    int band_count;
};

struct workspace {
    uint8_t *rows; // for each component: TAP_COUNT rows unpacked, one blended and one shrunk
    uint32_t *words;
};

static const uint8_t *sample_row(const struct job *job, struct workspace room, int component, int y)
{
    const struct plan *plan = job->plan;
    const struct taps *across = &plan->across[component];
    const struct taps *down = &plan->down[component];
    struct rows source = {job->frame, &job->format->comp[component], across->start,
                          across->end - across->start};
    const uint8_t *weights = down->weights[y];
    uint8_t *unpacked = room.rows + plan->row_bytes * component * (TAP_COUNT + 2);
    uint8_t *blended = unpacked + plan->row_bytes * TAP_COUNT;
    const uint8_t *rows[TAP_COUNT];
    rows[0] = rows_read(&source, down->first[y], unpacked);
    if (weights[0] == TAP_UNIT && across->is_copy)
        return rows[0];
    for (int i = 1; i < TAP_COUNT; i++)
        rows[i] = weights[i]
                      ? rows_read(&source, down->first[y] + i, unpacked + plan->row_bytes * i)
                      : rows[0];
    for (int i = 0; y + 1 < down->count && i < TAP_COUNT && down->weights[y + 1][i]; i++)
        rows_prefetch(&source, down->first[y + 1] + i);
    taps_blend_rows(rows, weights, blended, source.count);
    if (across->is_copy)
        return blended;
    taps_shrink_row(across, blended, room.words, blended + plan->row_bytes);
    return blended + plan->row_bytes;
}

static void sample_band(void *context, int band)
{
    const struct job *job = context;
    struct picture *target = job->target;
    struct workspace room = {g_malloc0(job->plan->row_bytes * PLANE_COUNT * (TAP_COUNT + 2)),
                             g_new(uint32_t, target->width)};
    for (int y = band * target->height / job->band_count;
         y < (band + 1) * target->height / job->band_count; y++) {
        const uint8_t *rows[PLANE_COUNT];
        for (int i = 0; i < PLANE_COUNT; i++)
            rows[i] = sample_row(job, room, i, y);
        colour_map_row(&job->colours, rows, target, y);
    }
    g_free(room.rows);
    g_free(room.words);
}

static void transpose(const struct picture *from, struct picture *to)
{
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        for (int y = 0; y < to->height; y++) {
            uint8_t *row = picture_row(to, plane, y);
            for (int x = 0; x < to->width; x++)
                row[x] = picture_row(from, plane, x)[y];
        }
    }
}

bool sampler_run(struct sampler *sampler, const AVFrame *frame, const struct lattice *lattice,
                 struct picture *picture)
{
    if (is_finer_than_first(sampler, frame))
        frame = convert(&sampler->shrinking, frame, sampler->first, SWS_AREA);
    if (frame && !rows_can_read(av_pix_fmt_desc_get(frame->format)))
        frame =
            convert(&sampler->unpacking, frame,
                    (struct frame_shape){frame->width, frame->height, AV_PIX_FMT_BGRA}, SWS_POINT);
    if (!frame)
        return false;
    update_plan(sampler, frame, lattice);

    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    struct colour_map colours =
        format->flags & AV_PIX_FMT_FLAG_RGB
            ? colour_map_from_rgb()
            : colour_map_from_yuv(frame->colorspace, colour_is_full_range(frame));
    struct picture *target = sampler->orientation.transposed ? &sampler->plan.sideways : picture;
    int band_count = MAX(target->width * target->height / BAND_PIXELS, 1);
    parallel_for(band_count, sample_band,
                 &(struct job){&sampler->plan, frame, format, colours, target, band_count});
    if (target != picture)
        transpose(target, picture);
    return true;
}
