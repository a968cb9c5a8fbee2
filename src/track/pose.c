#include "track/pose.h"

#include "base/kernel.h"

#include <limits.h>
#include <math.h>

enum { SPANS_A_SUM = 256 }; // as many signed bytes as 16 bits can add up

// One sighting, unmirrored and cropped to the canvas.
struct aligned_crop {
    struct picture colours;
    struct map gains, limits;
};

static struct aligned_crop aligned_crop_new(struct sighted sighted, struct box canvas)
{
    struct aligned_crop crop = {picture_new(canvas.width, canvas.height),
                                map_new(canvas.width, canvas.height),
                                map_new(canvas.width, canvas.height)};
    const struct roi *roi = sighted.roi;
    int direction = sighted.placement.mirrored ? -1 : 1;
    for (int y = 0; y < canvas.height; y++) {
        int from_y = sighted.placement.body.y + canvas.y + y;
        for (int x = 0; x < canvas.width; x++) {
            int from_x = sighted.placement.body.x + direction * (canvas.x + x);
            if (!box_holds(roi->patch.valid, from_x, from_y))
                continue;
            ptrdiff_t from = from_y * roi->gains.stride + from_x;
            ptrdiff_t to = y * crop.gains.stride + x;
            for (int plane = 0; plane < PLANE_COUNT; plane++)
                crop.colours.plane[plane][to] = roi->patch.picture.plane[plane][from];
            crop.gains.bytes[to] = roi->gains.bytes[from];
            crop.limits.bytes[to] = roi->limits.bytes[from];
        }
    }
    return crop;
}

static void aligned_crop_free(struct aligned_crop *crop)
{
    picture_free(&crop->colours);
    map_free(&crop->gains);
    map_free(&crop->limits);
}

// The median of each byte over the layers, found bit by bit so that whole planes go at once.
KERNEL static void take_median(const struct aligned_crop *crops, int count,
                               uint8_t *restrict median, uint8_t *restrict not_below, size_t size)
{
    for (int bit = 1 << 7; bit > 0; bit >>= 1) {
        for (size_t i = 0; i < size; i++)
            not_below[i] = 0;
        for (int crop = 0; crop < count; crop++) {
            const uint8_t *bytes = crops[crop].colours.plane[0];
            for (size_t i = 0; i < size; i++)
                not_below[i] += bytes[i] >= (uint8_t)(median[i] | bit);
        }
        for (size_t i = 0; i < size; i++)
            median[i] |= not_below[i] > (uint8_t)(count / 2) ? (uint8_t)bit : 0;
    }
}

// A pixel is opaque if it keeps its colour and at times stands out from the scenery. A sighting in
// which it merely matches the scenery says next to nothing: black boots on a black sky.
static struct map find_mask(const struct aligned_crop *crops, int count,
                            const struct picture *colours, struct noise noise)
{
    struct map mask = map_new(colours->width, colours->height);
    int neutral_gain = least_gain(noise) + 1 + MIN(noise.edge_share / 4, noise.cap / 6);
    int half_gain = noise.cap / 2;
    int needed = (int)((float)(half_gain - neutral_gain) * cbrtf((float)count));
    for (int y = 0; y < mask.height; y++) {
        for (int x = 0; x < mask.width; x++) {
            struct point at = {x, y};
            int evidence = 0;
            for (int i = 0; i < count; i++) {
                int gain = map_row(&crops[i].gains, y)[x];
                int miss = MAX(map_row(&crops[i].limits, y)[x] - gain, noise.cap / 3);
                bool keeps = noise_explains(noise, &crops[i].colours, at, colours, at);
                evidence += keeps ? gain - neutral_gain : -miss;
            }
            map_row(&mask, y)[x] = evidence > MAX(needed, 0);
        }
    }
    return mask;
}

// Of the lowest row's pixels, the one nearest to their middle.
static struct point find_foot(const struct map *mask, struct box bounds)
{
    int y = bounds.y + bounds.height - 1;
    const uint8_t *row = map_row(mask, y);
    int total = 0;
    for (int x = 0; x < mask->width; x++)
        total += row[x] != 0;
    int x = 0;
    for (int passed = 0; !row[x] || 2 * ++passed < total;)
        x++;
    return (struct point){x, y};
}

