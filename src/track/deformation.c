#include "track/deformation.h"

enum {
    MOST_FIXED_HEIGHTS = 3, // rise, top and fall
    MOST_FIXED_POSES = 14,  // noise and fractions of a pixel make several of one drawing
    LEAST_RANGE_PX = 3,
    FEWEST_SILHOUETTES = 8,
    FEWEST_SIGHTINGS = 3,
};

static const float LEAST_STRETCH = 1.12F;
static const double MISFIT_SHARE = 0.3;
static const float MISFIT = 0.35F;

static int count_distinct(const int *values, int count)
{
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (values[first] != values[i])
            first++;
        distinct += first == i;
    }
    return distinct;
}

static bool varies(const struct deformation *deformation)
{
    int lowest_px = G_MAXINT;
    int tallest_px = 0;
    for (int i = 0; i < deformation->count; i++) {
        lowest_px = MIN(lowest_px, deformation->heights_px[i]);
        tallest_px = MAX(tallest_px, deformation->heights_px[i]);
    }
    bool stretches =
        count_distinct(deformation->heights_px, deformation->count) > MOST_FIXED_HEIGHTS &&
        tallest_px - lowest_px >= LEAST_RANGE_PX &&
        (float)tallest_px >= LEAST_STRETCH * (float)lowest_px;
    return stretches || count_distinct(deformation->poses, deformation->count) > MOST_FIXED_POSES;
}

// Under noise, two or three poses stand for all the steps of a brief stretch. They give it away by
// keeping their area: one is taller and narrower than the usual pose, and one lower and wider.
static bool stretches_and_squashes(const struct batch *batch, const struct atlas *atlas,
                                   const struct pose_reading *readings)
{
    g_autofree int *sightings = g_new0(int, atlas->count + 1);
    int commonest = 0;
    for (int i = 0; i < batch->count; i++) {
        int pose = readings[i].pose;
        if (pose != NO_POSE && ++sightings[pose] > sightings[commonest])
            commonest = pose;
    }
    int tallest_px = 0;
    int lowest_px = G_MAXINT;
    for (int pose = 0; pose < atlas->count; pose++) {
        if (sightings[pose] < FEWEST_SIGHTINGS)
            continue;
        struct box own = atlas->entries[pose].pose.template.bounds;
        struct box usual = atlas->entries[commonest].pose.template.bounds;
        if (own.height > usual.height && own.width < usual.width)
            tallest_px = MAX(tallest_px, own.height);
        if (own.height < usual.height && own.width > usual.width)
            lowest_px = MIN(lowest_px, own.height);
    }
    return (float)tallest_px >= LEAST_STRETCH * LEAST_STRETCH * (float)lowest_px;
}

void deformation_add_poses(struct deformation *deformation, const struct batch *batch,
                           const struct atlas *atlas, const struct pose_reading *readings)
{
    bool elastic = batch->noise.level > 0 && stretches_and_squashes(batch, atlas, readings);
    for (int i = 0; i < batch->count; i++) {
        int pose = readings[i].pose;
        if (pose == NO_POSE || !batch->rois[i].in_flight || batch->rois[i].repeat)
            continue;
        deformation->poses[deformation->count] = pose;
        deformation->heights_px[deformation->count] =
            atlas->entries[pose].pose.template.bounds.height;
        if (++deformation->count < FLIGHT_SAMPLE)
            continue;
        deformation->flights++;
        deformation->varied_flights += elastic || varies(deformation);
        deformation->count = 0;
    }
}

void deformation_add_silhouettes(struct deformation *deformation,
                                 const struct silhouette_cutter *cutter)
{
    for (int i = 0; i < cutter->sample_count; i += 2) {
        deformation->silhouettes++;
        deformation->misfits += silhouette_misfit(cutter, cutter->samples[i]) > MISFIT;
    }
}

bool deformation_is_plain(const struct deformation *deformation)
{
    // A short or sparse clip shows no drawing often enough to make a good pose of it.
    double least_share = deformation->flights > 0 ? MISFIT_SHARE : MISFIT_SHARE / 2;
    return 2 * deformation->varied_flights >= MAX(deformation->flights, 1) ||
           (deformation->silhouettes >= FEWEST_SILHOUETTES &&
            deformation->misfits >= least_share * deformation->silhouettes);
}
