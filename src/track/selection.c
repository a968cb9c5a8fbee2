#include "track/selection.h"

#include "base/parallel.h"

#include <limits.h>
#include <math.h>

enum { RUN_ROIS = 16 }; // that one thread takes at a time

// No one ROI adds more than this share of the usual mass to a pose's gain, so that a pose
// that is much unlike the others has to come up again and again.
static const float MOST_GAIN = 0.15F;

struct pose_match selection_best_match(const struct selection *selection, int index)
{
    const struct pose_match *best_matches = selection->best_matches[index];
    return best_matches[best_matches[true].score > best_matches[false].score];
}

// Poses are lined up with each other, so each but the first starts from the best match so far.
static struct pose_match match_roi(struct selection *selection, const struct pose *pose, int index)
{
    const struct roi *roi = &selection->batch->rois[index];
    struct pose_match best = {.score = INT_MIN};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct pose_match *best_match = &selection->best_matches[index][mirrored];
        struct pose_match match =
            best_match->score == INT_MIN
                ? match_within(pose, roi, match_centred(pose, roi->box, mirrored),
                               2 + box_size(roi->box) / 6)
                : match_uphill(pose, roi, best_match->placement,
                               selection_best_match(selection, index).score - roi->mass / 2);
        if (selection_best_match(selection, index).score < roi->mass / 2 &&
            best_match->score != INT_MIN) {
            struct pose_match afresh =
                match_uphill(pose, roi, match_centred(pose, roi->box, mirrored), 0);
            match = afresh.score > match.score ? afresh : match;
        }
        *best_match = match.score > best_match->score ? match : *best_match;
        best = match.score > best.score ? match : best;
    }
    return best;
}

struct round {
    struct selection *selection;
    struct proposal *proposal;
};

// An ROI that repeats the one before has the same matches, moved with its patch.
static struct pose_match repeat_match(struct selection *selection, const struct proposal *proposal,
                                      int index)
{
    const struct roi *roi = &selection->batch->rois[index];
    struct placement placement = proposal->matches[index - 1].placement;
    placement.origin.x += roi[-1].patch.world.x - roi->patch.world.x;
    placement.origin.y += roi[-1].patch.world.y - roi->patch.world.y;
    struct pose_match match = {placement, pose_score(&proposal->pose, roi, placement)};
    struct pose_match *best_match = &selection->best_matches[index][placement.mirrored];
    *best_match = match.score > best_match->score ? match : *best_match;
    return match;
}

static void match_run(void *context, int run)
{
    const struct round *round = context;
    struct selection *selection = round->selection;
    int first = run * RUN_ROIS;
    for (int i = first; i < MIN(first + RUN_ROIS, selection->batch->count); i++) {
        bool same =
            i > first && selection->batch->rois[i].repeat && selection->batch->noise.level == 0;
        round->proposal->matches[i] = same ? repeat_match(selection, round->proposal, i)
                                           : match_roi(selection, &round->proposal->pose, i);
    }
}

void selection_match_all(struct selection *selection, struct proposal *proposal)
{
    parallel_for((selection->batch->count + RUN_ROIS - 1) / RUN_ROIS, match_run,
                 &(struct round){selection, proposal});
}

void selection_enter(struct selection *selection, struct proposal proposal)
{
    proposal.matches = g_new(struct pose_match, selection->batch->count);
    selection_match_all(selection, &proposal);
    selection->proposals[selection->count++] = proposal;
}

static float weight_of(const struct roi *roi)
{
    return roi->hidden || roi->repeat ? 0.1F : 1;
}

static int score_of(const struct selection *selection, int proposal, int index)
{
    return proposal == NO_POSE ? 0 : selection->proposals[proposal].matches[index].score;
}

struct ranking selection_rank(const struct selection *selection, int index)
{
    struct ranking ranking = {NO_POSE, NO_POSE};
    for (int proposal = 0; proposal < selection->count; proposal++) {
        int score = score_of(selection, proposal, index);
        if (score > score_of(selection, ranking.best, index))
            ranking = (struct ranking){proposal, ranking.best};
        else if (score > score_of(selection, ranking.second, index))
            ranking.second = proposal;
    }
    return ranking;
}

void selection_drop(struct selection *selection, int proposal)
{
    pose_free(&selection->proposals[proposal].pose);
    g_free(selection->proposals[proposal].matches);
    selection->proposals[proposal] = selection->proposals[--selection->count];
}

void selection_prune(struct selection *selection, int most_left)
{
    while (selection->count > 1) {
        float gains[MOST_PROPOSALS];
        for (int proposal = 0; proposal < selection->count; proposal++)
            gains[proposal] = selection->proposals[proposal].entry == NO_POSE
                                  ? -selection->proposals[proposal].penalty
                                  : INFINITY;
        for (int i = 0; i < selection->batch->count; i++) {
            struct ranking ranking = selection_rank(selection, i);
            if (ranking.best == NO_POSE)
                continue;
            int margin =
                score_of(selection, ranking.best, i) - score_of(selection, ranking.second, i);
            gains[ranking.best] += weight_of(&selection->batch->rois[i]) *
                                   fminf((float)margin, MOST_GAIN * (float)selection->usual_mass);
        }
        int worst = 0;
        for (int proposal = 1; proposal < selection->count; proposal++)
            worst = gains[proposal] < gains[worst] ? proposal : worst;
        if (gains[worst] >= 0 && selection->count <= most_left)
            return;
        selection_drop(selection, worst);
    }
}
