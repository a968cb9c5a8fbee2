#include "track/contest.h"

#include "base/crew.h"

#include <limits.h>
#include <math.h>

enum { RUN_GLIMPSES = 16 }; // that one thread takes at a time

// No one glimpse adds more than this share of the usual mass to a pose's profit, so that a pose
// that is much unlike the others has to come up again and again.
static const float MOST_PROFIT = 0.15F;

// The placement that puts the pose's middle on that of the follower's box.
static struct placement centred(const struct pose *pose, const struct glimpse *glimpse,
                                bool mirrored)
{
    struct box bounds = mirrored_box(pose->bounds, mirrored);
    return (struct placement){
        {glimpse->box.x + (glimpse->box.width - bounds.width) / 2 - bounds.x,
         glimpse->box.y + (glimpse->box.height - bounds.height) / 2 - bounds.y},
        mirrored};
}

struct match contest_leader(const struct contest *contest, int index)
{
    const struct match *leaders = contest->leaders[index];
    return leaders[leaders[true].score > leaders[false].score];
}

// Poses are lined up with each other, so each but the first starts from the best match so far.
static struct match match_glimpse(struct contest *contest, const struct pose *pose, int index)
{
    const struct glimpse *glimpse = &contest->batch->glimpses[index];
    struct match best = {.score = INT_MIN};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct match *leader = &contest->leaders[index][mirrored];
        struct match match =
            leader->score == INT_MIN
                ? match_within(pose, glimpse, centred(pose, glimpse, mirrored),
                               2 + box_size(glimpse->box) / 6)
                : match_uphill(pose, glimpse, leader->placement,
                               contest_leader(contest, index).score - glimpse->mass / 2);
        if (contest_leader(contest, index).score < glimpse->mass / 2 && leader->score != INT_MIN) {
            struct match afresh = match_uphill(pose, glimpse, centred(pose, glimpse, mirrored), 0);
            match = afresh.score > match.score ? afresh : match;
        }
        *leader = match.score > leader->score ? match : *leader;
        best = match.score > best.score ? match : best;
    }
    return best;
}

struct round {
    struct contest *contest;
    struct draft *draft;
};

// A glimpse that repeats the one before has the same matches, moved with its patch.
static struct match repeat_match(struct contest *contest, const struct draft *draft, int index)
{
    const struct glimpse *glimpse = &contest->batch->glimpses[index];
    struct placement placement = draft->matches[index - 1].placement;
    placement.body.x += glimpse[-1].patch.world.x - glimpse->patch.world.x;
    placement.body.y += glimpse[-1].patch.world.y - glimpse->patch.world.y;
    struct match match = {placement, pose_score(&draft->pose, glimpse, placement)};
    struct match *leader = &contest->leaders[index][placement.mirrored];
    *leader = match.score > leader->score ? match : *leader;
    return match;
}

static void match_share(void *context, int member)
{
    const struct round *round = context;
    struct contest *contest = round->contest;
    for (int first = member * RUN_GLIMPSES; first < contest->batch->count;
         first += CREW_SIZE * RUN_GLIMPSES) {
        for (int i = first; i < MIN(first + RUN_GLIMPSES, contest->batch->count); i++) {
            bool same =
                i > first && contest->batch->glimpses[i].repeat && contest->batch->noise.level == 0;
            round->draft->matches[i] = same ? repeat_match(contest, round->draft, i)
                                            : match_glimpse(contest, &round->draft->pose, i);
        }
    }
}

void contest_match_all(struct contest *contest, struct draft *draft)
{
    crew_run(match_share, &(struct round){contest, draft});
}

void contest_enter(struct contest *contest, struct draft draft)
{
    draft.matches = g_new(struct match, contest->batch->count);
    contest_match_all(contest, &draft);
    contest->drafts[contest->count++] = draft;
}

static float weight_of(const struct glimpse *glimpse)
{
    return glimpse->hidden || glimpse->repeat ? 0.1F : 1;
}

static int score_of(const struct contest *contest, int draft, int index)
{
    return draft == NO_POSE ? 0 : contest->drafts[draft].matches[index].score;
}

struct ranking contest_rank(const struct contest *contest, int index)
{
    struct ranking ranking = {NO_POSE, NO_POSE};
    for (int draft = 0; draft < contest->count; draft++) {
        int score = score_of(contest, draft, index);
        if (score > score_of(contest, ranking.best, index))
            ranking = (struct ranking){draft, ranking.best};
        else if (score > score_of(contest, ranking.second, index))
            ranking.second = draft;
    }
    return ranking;
}

void contest_drop(struct contest *contest, int draft)
{
    pose_free(&contest->drafts[draft].pose);
    g_free(contest->drafts[draft].matches);
    contest->drafts[draft] = contest->drafts[--contest->count];
}

void contest_prune(struct contest *contest, int most_left)
{
    while (contest->count > 1) {
        float profits[MOST_DRAFTS];
        for (int draft = 0; draft < contest->count; draft++)
            profits[draft] =
                contest->drafts[draft].entry == NO_POSE ? -contest->drafts[draft].price : INFINITY;
        for (int i = 0; i < contest->batch->count; i++) {
            struct ranking ranking = contest_rank(contest, i);
            if (ranking.best == NO_POSE)
                continue;
            int lead = score_of(contest, ranking.best, i) - score_of(contest, ranking.second, i);
            profits[ranking.best] += weight_of(&contest->batch->glimpses[i]) *
                                     fminf((float)lead, MOST_PROFIT * (float)contest->usual_mass);
        }
        int worst = 0;
        for (int draft = 1; draft < contest->count; draft++)
            worst = profits[draft] < profits[worst] ? draft : worst;
        if (profits[worst] >= 0 && contest->count <= most_left)
            return;
        contest_drop(contest, worst);
    }
}