static void make_spans(struct pose *pose, const struct picture *colours, const struct map *mask,
                       struct box canvas)
{
    int per_row = (pose->bounds.width + SPAN_PX - 1) / SPAN_PX;
    pose->span_count = per_row * pose->bounds.height;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct box bounds = mirrored_box(pose->bounds, mirrored);
        pose->spans[mirrored] = g_new0(struct pixel_run, pose->span_count);
        for (int i = 0; i < pose->span_count; i++) {
            struct pixel_run *span = &pose->spans[mirrored][i];
            span->start = (struct point){bounds.x + i % per_row * SPAN_PX, bounds.y + i / per_row};
            int y = span->start.y - canvas.y;
            for (int lane = 0; lane < MIN(SPAN_PX, bounds.x + bounds.width - span->start.x);
                 lane++) {
                int x = (mirrored ? -1 : 1) * (span->start.x + lane) - canvas.x;
                span->mask[lane] = map_row(mask, y)[x];
                for (int plane = 0; plane < PLANE_COUNT; plane++)
                    span->colour[plane][lane] = picture_row(colours, plane, y)[x];
            }
        }
    }
}

struct pose pose_from_sightings(const struct sighted *sightings, int count, struct box box,
                                int margin_px, struct noise noise)
{
    struct box canvas = box_grown(box, margin_px, margin_px);
    struct aligned_crop crops[MOST_SIGHTINGS];
    for (int i = 0; i < count; i++)
        crops[i] = aligned_crop_new(sightings[i], canvas);
    struct picture colours = picture_new(canvas.width, canvas.height);
    size_t size = (size_t)PLANE_COUNT * colours.stride * colours.height;
    g_autofree uint8_t *scratch = g_malloc(size);
    take_median(crops, count, colours.plane[0], scratch, size);
    struct map mask = find_mask(crops, count, &colours, noise);
    for (int i = 0; i < count; i++)
        aligned_crop_free(&crops[i]);

    // Under noise, a belt near the colour of the sky drops out, and must not sever the legs.
    int reach_px = MAX(2, noise.level > 0 ? box_size(box) / 7 : 0);
    struct pose pose = {
        .area = map_keep_shape(&mask, box_moved(box_core(box), -canvas.x, -canvas.y), reach_px)};
    if (pose.area > 0) {
        struct box bounds = map_bounds(&mask);
        struct point foot = find_foot(&mask, bounds);
        pose.bounds = box_moved(bounds, canvas.x, canvas.y);
        pose.foot = (struct point){foot.x + canvas.x, foot.y + canvas.y};
        make_spans(&pose, &colours, &mask, canvas);
        for (int i = 0; i < count; i++)
            pose.mass += MAX(pose_score(&pose, sightings[i].roi, sightings[i].placement), 0);
        pose.mass = MAX(pose.mass / count, 1);
    }
    map_free(&mask);
    picture_free(&colours);
    return pose;
}

struct pose pose_from_box(const struct roi *roi, int margin_px, struct noise noise)
{
    struct point body = box_middle(roi->box);
    return pose_from_sightings(&(struct sighted){roi, {body, false}}, 1,
                               box_moved(roi->box, -body.x, -body.y), margin_px, noise);
}

void pose_free(struct pose *pose)
{
    g_free(pose->spans[0]);
    g_free(pose->spans[1]);
    *pose = (struct pose){0};
}

