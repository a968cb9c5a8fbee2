#include "detect/methods.h"

// Counted from the likeliest jumper's first jump. One that may be an enemy is given longer,
// since the player may not have started yet.
enum { PATIENCE_FRAMES = 1500, UNSTEERED_PATIENCE_FRAMES = 7200 };

static const double SETTLED_RISE_QUALITY = 2;
static const double SETTLED_RUNNER_UP_SHARE = 0.4;
static const double TOSS_UP_SHARE = 0.65;
static const double WEAK_SCORE = 0.12;
static const double LEAST_RUNNER_UP_SCORE = 0.04;

static double runner_up_share(const struct jumpers *jumpers)
{
    if (jumpers->count < 2)
        return 0;
    return jumper_score(&jumpers->items[1]) / jumper_score(&jumpers->items[0]);
}

static bool is_settled(const struct jumpers *jumpers, int frame)
{
    const struct jumper *leader = &jumpers->items[0];
    if (jumpers->count == 0 || leader->rise_quality < SETTLED_RISE_QUALITY)
        return false;
    int waited_frames = frame - leader->first_rise_frame;
    if (!jumper_is_steered(leader))
        return waited_frames > UNSTEERED_PATIENCE_FRAMES;
    return runner_up_share(jumpers) < SETTLED_RUNNER_UP_SHARE || waited_frames > PATIENCE_FRAMES;
}

bool automatic_step(struct jumpers *jumpers, const struct watch *watch, struct box *player)
{
    jumpers_update(jumpers, watch);
    bool likely = jumpers->count > 0 && jumper_score(&jumpers->items[0]) > WEAK_SCORE;
    *player = watch_locate(watch, likely ? jumpers->items[0].mover : 0);
    return !is_settled(jumpers, watch->pair.frame);
}

static bool list_candidates(struct watch *watch, const struct jumpers *jumpers,
                            struct choice *choice, struct failure *failure)
{
    *choice = (struct choice){.method = CHOICE_AUTOMATIC};
    for (int i = 0; i < MIN(jumpers->count, MOST_LISTED); i++) {
        const struct jumper *jumper = &jumpers->items[i];
        if (i > 0 && jumper_score(jumper) < LEAST_RUNNER_UP_SCORE)
            break;
        struct candidate *candidate = &choice->candidates[choice->count++];
        candidate->frame = jumper_best_takeoff(jumper)->frame;
        candidate->score = jumper_score(jumper);
        candidate->jumps_seen = jumper->rise_count;
        if (!watch_tighten(watch, jumper_best_takeoff(jumper), &candidate->box, failure))
            return false;
    }
    return true;
}

static void warn_if_unsure(const struct detect_context *context, const struct jumpers *jumpers,
                           const struct choice *choice)
{
    const struct candidate *chosen = &choice->candidates[0];
    if (choice->count > 1 && runner_up_share(jumpers) > TOSS_UP_SHARE) {
        const struct candidate *runner_up = &choice->candidates[1];
        struct box box =
            grid_box_to_video(&game_frames_info(context->game_frames)->grid, runner_up->box);
        notes_warn(context->notes, "player-toss-up",
                   "More than one sprite jumps as a player might. If the one chosen in frame %d is "
                   "not the player, try --sprite %d,%d,%d,%d --at %d.",
                   chosen->frame, box.x, box.y, box.width, box.height, runner_up->frame);
    } else if (chosen->score < WEAK_SCORE || jumper_is_mechanical(&jumpers->items[0])) {
        notes_warn(context->notes, "player-unsure",
                   "No sprite clearly behaves like a player. If the one chosen in frame %d is not "
                   "the player, point at it with --foot X,Y or use `jumpscope pick`.",
                   chosen->frame);
    }
}

bool automatic_choose(const struct detect_context *context, const struct jumpers *jumpers,
                      struct watch *watch, struct choice *choice, struct failure *failure)
{
    if (!list_candidates(watch, jumpers, choice, failure))
        return false;
    if (choice->count == 0)
        return fail_with(failure, STATUS_NOTHING,
                         "no player was found, since nothing was seen to jump; if something does, "
                         "point at it with --foot X,Y or use `jumpscope pick`");
    warn_if_unsure(context, jumpers, choice);
    return true;
}
