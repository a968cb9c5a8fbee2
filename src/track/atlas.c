#include "track/atlas.h"

#include "base/quantile.h"
#include "track/selection.h"

#include <limits.h>
#include <math.h>

enum {
    MOST_KNOWN = MOST_PROPOSALS / 2, // poses of earlier batches that compete in a new one
    MOST_ENTRIES = 4096,
    ROUNDS = 2,
    FEWEST_PIXELS = 6,
};

// A pose that scores this share of its mass is all there. Noise takes some more away.
static const float WHOLE_SHARE = 0.8F;
static const float WHOLE_SHARE_A_LEVEL = 0.025F;
static const float PART_SHARE = 0.92F;
static const float TALLEST_RATIO = 1.5F; // to the follower's box

void atlas_free(struct atlas *atlas)
{
    for (int i = 0; i < atlas->count; i++)
        pose_free(&atlas->entries[i].pose);
    g_free(atlas->entries);
    *atlas = (struct atlas){0};
}

static void enter_known(struct selection *selection, struct atlas *atlas)
{
    for (int batch = atlas->batches - 1; batch >= 0; batch--) {
        for (int i = 0; i < atlas->count && selection->count < MOST_KNOWN; i++) {
            const struct atlas_entry *entry = &atlas->entries[i];
            if (entry->last_used == batch)
                selection_enter(selection,
                                (struct proposal){entry->pose, i, entry->sightings, -1, 0, NULL});
        }
    }
}

static struct box from_body(struct box box, struct placement placement)
{
    return mirrored_box(box_moved(box, -placement.origin.x, -placement.origin.y),
                        placement.mirrored);
}

// Crops a new pose from an ROI that the others explain poorly.
static void propose_from(struct selection *selection, int index)
{
    const struct roi *roi = &selection->batch->rois[index];
    struct noise noise = selection->batch->noise;
    struct pose_match best_match = selection_best_match(selection, index);
    float area = (float)roi->mass / (float)noise.cap;
    int worthwhile = (int)((float)noise.cap * (0.75F + 0.01F * area) + 1.5F * noise.level * area);
    if (best_match.score > roi->mass - worthwhile)
        return;

    struct box box = roi->box;
    struct sighted sighted = {roi, best_match.placement};
    if (best_match.score == INT_MIN)
        sighted.placement =
            (struct placement){{box.x + box.width / 2, box.y + box.height / 2}, false};
    struct pose pose = pose_from_sightings(&sighted, 1, from_body(box, sighted.placement),
                                           2 + box_size(box) / 2, noise);
    if (pose.area < FEWEST_PIXELS || pose.mass - worthwhile < best_match.score) {
        pose_free(&pose);
        return;
    }
    // A pose extracted from a cluttered view may hold some of the clutter, so it must prove itself
    // more.
    float penalty = (float)worthwhile + 4 * noise.level * area +
                    8 * roi->clutter * (float)selection->usual_mass +
                    2 * (float)MAX(pose.mass - selection->usual_mass, 0);
    selection_enter(selection, (struct proposal){pose, NO_POSE, 0, index, penalty, NULL});
}

// 0 for a clear view of a player of the usual size.
static float oddness_of(const struct selection *selection, int index)
{
    const struct roi *roi = &selection->batch->rois[index];
    return roi->clutter + fabsf((float)roi->mass / (float)selection->usual_mass - 1) / 4;
}

static int usual_mass(const struct batch *batch)
{
    g_autofree double *masses = g_new(double, batch->count);
    int count = 0;
    for (int i = 0; i < batch->count; i++)
        if (!batch->rois[i].hidden && !batch->rois[i].repeat)
            masses[count++] = batch->rois[i].mass;
    return count ? (int)fmax(median(masses, count), 1) : 1;
}

static int by_oddness(const void *a, const void *b, void *selection)
{
    float first = oddness_of(selection, *(const int *)a);
    float second = oddness_of(selection, *(const int *)b);
    return (first > second) - (first < second);
}

