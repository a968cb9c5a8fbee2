#include "track/pose.h"

#include "base/kernel.h"
#include "image/components.h"

#include <math.h>
#include <string.h>

// One sighting, unmirrored and cropped to the canvas.
struct aligned_crop {
    struct picture colours;
    struct map gains, limits;
};

static void copy_row(const uint8_t *from, ptrdiff_t direction, int count, uint8_t *restrict to)
{
    for (int x = 0; x < count; x++)
        to[x] = from[direction * x];
}

static struct aligned_crop aligned_crop_new(struct sighted sighted, struct box canvas)
{
    struct aligned_crop crop = {picture_new(canvas.width, canvas.height),
                                map_new(canvas.width, canvas.height),
                                map_new(canvas.width, canvas.height)};
    const struct roi *roi = sighted.roi;
    ptrdiff_t direction = sighted.placement.mirrored ? -1 : 1;
    struct point origin = sighted.placement.origin;
    struct box valid = box_moved(roi->patch.valid, -origin.x, -origin.y);
    struct box shown = box_overlap(canvas, mirrored_box(valid, sighted.placement.mirrored));
    for (int y = shown.y; shown.width > 0 && y < shown.y + shown.height; y++) {
        ptrdiff_t from = (origin.y + y) * roi->gains.stride + origin.x + direction * shown.x;
        ptrdiff_t to = (y - canvas.y) * crop.gains.stride + shown.x - canvas.x;
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            copy_row(roi->patch.picture.plane[plane] + from, direction, shown.width,
                     crop.colours.plane[plane] + to);
        copy_row(roi->gains.bytes + from, direction, shown.width, crop.gains.bytes + to);
        copy_row(roi->limits.bytes + from, direction, shown.width, crop.limits.bytes + to);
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
                bool keeps =
                    count == 1 || noise_explains(noise, &crops[i].colours, at, colours, at);
                evidence += keeps ? gain - neutral_gain : -miss;
            }
            map_row(&mask, y)[x] = evidence > MAX(needed, 0);
        }
    }
    return mask;
}

// Of the lowest row's pixels, the one nearest to their middle.
static struct point mask_foot(const struct map *mask)
{
    struct box bounds = map_bounds(mask);
    int y = bounds.y + bounds.height - 1;
    const uint8_t *row = map_row(mask, y);
    int total = map_count_row(mask, y);
    int x = 0;
    for (int passed = 0; !row[x] || 2 * ++passed < total;)
        x++;
    return (struct point){x, y};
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
    if (count == 1)
        memcpy(colours.plane[0], crops[0].colours.plane[0], size);
    else
        take_median(crops, count, colours.plane[0], scratch, size);
    struct map mask = find_mask(crops, count, &colours, noise);
    for (int i = 0; i < count; i++)
        aligned_crop_free(&crops[i]);

    // Under noise, a belt near the colour of the sky drops out, and must not sever the legs.
    int reach_px = MAX(sightings[0].roi->join_px, noise.level > 0 ? box_size(box) / 7 : 0);
    struct pose pose = {
        .area = component_keep(&mask, box_moved(box_core(box), -canvas.x, -canvas.y), reach_px)};
    if (noise.level > 0)
        pose.area = component_trim_whiskers(&mask, pose.area);
    if (pose.area > 0) {
        struct point foot = mask_foot(&mask);
        pose.foot = (struct point){foot.x + canvas.x, foot.y + canvas.y};
        pose.template = template_new(&colours, &mask, (struct point){-canvas.x, -canvas.y});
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
    template_free(&pose->template);
    *pose = (struct pose){0};
}

int pose_score(const struct pose *pose, const struct roi *roi, struct placement placement)
{
    struct match_target target = {&roi->patch.picture, &roi->gains, &roi->limits, roi->by_luma};
    return template_score(&pose->template, target, placement);
}

static struct picture run_picture(struct pixel_run *run)
{
    return (struct picture){RUN_PX, 1, RUN_PX, {run->colour[0], run->colour[1], run->colour[2]}};
}

bool pose_is_all_there(const struct pose *pose, struct sighted sighted, struct noise noise)
{
    const struct patch *patch = &sighted.roi->patch;
    struct point body = sighted.placement.origin;
    for (int i = 0; i < pose->template.run_count; i++) {
        struct pixel_run run = pose->template.runs[sighted.placement.mirrored][i];
        struct picture row = run_picture(&run);
        for (int lane = 0; lane < RUN_PX; lane++) {
            struct point at = {body.x + run.start.x + lane, body.y + run.start.y};
            if (run.mask[lane] &&
                !(box_holds(patch->valid, at.x, at.y) &&
                  noise_explains(noise, &row, (struct point){lane, 0}, &patch->picture, at)))
                return false;
        }
    }
    return true;
}

struct sprite_image pose_image(const struct pose *pose)
{
    struct box bounds = pose->template.bounds;
    struct sprite_image image = {bounds.width, bounds.height,
                                 g_malloc0((size_t)4 * bounds.width * bounds.height)};
    for (int i = 0; i < pose->template.run_count; i++) {
        struct pixel_run run = pose->template.runs[0][i];
        struct picture row = run_picture(&run);
        ptrdiff_t start = (run.start.y - bounds.y) * bounds.width + run.start.x - bounds.x;
        for (int lane = 0; lane < RUN_PX; lane++) {
            if (!run.mask[lane])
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
