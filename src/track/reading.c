#include "track/reading.h"

#include "base/parallel.h"

static const float SEEN_MATCH = 0.2F;           // a poorer match is not a sighting
static const float SEEN_MATCH_A_LEVEL = 0.008F; // noise takes some of any match away
static const float UNLED_MATCH = 0.35F;         // nor this, where the follower saw nothing
static const double SAME_AREA = 1.2;            // as a ratio
static const float EXACT_MATCH = 0.97F;

struct reader {
    const struct batch *batch;
    const struct atlas *atlas;
    struct pose_reading *readings;
    struct silhouette *silhouettes;
    struct silhouette_cutter *cutter; // NULL if exact poses explain the batch
    bool deforms;
};

float reading_match(const struct atlas *atlas, struct pose_reading reading)
{
    return MIN((float)reading.match.score / (float)atlas->entries[reading.pose].pose.mass, 1);
}

struct box reading_box(const struct atlas *atlas, const struct roi *roi,
                       struct pose_reading reading)
{
    return box_moved(
        template_box(&atlas->entries[reading.pose].pose.template, reading.match.placement),
        roi->patch.screen.x, roi->patch.screen.y);
}

static bool matches(const struct reader *reader, int index, float least)
{
    struct pose_reading reading = reader->readings[index];
    return reading.pose != NO_POSE && reading_match(reader->atlas, reading) >= least;
}

static bool is_exact(const struct reader *reader, int index)
{
    return reader->batch->noise.level == 0 && matches(reader, index, EXACT_MATCH);
}

// A shape that comes only once earns no pose. If it has the player's colours and area, the usual
// pose stands in for it.
static void read_without_pose(const struct reader *reader, int index)
{
    const struct roi *roi = &reader->batch->rois[index];
    struct silhouette silhouette = silhouette_cut(reader->cutter, index, roi->box);
    if (silhouette.foreign || SAME_AREA * silhouette.area < reader->cutter->usual_area ||
        silhouette.area > SAME_AREA * reader->cutter->usual_area)
        return;
    int usual = reader->readings[reader->cutter->usual].pose;
    struct box box = patch_from_screen(&roi->patch, silhouette.bounds);
    reader->silhouettes[index] = silhouette;
    reader->readings[index] = (struct pose_reading){
        usual, {match_centred(&reader->atlas->entries[usual].pose, box, false), 0}};
}

static void read_silhouette(void *context, int index)
{
    const struct reader *reader = context;
    const struct roi *roi = &reader->batch->rois[index];
    struct pose_reading reading = reader->readings[index];
    if (reading.pose == NO_POSE) {
        if (reader->cutter && !roi->hidden)
            read_without_pose(reader, index);
        return;
    }
    struct box box = reading_box(reader->atlas, roi, reading);
    if (reader->cutter && !is_exact(reader, index) &&
        (reader->deforms || silhouette_may_hang_lower(reader->cutter, index))) {
        reader->silhouettes[index] =
            silhouette_cut(reader->cutter, index, patch_from_screen(&roi->patch, box));
        return;
    }
    const struct pose *pose = &reader->atlas->entries[reading.pose].pose;
    struct placement placement = reading.match.placement;
    int foot_x = placement.origin.x + (placement.mirrored ? -pose->foot.x : pose->foot.x);
    reader->silhouettes[index] =
        (struct silhouette){pose->area, box, roi->patch.screen.x + foot_x, false};
}

void read_batch(const struct batch *batch, struct atlas *atlas, struct deformation *deformation,
                struct pose_reading *readings, struct silhouette *silhouettes)
{
    atlas_read(atlas, batch, readings);
    struct reader reader = {batch, atlas, readings, silhouettes, NULL, false};
    float least = SEEN_MATCH - SEEN_MATCH_A_LEVEL * batch->noise.level;
    int exact = 0;
    int flying = 0;
    int exact_flying = 0;
    for (int i = 0; i < batch->count; i++) {
        if (!matches(&reader, i, batch->rois[i].hidden ? UNLED_MATCH : least))
            readings[i].pose = NO_POSE;
        exact += is_exact(&reader, i);
        flying += batch->rois[i].in_flight;
        exact_flying += batch->rois[i].in_flight && is_exact(&reader, i);
    }
    deformation_add_poses(deformation, batch, atlas, readings);
    if (4 * exact < 3 * batch->count || deformation_is_plain(deformation))
        reader.cutter = silhouette_cutter_new(batch, atlas, readings);
    // Where drawings fly pixel for pixel, a silhouette that overflows one has company.
    if (reader.cutter && 3 * exact_flying <= flying)
        deformation_add_silhouettes(deformation, reader.cutter);
    reader.deforms = deformation_is_plain(deformation);
    parallel_for(batch->count, read_silhouette, &reader);
    g_free(reader.cutter);
}