// The clearest ROIs go first, so that cluttered ones find their pose already there.
static void propose_poses(struct selection *selection)
{
    const struct batch *batch = selection->batch;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < batch->count; i++)
        if (!batch->rois[i].hidden && !batch->rois[i].repeat)
            g_array_append_val(order, i);
    g_array_sort_with_data(order, by_oddness, selection);
    for (guint i = 0; i < order->len; i++) {
        if (selection->count == MOST_PROPOSALS)
            selection_prune(selection, MOST_PROPOSALS * 3 / 4);
        propose_from(selection, g_array_index(order, int, i));
    }
}

static bool is_whole_in(const struct selection *selection, const struct proposal *proposal,
                        int index)
{
    float share = WHOLE_SHARE - WHOLE_SHARE_A_LEVEL * selection->batch->noise.level;
    return (float)proposal->matches[index].score >= share * (float)proposal->pose.mass;
}

// Extracts a pose again from ROIs that it won, spread over the batch. That drops what was only
// behind it, adds what was only camouflaged, and averages out noise.
static void sharpen(struct selection *selection, int proposal_index, const int *winners)
{
    const struct batch *batch = selection->batch;
    struct proposal *proposal = &selection->proposals[proposal_index];
    g_autofree int *won = g_new(int, batch->count);
    int won_count = 0;
    // A view in which part of the pose is covered would wear that part away.
    for (int i = 0; i < batch->count; i++) {
        const struct roi *roi = &batch->rois[i];
        if (winners[i] == proposal_index && is_whole_in(selection, proposal, i) && !roi->hidden &&
            !(roi->repeat && won_count > 0))
            won[won_count++] = i;
    }
    int count = MIN(won_count, MOST_SIGHTINGS);
    if (count == 0 || (proposal->entry != NO_POSE && count < 2 * proposal->sightings))
        return;
    struct sighted sightings[MOST_SIGHTINGS];
    for (int i = 0; i < count; i++) {
        int index = won[i * won_count / count];
        sightings[i] = (struct sighted){&batch->rois[index], proposal->matches[index].placement};
    }
    struct box bounds = proposal->pose.template.bounds;
    struct pose pose =
        pose_from_sightings(sightings, count, bounds, 2 + box_size(bounds) / 6, batch->noise);
    if (pose.area < FEWEST_PIXELS) {
        pose_free(&pose);
        return;
    }
    pose_free(&proposal->pose);
    proposal->pose = pose;
    proposal->sightings = count;
}

static bool shows_in_source_of(const struct selection *selection, int shown, int other)
{
    const struct proposal *own = &selection->proposals[shown];
    int source = selection->proposals[other].source;
    if (source < 0)
        return false;
    struct sighted sighted = {&selection->batch->rois[source], own->matches[source].placement};
    return pose_is_all_there(&own->pose, sighted, selection->batch->noise);
}

// Two extracts of one drawing each lack what was camouflaged in their own view, so neither can beat
// the other. Returns the first such twin of a proposal, or the proposal itself.
static int first_twin(const struct selection *selection, int proposal)
{
    int twin = selection->batch->noise.level == 0 ? 0 : proposal;
    while (twin < proposal && !(shows_in_source_of(selection, proposal, twin) &&
                                shows_in_source_of(selection, twin, proposal)))
        twin++;
    return twin;
}

// A small pose that is all there wherever a full-sized one is: the player wading in tall grass.
static bool is_part_of_another(const struct selection *selection, const struct proposal *part)
{
    for (int i = 0; i < selection->count; i++) {
        const struct proposal *whole = &selection->proposals[i];
        if (whole->source >= 0 && (float)part->pose.area < PART_SHARE * (float)whole->pose.area &&
            ABS(whole->pose.mass - selection->usual_mass) <
                ABS(part->pose.mass - selection->usual_mass) &&
            (float)part->matches[whole->source].score > PART_SHARE * (float)part->pose.mass)
            return true;
    }
    return false;
}

