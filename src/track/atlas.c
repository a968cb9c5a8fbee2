#include "track/atlas.h"

#include "base/quantile.h"
#include "track/contest.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_KNOWN = MOST_DRAFTS / 2, // poses of earlier batches that compete in a new one
    MOST_ENTRIES = 4096,
    ROUNDS = 2,
    FEWEST_PIXELS = 6,
};

// A pose that scores this share of its mass is all there. Noise takes some more away.
static const float WHOLE_SHARE = 0.8F;
static const float WHOLE_SHARE_A_LEVEL = 0.025F;
static const float PART_SHARE = 0.92F;
static const float PART_MATCH = 0.92F;
static const float COMPANY_SHARE = 0.75F; // of a glimpse's mass, at most, for the player

void atlas_free(struct atlas *atlas)
{
    for (int i = 0; i < atlas->count; i++)
        pose_free(&atlas->entries[i].pose);
    g_free(atlas->entries);
    *atlas = (struct atlas){0};
}

static void enter_known(struct contest *contest, struct atlas *atlas)
{
    for (int batch = atlas->batches - 1; batch >= 0; batch--) {
        for (int i = 0; i < atlas->count && contest->count < MOST_KNOWN; i++) {
            const struct atlas_entry *entry = &atlas->entries[i];
            if (entry->last_used == batch)
                contest_enter(contest,
                              (struct draft){entry->pose, i, entry->sightings, -1, 0, NULL});
        }
    }
}

static struct box from_body(struct box box, struct placement placement)
{
    return mirrored_box(box_moved(box, -placement.body.x, -placement.body.y), placement.mirrored);
}

// A known pose is all there, with much more beside it: that is someone else.
static bool has_company(const struct contest *contest, int index)
{
    int mass = contest->batch->glimpses[index].mass;
    for (int i = 0; i < contest->count; i++) {
        const struct draft *draft = &contest->drafts[i];
        float score = (float)draft->matches[index].score;
        if (score > WHOLE_SHARE * (float)MAX(draft->pose.mass, contest->usual_mass) &&
            score < COMPANY_SHARE * (float)mass)
            return true;
    }
    return false;
}

// Cuts a new pose from a glimpse that the others explain poorly.
static void draft_from(struct contest *contest, int index)
{
    const struct glimpse *glimpse = &contest->batch->glimpses[index];
    struct noise noise = contest->batch->noise;
    struct match leader = contest_leader(contest, index);
    float area = (float)glimpse->mass / (float)noise.cap;
    int worthwhile = (int)((float)noise.cap * (0.75F + 0.01F * area) + 1.5F * noise.level * area);
    if (leader.score > glimpse->mass - worthwhile || has_company(contest, index))
        return;

    struct box box = glimpse->box;
    struct sighted sighted = {glimpse, leader.placement};
    if (leader.score == INT_MIN)
        sighted.placement =
            (struct placement){{box.x + box.width / 2, box.y + box.height / 2}, false};
    struct pose pose = pose_from_sightings(&sighted, 1, from_body(box, sighted.placement),
                                           2 + box_size(box) / 2, noise);
    if (pose.area < FEWEST_PIXELS || pose.mass - worthwhile < leader.score) {
        pose_free(&pose);
        return;
    }
    // A pose cut from a cluttered view may hold some of the clutter, so it must prove itself more.
    float price = (float)worthwhile + 4 * noise.level * area +
                  8 * glimpse->clutter * (float)contest->usual_mass +
                  2 * (float)MAX(pose.mass - contest->usual_mass, 0);
    contest_enter(contest, (struct draft){pose, NO_POSE, 0, index, price, NULL});
}

// 0 for a clear view of a player of the usual size.
static float oddness_of(const struct contest *contest, int index)
{
    const struct glimpse *glimpse = &contest->batch->glimpses[index];
    return glimpse->clutter + fabsf((float)glimpse->mass / (float)contest->usual_mass - 1) / 4;
}

