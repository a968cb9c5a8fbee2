#include "track/builder.h"

#include "base/quantile.h"
#include "camera/flips.h"
#include "track/contacts.h"
#include "track/gaps.h"
#include "track/pin.h"
#include "track/reading.h"
#include "track/shape.h"
#include "track/span.h"

#include <math.h>
#include <string.h>

static const double LEAST_SHOWN_SHARE = 0.6;
// Smooth motion leaves fractions of a pixel that average 0.25; noise on whole pixels leaves less.
static const double SMOOTH_FRACTION_PX = 0.16;

struct track_builder track_builder_new(int first_frame)
{
    return (struct track_builder){
        .observations = g_array_new(FALSE, TRUE, sizeof(struct observation)),
        .contacts = contacts_new(),
        .silhouettes = g_array_new(FALSE, TRUE, sizeof(struct silhouette)),
        .first_frame = first_frame,
        .batch = batch_new()};
}

void track_builder_free(struct track_builder *builder)
{
    g_array_unref(builder->observations);
    g_array_unref(builder->contacts);
    g_array_unref(builder->silhouettes);
    batch_free(&builder->batch);
    atlas_free(&builder->atlas);
}

struct observation *track_builder_at(struct track_builder *builder, int frame)
{
    guint index = frame - builder->first_frame;
    if (index >= builder->observations->len) {
        g_array_set_size(builder->observations, index + 1);
        g_array_set_size(builder->silhouettes, index + 1);
    }
    return &g_array_index(builder->observations, struct observation, index);
}

// An exact template locks on while half of it shows. Under noise it slips by part of a pixel.
static float sigma_of(float match, float noise_level)
{
    if (noise_level == 0)
        return match >= 0.5F ? 0 : 1 - match;
    return 0.1F + 0.015F * noise_level + (1 - match) * (1 - match);
}

// Until the builder closes, an observation's foot holds the body's whole pixel: a pose may still
// improve.
static void enter_reading(struct track_builder *builder, const struct roi *roi,
                          struct pose_reading reading, struct silhouette silhouette)
{
    float level = builder->batch.noise.level;
    struct observation *observation = track_builder_at(builder, roi->frame);
    observation->sighting = SIGHTING_LOST;
    observation->pose = NO_POSE;
    if (reading.pose == NO_POSE)
        return;
    const struct pose *pose = &builder->atlas.entries[reading.pose].pose;
    observation->sighting = SIGHTING_SEEN;
    observation->match = reading_match(&builder->atlas, reading);
    observation->sigma_px = sigma_of(observation->match, level);
    observation->pose = reading.pose;
    observation->mirrored = reading.match.placement.mirrored;
    observation->foot_x = observation->body_x =
        roi->patch.screen.x + reading.match.placement.origin.x;
    observation->foot_y = observation->body_y =
        roi->patch.screen.y + reading.match.placement.origin.y;
    g_array_index(builder->silhouettes, struct silhouette, roi->frame - builder->first_frame) =
        silhouette;
    // A pose that fits badly may end far from the feet.
    struct box box = deformation_is_plain(&builder->deformation) && silhouette.area > 0
                         ? silhouette.bounds
                         : reading_box(&builder->atlas, roi, reading);
    contacts_sample(builder->contacts, roi->frame - builder->first_frame, &roi->patch, box,
                    builder->batch.noise.ramp);
    if (level > 0 && reading.match.score > 0) {
        observation->body_x += match_fraction_px(pose, roi, reading.match, (struct point){1, 0});
        observation->body_y += match_fraction_px(pose, roi, reading.match, (struct point){0, 1});
    }
}

void track_builder_enter(struct track_builder *builder)
{
    struct batch *batch = &builder->batch;
    if (batch->count == 0)
        return;
    g_autofree struct pose_reading *readings = g_new(struct pose_reading, batch->count);
    batch_weigh(batch);
    g_autofree struct silhouette *silhouettes = g_new0(struct silhouette, batch->count);
    read_batch(batch, &builder->atlas, &builder->deformation, readings, silhouettes);
    bool noisy = batch->noise.level > 0;
    *(noisy ? &builder->noisy_count : &builder->exact_count) += batch->count;
    for (int i = 0; i < batch->count; i++)
        enter_reading(builder, &batch->rois[i], readings[i], silhouettes[i]);
    batch_empty(batch);
}

static bool moves_smoothly(const struct track *track)
{
    double sum_px = 0;
    int count = 0;
    for (int i = 1; i < track->count; i++) {
        const struct observation *observation = &track->observations[i];
        if (observation->sighting == SIGHTING_SEEN &&
            observation->foot_y != observation[-1].foot_y) {
            sum_px += fabs(observation->body_y - observation->foot_y);
            count++;
        }
    }
    return sum_px > SMOOTH_FRACTION_PX * count;
}