static bool is_too_tall(const struct proposal *proposal, const struct roi *roi)
{
    return (float)proposal->pose.template.bounds.height > TALLEST_RATIO * (float)roi->box.height;
}

// A tall pose in whose view one of the player's own height is all there: the player and a lift.
static bool is_another_and_more(const struct selection *selection, const struct proposal *tall)
{
    const struct roi *roi = &selection->batch->rois[tall->source];
    for (int i = 0; i < selection->count && is_too_tall(tall, roi); i++) {
        const struct proposal *other = &selection->proposals[i];
        if (!is_too_tall(other, roi) && is_whole_in(selection, other, tall->source))
            return true;
    }
    return false;
}

static void drop_miscuts(struct selection *selection)
{
    for (int i = selection->count - 1; i >= 0; i--)
        if (selection->proposals[i].entry == NO_POSE &&
            (is_part_of_another(selection, &selection->proposals[i]) ||
             is_another_and_more(selection, &selection->proposals[i])))
            selection_drop(selection, i);
}

static void refine(struct selection *selection)
{
    int count = selection->batch->count;
    g_autofree int *winners = g_new(int, count);
    int twins[MOST_PROPOSALS];
    for (int proposal = 0; proposal < selection->count; proposal++)
        twins[proposal] = first_twin(selection, proposal);
    for (int i = 0; i < count; i++) {
        int best = selection_rank(selection, i).best;
        winners[i] = best == NO_POSE ? NO_POSE : twins[best];
    }
    for (int proposal = 0; proposal < selection->count; proposal++)
        sharpen(selection, proposal, winners);
    for (int proposal = 0; proposal < selection->count; proposal++)
        selection_match_all(selection, &selection->proposals[proposal]);
}

static void hand_over(struct selection *selection, struct atlas *atlas,
                      struct pose_reading *readings)
{
    atlas->entries = g_renew(struct atlas_entry, atlas->entries, atlas->count + selection->count);
    for (int i = 0; i < selection->count; i++) {
        struct proposal *proposal = &selection->proposals[i];
        if (proposal->entry == NO_POSE) {
            proposal->entry = atlas->count++;
            atlas->entries[proposal->entry].last_used = atlas->batches;
        }
        atlas->entries[proposal->entry].pose = proposal->pose;
        atlas->entries[proposal->entry].sightings = proposal->sightings;
    }
    for (int i = 0; i < selection->batch->count; i++) {
        int best = selection_rank(selection, i).best;
        readings[i] = (struct pose_reading){.pose = NO_POSE};
        if (best != NO_POSE) {
            const struct proposal *proposal = &selection->proposals[best];
            readings[i] = (struct pose_reading){proposal->entry, proposal->matches[i]};
            atlas->entries[proposal->entry].last_used = atlas->batches;
        }
    }
    atlas->batches++;
}

void atlas_read(struct atlas *atlas, const struct batch *batch, struct pose_reading *readings)
{
    struct selection selection = {.batch = batch, .usual_mass = usual_mass(batch)};
    selection.best_matches = g_malloc0_n(batch->count, sizeof *selection.best_matches);
    for (int i = 0; i < batch->count; i++)
        selection.best_matches[i][false].score = selection.best_matches[i][true].score = INT_MIN;

    enter_known(&selection, atlas);
    if (atlas->count < MOST_ENTRIES)
        propose_poses(&selection);
    for (int round = 0; round < ROUNDS; round++) {
        selection_prune(&selection, MOST_PROPOSALS);
        drop_miscuts(&selection);
        refine(&selection);
    }
    selection_prune(&selection, MOST_PROPOSALS);
    hand_over(&selection, atlas, readings);

    for (int i = 0; i < selection.count; i++)
        g_free(selection.proposals[i].matches);
    g_free(selection.best_matches);
}
