#include "track/silhouette.h"

#include "base/quantile.h"
#include "image/components.h"

#include <string.h>

enum { FULL = UINT8_MAX, FEWEST_PIXELS = 3, RIM_PX = 2, PLAINEST_ONE_IN = 12 };

static const float ROUGH_BELIEF = 0.75F;
static const float FINE_BELIEF = 0.4F;
static const float AROUND_ODDS = 2;
static const float NEAR_DOUBTS = 30; // a blurred tally is so much larger
static const float SAME_MIX = 0.55F;
static const float OWN_ODDS = 12;
static const float RARE_SHARE = 1e-4F;

struct cutout {
    const struct roi *roi;
    struct box area; // of the ROI, that the mask covers
    struct map mask;
    int pixels;
};

static int bin_at(const struct cutout *cutout, int x, int y)
{
    const struct picture *picture = &cutout->roi->patch.picture;
    return histogram_bin(picture, (cutout->area.y + y) * picture->stride + cutout->area.x + x);
}

static float belief_at(const struct silhouette_cutter *cutter, const struct cutout *cutout, int x,
                       int y)
{
    int gain = map_row(&cutout->roi->gains, cutout->area.y + y)[cutout->area.x + x];
    int least = least_gain(cutter->batch->noise);
    return (float)(CLAMP(gain, least, cutter->full_gain) - least) /
           (float)(cutter->full_gain - least);
}

static void drop_specks(struct map *mask)
{
    g_autofree struct point *pixels = g_new(struct point, (size_t)mask->width * mask->height);
    int kept = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            if (!map_row(mask, y)[x])
                continue;
            int area = component_take(mask, (struct point){x, y}, 1, pixels + kept).area;
            kept += area >= FEWEST_PIXELS ? area : 0;
        }
    }
    for (int i = 0; i < kept; i++)
        map_row(mask, pixels[i].y)[pixels[i].x] = FULL;
}

static const struct pose *pose_of(const struct silhouette_cutter *cutter, int index)
{
    return &cutter->atlas->entries[cutter->readings[index].pose].pose;
}

static float share_at(const struct silhouette_cutter *cutter, const struct cutout *cutout, int x,
                      int y)
{
    int bin = bin_at(cutout, x, y);
    float belief = cutter->own[bin] ? 1 : belief_at(cutter, cutout, x, y);
    return belief * (float)cutter->shares[bin] / FULL;
}

static struct box posed_box(const struct silhouette_cutter *cutter, int index)
{
    return template_box(&pose_of(cutter, index)->template, cutter->readings[index].match.placement);
}

bool silhouette_may_hang_lower(const struct silhouette_cutter *cutter, int index)
{
    const struct roi *roi = &cutter->batch->rois[index];
    struct box posed = posed_box(cutter, index);
    struct box row = {posed.x, posed.y + posed.height + 1, posed.width, 1};
    struct cutout cutout = {roi, box_overlap(row, roi->patch.valid), {0}, 0};
    for (int x = 0; x < box_area(cutout.area); x++)
        if (share_at(cutter, &cutout, x, 0) > FINE_BELIEF)
            return true;
    return false;
}

static struct cutout cut_out(const struct silhouette_cutter *cutter, int index, struct box posed,
                             float least_belief)
{
    const struct roi *roi = &cutter->batch->rois[index];
    int margin_px = 2 + roi->join_px + box_size(posed) / 4;
    struct box area = box_overlap(box_grown(posed, margin_px, margin_px), roi->patch.valid);
    struct cutout cutout = {roi, area, map_new(area.width, area.height), 0};
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            map_row(&cutout.mask, y)[x] = share_at(cutter, &cutout, x, y) > least_belief;
    drop_specks(&cutout.mask);
    cutout.pixels = component_keep(&cutout.mask, box_moved(box_core(posed), -area.x, -area.y),
                                   MAX(roi->join_px, box_size(posed) / 16));
    if (cutter->batch->noise.level > 0)
        cutout.pixels = component_trim_whiskers(&cutout.mask, cutout.pixels);
    return cutout;
}

struct tally {
    float inside[HISTOGRAM_BINS], outside[HISTOGRAM_BINS];
    float around[HISTOGRAM_BINS]; // the part of `outside` that passed for the player
    double mixes[COARSE_BINS][MOST_SILHOUETTE_SAMPLES]; // each sample's share of each colour
    int count;
};