// A small pose that is all there wherever a full-sized one is: the player wading in tall grass.
static bool is_part_of_another(const struct contest *contest, int part_index)
{
    const struct draft *part = &contest->drafts[part_index];
    for (int i = 0; i < contest->count; i++) {
        const struct draft *whole = &contest->drafts[i];
        if (whole->source >= 0 && (float)part->pose.area < PART_SHARE * (float)whole->pose.area &&
            abs(whole->pose.mass - contest->usual_mass) <
                abs(part->pose.mass - contest->usual_mass) &&
            (float)part->matches[whole->source].score > PART_MATCH * (float)part->pose.mass)
            return true;
    }
    return false;
}

static void drop_parts(struct contest *contest)
{
    for (int draft = contest->count - 1; draft >= 0; draft--)
        if (contest->drafts[draft].entry == NO_POSE && is_part_of_another(contest, draft))
            contest_drop(contest, draft);
}

static int usual_mass(const struct batch *batch)
{
    g_autofree double *masses = g_new(double, batch->count);
    int count = 0;
    for (int i = 0; i < batch->count; i++)
        if (!batch->glimpses[i].hidden && !batch->glimpses[i].repeat)
            masses[count++] = batch->glimpses[i].mass;
    return count ? (int)fmax(median(masses, count), 1) : 1;
}

struct candidate_glimpse {
    int index;
    float oddness;
};

static int by_oddness(const void *a, const void *b)
{
    const struct candidate_glimpse *first = a;
    const struct candidate_glimpse *second = b;
    if (first->oddness != second->oddness)
        return first->oddness < second->oddness ? -1 : 1;
    return first->index - second->index;
}

// The clearest glimpses go first, so that cluttered ones find their pose already there.
static void draft_new_poses(struct contest *contest)
{
    const struct batch *batch = contest->batch;
    g_autofree struct candidate_glimpse *order = g_new(struct candidate_glimpse, batch->count);
    int count = 0;
    for (int i = 0; i < batch->count; i++) {
        const struct glimpse *glimpse = &batch->glimpses[i];
        if (!glimpse->hidden && !glimpse->repeat)
            order[count++] = (struct candidate_glimpse){i, oddness_of(contest, i)};
    }
    qsort(order, count, sizeof *order, by_oddness);
    for (int i = 0; i < count; i++) {
        if (contest->count == MOST_DRAFTS)
            contest_prune(contest, MOST_DRAFTS * 3 / 4);
        draft_from(contest, order[i].index);
    }
}

// Cuts a pose again from glimpses that it won, spread over the batch. That drops what was only
// behind it, adds what was only camouflaged, and averages out noise.
static void sharpen(struct contest *contest, int draft_index, const int *winners)
{
    const struct batch *batch = contest->batch;
    struct draft *draft = &contest->drafts[draft_index];
    g_autofree int *won = g_new(int, batch->count);
    int won_count = 0;
    // A view in which part of the pose is covered would wear that part away.
    float whole =
        (WHOLE_SHARE - WHOLE_SHARE_A_LEVEL * batch->noise.level) * (float)draft->pose.mass;
    for (int i = 0; i < batch->count; i++) {
        const struct glimpse *glimpse = &batch->glimpses[i];
        if (winners[i] == draft_index && (float)draft->matches[i].score >= whole &&
            !glimpse->hidden && !(glimpse->repeat && won_count > 0))
            won[won_count++] = i;
    }
    int count = MIN(won_count, MOST_SIGHTINGS);
    if (count == 0 || (draft->entry != NO_POSE && count < 2 * draft->sightings))
        return;
    struct sighted sightings[MOST_SIGHTINGS];
    for (int i = 0; i < count; i++) {
        int index = won[i * won_count / count];
        sightings[i] = (struct sighted){&batch->glimpses[index], draft->matches[index].placement};
    }
    struct box bounds = draft->pose.bounds;
    struct pose pose =
        pose_from_sightings(sightings, count, bounds, 2 + box_size(bounds) / 6, batch->noise);
    if (pose.area < FEWEST_PIXELS) {
        pose_free(&pose);
        return;
    }
    pose_free(&draft->pose);
    draft->pose = pose;
    draft->sightings = count;
}