// Each lane keeps its own sum, so that the loop is one run of vector instructions.
static inline void score_span(const struct pixel_run *span, const struct roi *roi, ptrdiff_t at,
                              bool by_luma, int16_t *restrict sums)
{
    const uint8_t *luma = roi->patch.picture.plane[0] + at;
    const uint8_t *blue = roi->patch.picture.plane[1] + at;
    const uint8_t *red = roi->patch.picture.plane[2] + at;
    const uint8_t *gains = roi->gains.bytes + at;
    const uint8_t *limits = roi->limits.bytes + at;
#pragma GCC unroll 1
    for (int lane = 0; lane < SPAN_PX; lane++) {
        uint8_t luma_gap = byte_gap(luma[lane], span->colour[0][lane]);
        uint8_t distance =
            by_luma ? luma_distance(luma_gap)
                    : colour_distance(luma_gap, byte_gap(blue[lane], span->colour[1][lane]),
                                      byte_gap(red[lane], span->colour[2][lane]));
        // A gain and a miss are each below 128, so the difference fits a signed byte.
        int8_t score = (int8_t)((gains[lane] - MIN(distance, limits[lane])) & span->mask[lane]);
        sums[lane] = (int16_t)(sums[lane] + score);
    }
}

KERNEL static int score_spans(const struct pose *pose, const struct roi *roi,
                              struct placement placement)
{
    ptrdiff_t stride = roi->gains.stride;
    ptrdiff_t body = placement.body.y * stride + placement.body.x;
    const struct pixel_run *spans = pose->spans[placement.mirrored];
    int score = 0;
    for (int first = 0; first < pose->span_count; first += SPANS_A_SUM) {
        int16_t sums[SPAN_PX] = {0};
        for (int i = first; i < MIN(first + SPANS_A_SUM, pose->span_count); i++) {
            ptrdiff_t at = body + spans[i].start.y * stride + spans[i].start.x;
            // A constant flag leaves each call one branchless loop.
            if (roi->by_luma)
                score_span(&spans[i], roi, at, true, sums);
            else
                score_span(&spans[i], roi, at, false, sums);
        }
#pragma GCC unroll 1
        for (int lane = 0; lane < SPAN_PX; lane++)
            score += sums[lane];
    }
    return score;
}

int pose_score(const struct pose *pose, const struct roi *roi, struct placement placement)
{
    struct box box = box_moved(mirrored_box(pose->bounds, placement.mirrored), placement.body.x,
                               placement.body.y);
    bool fits = box_contains(picture_box(&roi->patch.picture), box);
    return fits ? score_spans(pose, roi, placement) : INT_MIN;
}

static struct picture span_picture(struct pixel_run *span)
{
    return (struct picture){
        SPAN_PX, 1, SPAN_PX, {span->colour[0], span->colour[1], span->colour[2]}};
}

bool pose_is_all_there(const struct pose *pose, struct sighted sighted, struct noise noise)
{
    const struct patch *patch = &sighted.roi->patch;
    struct point body = sighted.placement.body;
    for (int i = 0; i < pose->span_count; i++) {
        struct pixel_run span = pose->spans[sighted.placement.mirrored][i];
        struct picture row = span_picture(&span);
        for (int lane = 0; lane < SPAN_PX; lane++) {
            struct point at = {body.x + span.start.x + lane, body.y + span.start.y};
            if (span.mask[lane] &&
                !(box_holds(patch->valid, at.x, at.y) &&
                  noise_explains(noise, &row, (struct point){lane, 0}, &patch->picture, at)))
                return false;
        }
    }
    return true;
}

struct sprite_image pose_image(const struct pose *pose)
{
    struct box bounds = pose->bounds;
    struct sprite_image image = {bounds.width, bounds.height,
                                 g_malloc0((size_t)4 * bounds.width * bounds.height)};
    for (int i = 0; i < pose->span_count; i++) {
        struct pixel_run span = pose->spans[0][i];
        struct picture row = span_picture(&span);
        ptrdiff_t start = (span.start.y - bounds.y) * bounds.width + span.start.x - bounds.x;
        for (int lane = 0; lane < SPAN_PX; lane++) {
            if (!span.mask[lane])
                continue;
            struct rgb colour = picture_get_rgb(&row, lane, 0);
            unsigned char *out = image.rgba + 4 * (start + lane);
            out[0] = colour.red;
            out[1] = colour.green;
            out[2] = colour.blue;
            out[3] = UINT8_MAX;
        }
    }
    return image;
}