static void tally_cutout(struct tally *tally, const struct silhouette_cutter *cutter,
                         const struct cutout *cutout)
{
    struct map near = map_dilated(&cutout->mask, RIM_PX);
    for (int y = 0; y < near.height; y++) {
        for (int x = 0; x < near.width; x++) {
            int bin = bin_at(cutout, x, y);
            if (map_row(&cutout->mask, y)[x]) {
                tally->inside[bin]++;
                tally->mixes[histogram_coarse_bin(bin)][tally->count] += 1.0 / cutout->pixels;
            } else if (!map_row(&near, y)[x]) {
                tally->outside[bin]++;
                tally->around[bin] += belief_at(cutter, cutout, x, y);
            }
        }
    }
    tally->count++;
    map_free(&near);
}

// The player's colours are in most silhouettes. Those of dust or of an overlay come and go.
static float steadiness(double *mixes, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += mixes[i];
    return sum > 0 ? (float)fmin(2 * median(mixes, count) * count / sum, 1) : 0;
}

static void settle(struct tally *tally, struct silhouette_cutter *cutter)
{
    float steady[COARSE_BINS];
    for (int bin = 0; bin < COARSE_BINS; bin++) {
        steady[bin] = steadiness(tally->mixes[bin], tally->count);
        cutter->mix[bin] = (float)median(tally->mixes[bin], tally->count);
    }
    // A colour that the samples seldom met goes by its neighbours.
    float near_inside[HISTOGRAM_BINS];
    float near_around[HISTOGRAM_BINS];
    histogram_blur(tally->inside, near_inside);
    histogram_blur(tally->around, near_around);
    float doubt = 1 + RARE_SHARE * histogram_sum(tally->inside);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        float near = near_inside[bin] /
                     (near_inside[bin] + AROUND_ODDS * near_around[bin] + NEAR_DOUBTS * doubt);
        float share = (tally->inside[bin] + near * doubt) /
                      (tally->inside[bin] + AROUND_ODDS * tally->around[bin] + doubt);
        cutter->own[bin] = tally->inside[bin] > OWN_ODDS * (tally->outside[bin] + doubt);
        cutter->shares[bin] = (uint8_t)(FULL * share * steady[histogram_coarse_bin(bin)]);
    }
}

float silhouette_misfit(const struct silhouette_cutter *cutter, int index)
{
    struct cutout cutout = cut_out(cutter, index, posed_box(cutter, index), FINE_BELIEF);
    struct placement placement = cutter->readings[index].match.placement;
    placement.origin.x -= cutout.area.x;
    placement.origin.y -= cutout.area.y;
    struct map posed = map_new(cutout.mask.width, cutout.mask.height);
    template_stamp(&pose_of(cutter, index)->template, placement, &posed);
    struct map near = map_dilated(&posed, 1);
    int outside = 0;
    for (int y = 0; y < near.height; y++)
        for (int x = 0; x < near.width; x++)
            outside += map_row(&cutout.mask, y)[x] && !map_row(&near, y)[x];
    map_free(&posed);
    map_free(&near);
    map_free(&cutout.mask);
    return (float)outside / sqrtf((float)MAX(cutout.pixels, 1));
}

// Of the lowest few rows, the pixel most nearly under the middle: a tail may hang as low as a foot.
static int foot_x_of(const struct map *mask, struct box bounds)
{
    long sum_x = 0;
    int count = 0;
    for (int y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
            sum_x += map_row(mask, y)[x] ? x : 0;
            count += map_row(mask, y)[x] != 0;
        }
    int middle_x = (int)(sum_x / MAX(count, 1));
    int best_x = -mask->width;
    int bottom = bounds.y + bounds.height - 1;
    for (int y = bottom - bounds.height / 10; y <= bottom; y++)
        for (int x = bounds.x; x < bounds.x + bounds.width; x++)
            if (map_row(mask, y)[x] && ABS(x - middle_x) < ABS(best_x - middle_x))
                best_x = x;
    return best_x;
}