static bool shows_in_source_of(const struct contest *contest, int shown, int other)
{
    const struct draft *own = &contest->drafts[shown];
    int source = contest->drafts[other].source;
    if (source < 0)
        return false;
    struct sighted sighted = {&contest->batch->glimpses[source], own->matches[source].placement};
    return pose_is_all_there(&own->pose, sighted, contest->batch->noise);
}

// Two cuts of one drawing each lack what was camouflaged in their own view, so neither can beat the
// other. Returns the first such twin of a draft, or the draft itself.
static int first_twin(const struct contest *contest, int draft)
{
    int twin = contest->batch->noise.level == 0 ? 0 : draft;
    while (twin < draft &&
           !(shows_in_source_of(contest, draft, twin) && shows_in_source_of(contest, twin, draft)))
        twin++;
    return twin;
}

static void refine(struct contest *contest)
{
    int count = contest->batch->count;
    g_autofree int *winners = g_new(int, count);
    int twins[MOST_DRAFTS];
    for (int draft = 0; draft < contest->count; draft++)
        twins[draft] = first_twin(contest, draft);
    for (int i = 0; i < count; i++) {
        int best = contest_rank(contest, i).best;
        winners[i] = best == NO_POSE ? NO_POSE : twins[best];
    }
    for (int draft = 0; draft < contest->count; draft++)
        sharpen(contest, draft, winners);
    for (int draft = 0; draft < contest->count; draft++)
        contest_match_all(contest, &contest->drafts[draft]);
}

static void hand_over(struct contest *contest, struct atlas *atlas, struct pose_reading *readings)
{
    atlas->entries = g_renew(struct atlas_entry, atlas->entries, atlas->count + contest->count);
    for (int i = 0; i < contest->count; i++) {
        struct draft *draft = &contest->drafts[i];
        if (draft->entry == NO_POSE) {
            draft->entry = atlas->count++;
            atlas->entries[draft->entry].last_used = atlas->batches;
        }
        atlas->entries[draft->entry].pose = draft->pose;
        atlas->entries[draft->entry].sightings = draft->sightings;
    }
    for (int i = 0; i < contest->batch->count; i++) {
        int best = contest_rank(contest, i).best;
        readings[i] = (struct pose_reading){.pose = NO_POSE};
        if (best != NO_POSE) {
            const struct draft *draft = &contest->drafts[best];
            readings[i] = (struct pose_reading){draft->entry, draft->matches[i]};
            atlas->entries[draft->entry].last_used = atlas->batches;
        }
    }
    atlas->batches++;
}

void atlas_read(struct atlas *atlas, const struct batch *batch, struct pose_reading *readings)
{
    struct contest contest = {.batch = batch, .usual_mass = usual_mass(batch)};
    contest.leaders = g_malloc0_n(batch->count, sizeof *contest.leaders);
    for (int i = 0; i < batch->count; i++)
        contest.leaders[i][false].score = contest.leaders[i][true].score = INT_MIN;

    enter_known(&contest, atlas);
    if (atlas->count < MOST_ENTRIES)
        draft_new_poses(&contest);
    for (int round = 0; round < ROUNDS; round++) {
        contest_prune(&contest, MOST_DRAFTS);
        drop_parts(&contest);
        refine(&contest);
    }
    contest_prune(&contest, MOST_DRAFTS);
    hand_over(&contest, atlas, readings);

    for (int i = 0; i < contest.count; i++)
        g_free(contest.drafts[i].matches);
    g_free(contest.leaders);
}
