#include "verify.h"

#include "appraisal.h"
#include "coarse.h"
#include "timing/clock.h"

#include <stdlib.h>

static const double TRIAL_REACH_S = 6; // each way from a candidate's frame
static const double CONVINCING_SCORE = 0.4;
static const double WELL_SEEN = 0.95;                           // of the frames
static const double TOSS_UP_SHARE = 0.65, AS_GOOD_SHARE = 0.85; // of the better score
static const double MISFIT_AREAS = 2; // how many of one box make the other

struct trial {
    struct candidate candidate;
    struct track track;
    struct conduct conduct;
};

// A proposal may have taken in scenery, or only a part of its sprite. The track knows better.
static void refit_box(struct trial *trial, const struct grid *grid)
{
    const struct observation *usual = usual_sighting(&trial->track);
    if (!usual)
        return;
    struct box box =
        box_overlap(box_grown(usual->box, 1, 1), (struct box){0, 0, grid->width, grid->height});
    int proposed_area = box_area(trial->candidate.box);
    if (!box_is_empty(box) &&
        MAX(box_area(box), proposed_area) > MISFIT_AREAS * MIN(box_area(box), proposed_area)) {
        trial->candidate.frame = usual->frame;
        trial->candidate.box = box;
    }
}

// An empty box makes a trial without a track, and no failure.
static bool run_trial(const struct passes *passes, struct track_request request, double fps,
                      struct trial *trial, struct failure *failure)
{
    int reach = (int)fmin(TRIAL_REACH_S * fps, INT_MAX / 4);
    request.seed_frame = trial->candidate.frame;
    request.seed_box = trial->candidate.box;
    request.first_frame = MAX(request.first_frame, request.seed_frame - reach);
    request.last_frame = MIN(request.last_frame, request.first_frame + 2 * reach);
    request.fix_count = 0;
    struct notes notes = {0};
    struct failure own = {0};
    trial->candidate.score = 0;
    if (!coarse_trial(&(struct passes){passes->game_frames, passes->progress, &notes, NULL, NULL},
                      &request, &trial->track, &own)) {
        if (own.status != STATUS_NOTHING)
            *failure = own;
        return own.status == STATUS_NOTHING;
    }
    struct clock clock = clock_recover(&trial->track, (struct clock_options){0}, &notes);
    struct analysis analysis =
        analysis_run(&trial->track, clock.tick_rate, ASSUMED_TILE_PX, &notes);
    const struct grid *grid = &game_frames_info(passes->game_frames)->grid;
    struct appraisal appraisal = appraise(&trial->track, &analysis, grid);
    if (appraisal.score >= LEAST_APPRAISAL)
        refit_box(trial, grid);
    trial->conduct = appraisal.conduct;
    trial->candidate.score = appraisal.score;
    trial->candidate.jumps_seen = trial->conduct.rise_count;
    analysis_free(&analysis);
    notes_free(&notes);
    return true;
}

// Otherwise another box on the same sprite may do better.
static bool went_well(const struct trial *trial)
{
    return trial->candidate.score >= WEAK_APPRAISAL && seen_share(&trial->track) > WELL_SEEN &&
           trial->conduct.rise_quality > trial->conduct.rise_count / 2.0;
}

// Whether the candidate is the sprite of a trial that went well, or a part of it.
static bool was_tried(const struct trial *trials, int count, const struct candidate *candidate)
{
    for (int i = 0; i < count; i++) {
        const struct observation *seen = seen_at(&trials[i].track, candidate->frame);
        if (seen && went_well(&trials[i]) &&
            2 * box_area(box_overlap(seen->box, candidate->box)) > box_area(candidate->box))
            return true;
    }
    return false;
}

static int by_falling_score(const void *a, const void *b)
{
    double difference =
        ((const struct trial *)b)->candidate.score - ((const struct trial *)a)->candidate.score;
    return (difference > 0) - (difference < 0);
}

// Of two trials of one sprite the better is kept, but a whole goes before its part.
static void merge_parts(struct trial *trials, int count)
{
    qsort(trials, count, sizeof *trials, by_falling_score);
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count && trials[i].candidate.score > 0; j++) {
            struct candidate *better = &trials[i].candidate;
            struct candidate *worse = &trials[j].candidate;
            if (worse->score == 0 || !move_together(&trials[i].track, &trials[j].track))
                continue;
            if (box_area(worse->box) > MISFIT_AREAS * box_area(better->box) &&
                worse->score > AS_GOOD_SHARE * better->score) {
                better->box = worse->box;
                better->frame = worse->frame;
            }
            worse->score = 0;
        }
    qsort(trials, count, sizeof *trials, by_falling_score);
}

// A second jumper is no rival if only the chosen one does what no enemy does.
static bool is_rival(const struct trial *chosen, const struct trial *other)
{
    return other->candidate.score > TOSS_UP_SHARE * chosen->candidate.score &&
           (conduct_is_steered(&other->conduct) || !conduct_is_steered(&chosen->conduct));
}

static void list_jumpers(struct trial *trials, int count, struct choice *choice)
{
    merge_parts(trials, count);
    for (int i = 0; i < MIN(count, MOST_LISTED) && trials[i].candidate.score >= LEAST_APPRAISAL;
         i++)
        choice->candidates[choice->count++] = trials[i].candidate;
    if (choice->count > 1 && is_rival(&trials[0], &trials[1]))
        choice->doubt = CHOICE_TOSS_UP;
    else if (trials[0].candidate.score < WEAK_APPRAISAL ||
             conduct_is_mechanical(&trials[0].conduct))
        choice->doubt = CHOICE_UNSURE;
}

// In the order of the proposals, since the first may yet jump in another part of the clip.
static void list_followed(const struct trial *trials, int count, struct choice *choice)
{
    for (int i = 0; i < count && choice->count < MOST_LISTED; i++)
        if (trials[i].track.count > 0)
            choice->candidates[choice->count++] =
                (struct candidate){trials[i].candidate.frame, trials[i].candidate.box, 0, 0};
    choice->doubt = CHOICE_NO_JUMPER;
}

bool verify_choice(const struct passes *passes, const struct track_request *range,
                   struct choice *choice, struct failure *failure)
{
    struct trial trials[MOST_PROPOSED] = {0};
    int count = 0;
    bool read = true;
    bool convinced = false;
    double best_score = 0;
    for (int i = 0; read && i < choice->proposal_count; i++) {
        const struct candidate *proposal = &choice->proposals[i];
        // Once one has convinced, only those that were seen to jump may still be its rivals.
        if (was_tried(trials, count, proposal) || (convinced && proposal->score < WEAK_APPRAISAL))
            continue;
        trials[count].candidate = *proposal;
        read = run_trial(passes, *range, choice->fps, &trials[count], failure);
        convinced |= trials[count].candidate.score >= CONVINCING_SCORE && went_well(&trials[count]);
        best_score = fmax(best_score, trials[count++].candidate.score);
    }
    choice->count = 0;
    if (best_score >= LEAST_APPRAISAL)
        list_jumpers(trials, count, choice);
    else
        list_followed(trials, count, choice);
    for (int i = 0; i < count; i++)
        track_free(&trials[i].track);
    debug_log_lap(passes->debug, "verify");
    return read;
}