static bool is_foreign(const struct silhouette_cutter *cutter, const struct cutout *cutout)
{
    float mix[COARSE_BINS] = {0};
    for (int y = 0; y < cutout->mask.height; y++)
        for (int x = 0; x < cutout->mask.width; x++)
            if (map_row(&cutout->mask, y)[x])
                mix[histogram_coarse_bin(bin_at(cutout, x, y))] += 1 / (float)cutout->pixels;
    float shared = 0;
    float usual = 0;
    for (int bin = 0; bin < COARSE_BINS; bin++) {
        shared += MIN(mix[bin], cutter->mix[bin]);
        usual += cutter->mix[bin];
    }
    return shared < SAME_MIX * usual;
}

struct silhouette silhouette_cut(const struct silhouette_cutter *cutter, int index, struct box box)
{
    struct cutout cutout = cut_out(cutter, index, box, FINE_BELIEF);
    struct point corner =
        point_moved(cutout.roi->patch.screen, (struct point){cutout.area.x, cutout.area.y});
    struct box bounds = map_bounds(&cutout.mask);
    struct silhouette silhouette = {cutout.pixels, box_moved(bounds, corner.x, corner.y),
                                    corner.x + foot_x_of(&cutout.mask, bounds),
                                    is_foreign(cutter, &cutout)};
    map_free(&cutout.mask);
    return silhouette;
}

// Where the scenery is often wrong, even the player's plainest pixels earn less than the most.
static int find_full_gain(const struct silhouette_cutter *cutter)
{
    struct noise noise = cutter->batch->noise;
    int counts[FULL + 1] = {0};
    int left = 0;
    for (int i = 0; i < cutter->sample_count; i++) {
        const struct roi *roi = &cutter->batch->rois[cutter->samples[i]];
        struct box box = box_overlap(posed_box(cutter, cutter->samples[i]), roi->patch.valid);
        left += box_area(box) / PLAINEST_ONE_IN;
        for (int y = box.y; y < box.y + box.height; y++)
            for (int x = box.x; x < box.x + box.width; x++)
                counts[map_row(&roi->gains, y)[x]]++;
    }
    int gain = noise.cap;
    while (2 * gain > noise.cap + least_gain(noise) && (left -= counts[gain]) > 0)
        gain--;
    return gain;
}

static void learn_from_samples(struct silhouette_cutter *cutter)
{
    g_autofree struct tally *tally = g_new0(struct tally, 1);
    double areas[MOST_SILHOUETTE_SAMPLES] = {0};
    double sorted[MOST_SILHOUETTE_SAMPLES];
    for (int i = 0; i < cutter->sample_count; i++) {
        int index = cutter->samples[i];
        struct cutout cutout = cut_out(cutter, index, posed_box(cutter, index), ROUGH_BELIEF);
        tally_cutout(tally, cutter, &cutout);
        areas[i] = sorted[i] = cutout.pixels;
        map_free(&cutout.mask);
    }
    settle(tally, cutter);
    cutter->usual_area = (int)fmax(median(sorted, cutter->sample_count), 1);
    int usual = 0;
    for (int i = 1; i < cutter->sample_count; i++)
        if (fabs(areas[i] - cutter->usual_area) < fabs(areas[usual] - cutter->usual_area))
            usual = i;
    cutter->usual = cutter->samples[usual];
}

struct silhouette_cutter *silhouette_cutter_new(const struct batch *batch,
                                                const struct atlas *atlas,
                                                const struct pose_reading *readings)
{
    g_autofree int *fresh = g_new(int, batch->count);
    int count = 0;
    for (int i = 0; i < batch->count; i++)
        if (readings[i].pose != NO_POSE && !batch->rois[i].hidden && !batch->rois[i].repeat)
            fresh[count++] = i;
    if (count == 0)
        return NULL;
    struct silhouette_cutter *cutter = g_new(struct silhouette_cutter, 1);
    *cutter = (struct silhouette_cutter){
        .batch = batch, atlas, readings, .sample_count = MIN(count, MOST_SILHOUETTE_SAMPLES)};
    memset(cutter->shares, FULL, sizeof cutter->shares);
    for (int i = 0; i < cutter->sample_count; i++)
        cutter->samples[i] = fresh[i * count / cutter->sample_count];
    cutter->full_gain = find_full_gain(cutter);
    learn_from_samples(cutter);
    return cutter;
}
