#include "detect/methods.h"
#include "detect/suspects.h"

// Counted from the likeliest suspect's first jump. One that may be an enemy is given longer,
// since the player may not have started yet.
enum { PATIENCE_FRAMES = 1500, UNSTEERED_PATIENCE_FRAMES = 7200 };

static const double SETTLED_HOP_QUALITY = 2;
static const double SETTLED_RIVAL_SHARE = 0.4;
static const double TOSS_UP_SHARE = 0.65;
static const double WEAK_SCORE = 0.12;
static const double LEAST_RUNNER_UP_SCORE = 0.04;

static double rival_share(const struct suspects *suspects)
{
    if (suspects->count < 2)
        return 0;
    return suspect_score(&suspects->items[1]) / suspect_score(&suspects->items[0]);
}

static bool is_settled(const struct suspects *suspects, int frame)
{
    const struct suspect *leader = &suspects->items[0];
    if (suspects->count == 0 || leader->hop_quality < SETTLED_HOP_QUALITY)
        return false;
    int waited_frames = frame - leader->first_hop_frame;
    if (!suspect_is_steered(leader))
        return waited_frames > UNSTEERED_PATIENCE_FRAMES;
    return rival_share(suspects) < SETTLED_RIVAL_SHARE || waited_frames > PATIENCE_FRAMES;
}

static bool gather(const struct search *search, struct watch *watch, struct suspects *suspects,
                   struct failure *failure)
{
    while (!is_settled(suspects, watch->glance.frame)) {
        const struct suspect *leader = &suspects->items[0];
        bool likely = suspects->count > 0 && suspect_score(leader) > WEAK_SCORE;
        enum read_result result =
            watch_next(watch, watch_locate(watch, likely ? leader->mover : 0), failure);
        if (result != READ_PICTURE)
            return result == READ_END;
        suspects_update(suspects, watch);
        progress_tell(search->progress, "Finding the player", watch->glance.frame,
                      game_frames_info(search->game_frames)->frames_expected);
    }
    return true;
}

static bool list_candidates(struct watch *watch, const struct suspects *suspects,
                            struct choice *choice, struct failure *failure)
{
    *choice = (struct choice){.method = CHOICE_AUTOMATIC};
    for (int i = 0; i < MIN(suspects->count, MOST_CANDIDATES); i++) {
        const struct suspect *suspect = &suspects->items[i];
        if (i > 0 && suspect_score(suspect) < LEAST_RUNNER_UP_SCORE)
            break;
        struct candidate *candidate = &choice->candidates[choice->count++];
        candidate->frame = suspect_best_takeoff(suspect)->frame;
        candidate->score = suspect_score(suspect);
        candidate->jumps_seen = suspect->hop_count;
        if (!watch_tighten(watch, suspect_best_takeoff(suspect), &candidate->box, failure))
            return false;
    }
    return true;
}

static void warn_if_unsure(const struct search *search, const struct suspects *suspects,
                           const struct choice *choice)
{
    const struct candidate *chosen = &choice->candidates[0];
    if (choice->count > 1 && rival_share(suspects) > TOSS_UP_SHARE) {
        const struct candidate *rival = &choice->candidates[1];
        struct box box =
            grid_box_to_video(&game_frames_info(search->game_frames)->grid, rival->box);
        notes_warn(search->notes, "player-toss-up",
                   "More than one sprite jumps as a player might. If the one chosen in frame %d is "
                   "not the player, try --sprite %d,%d,%d,%d --at %d.",
                   chosen->frame, box.x, box.y, box.width, box.height, rival->frame);
    } else if (chosen->score < WEAK_SCORE || suspect_is_mechanical(&suspects->items[0])) {
        notes_warn(search->notes, "player-unsure",
                   "No sprite clearly behaves like a player. If the one chosen in frame %d is not "
                   "the player, point at it with --foot X,Y or use `jumpscope pick`.",
                   chosen->frame);
    }
}

static bool search_from(const struct search *search, int frame, struct suspects *suspects,
                        struct choice *choice, struct failure *failure)
{
    struct watch *watch = watch_new(search->game_frames, frame, search->last_frame);
    bool done = gather(search, watch, suspects, failure) &&
                list_candidates(watch, suspects, choice, failure);
    watch_free(watch);
    return done;
}

bool choose_automatically(const struct search *search, struct choice *choice,
                          struct failure *failure)
{
    g_autofree struct suspects *suspects = g_new0(struct suspects, 1);
    if (!search_from(search, search->at_frame, suspects, choice, failure))
        return false;
    if (choice->count == 0 && search->at_frame > search->first_frame &&
        !search_from(search, search->first_frame, suspects, choice, failure))
        return false;
    if (choice->count == 0)
        return fail_with(failure, STATUS_NOTHING,
                         "no player was found, since nothing was seen to jump; if something does, "
                         "point at it with --foot X,Y or use `jumpscope pick`");
    warn_if_unsure(search, suspects, choice);
    return true;
}