// The foot of each pose, from its body point. Free with g_free.
static struct point *find_feet(const struct track *track, const struct atlas *atlas,
                               const struct track_request *request)
{
    struct point *feet = g_new0(struct point, atlas->count);
    for (int i = 0; i < atlas->count; i++)
        feet[i] = atlas->entries[i].pose.foot;
    if (!request->foot_pinned)
        return feet;
    const struct observation *shown =
        &track->observations[request->pin.frame - request->first_frame];
    struct point pin = {(shown->mirrored ? -1 : 1) * (request->pin.foot.x - (int)shown->foot_x),
                        request->pin.foot.y - (int)shown->foot_y};
    for (int i = 0; i < atlas->count && shown->sighting == SIGHTING_SEEN; i++)
        feet[i] = pin_carry(&atlas->entries[shown->pose].pose, pin, &atlas->entries[i].pose);
    return feet;
}

static void place_feet(struct track *track, const struct atlas *atlas,
                       const struct track_request *request)
{
    bool smooth = track->deforms || moves_smoothly(track);
    g_autofree struct point *feet = find_feet(track, atlas, request);
    for (int i = 0; i < track->count; i++) {
        struct observation *observation = &track->observations[i];
        if (observation->sighting != SIGHTING_SEEN)
            continue;
        const struct pose *pose = &atlas->entries[observation->pose].pose;
        struct point body = {(int)observation->foot_x, (int)observation->foot_y};
        struct point foot = feet[observation->pose];
        observation->box =
            box_moved(mirrored_box(pose->template.bounds, observation->mirrored), body.x, body.y);
        observation->foot_x = body.x + (observation->mirrored ? -foot.x : foot.x);
        observation->foot_y = body.y + foot.y;
        if (!smooth) {
            observation->body_x = body.x;
            observation->body_y = body.y;
        }
    }
}

// Of a player that shares its colours with the scenery, only a part may stand out.
static void warn_of_part(const struct track *track, const struct silhouette *silhouettes,
                         const struct track_request *request, int boxed_height_px,
                         struct notes *notes)
{
    struct span span = span_around(track, request->seed_frame - request->first_frame, INFINITY, 1);
    double heights_px[2 * MOST_NEIGHBOURS + 1];
    int count = 0;
    for (int i = span.first; i <= span.last; i++)
        if (silhouettes[i].area > 0)
            heights_px[count++] = silhouettes[i].bounds.height;
    double height_px = count ? quantile(heights_px, count, 0.75) : INFINITY;
    if (height_px < LEAST_SHOWN_SHARE * boxed_height_px)
        notes_warn(notes, "foot-unsure",
                   "Only %.0f px of the %d that were boxed in frame %d stand out from the scenery, "
                   "so the foot may be another part of the player, and the figures off. Check the "
                   "pictures, and pin the foot with --foot or record against another backdrop.",
                   height_px, boxed_height_px, request->seed_frame);
}

// Takes the observations over.
static struct track build_track(const struct track_builder *builder,
                                const struct track_request *request,
                                struct observation *observations, int count)
{
    struct track track = {
        .observations = observations,
        .count = count,
        .pose_count = builder->atlas.count,
        .poses = g_new(struct sprite_image, builder->atlas.count),
        .deforms = deformation_is_plain(&builder->deformation),
    };
    track.noisy = track.deforms || builder->noisy_count > builder->exact_count;
    for (int i = 0; i < track.pose_count; i++)
        track.poses[i] = pose_image(&builder->atlas.entries[i].pose);
    place_feet(&track, &builder->atlas, request);
    contacts_judge(builder->contacts, &track);
    const struct silhouette *silhouettes =
        &g_array_index(builder->silhouettes, struct silhouette, 0);
    if (track.deforms)
        shape_settle(&track, silhouettes, request->foot_pinned);
    return track;
}

struct track track_builder_preview(const struct track_builder *builder,
                                   const struct track_request *request, int last_frame)
{
    int count = last_frame + 1 - builder->first_frame;
    struct track track = build_track(
        builder, request,
        g_memdup2(builder->observations->data, count * sizeof(struct observation)), count);
    int unseen = request->seed_frame - builder->first_frame;
    track.count -= unseen;
    memmove(track.observations, &track.observations[unseen],
            track.count * sizeof(struct observation));
    flips_mark(&track);
    gaps_bridge(&track);
    return track;
}

struct track track_builder_close(struct track_builder *builder, const struct track_request *request,
                                 struct box seed_box, struct notes *notes)
{
    track_builder_enter(builder);
    int count = (int)builder->observations->len;
    struct track track =
        build_track(builder, request, g_array_steal(builder->observations, NULL), count);
    if (track.deforms && !request->foot_pinned)
        warn_of_part(&track, &g_array_index(builder->silhouettes, struct silhouette, 0), request,
                     seed_box.height, notes);
    flips_mark(&track);
    gaps_bridge(&track);
    return track;
}
