// With no hint, the player is the sprite that behaves most like one.
#include "detect/watch.h"

static const double RANK_EVERY_S = 0.5;
static const double SETTLED_JUMPS = 2;
// Counted from those jumps. One that may be an enemy is given longer, since the player may not have
// started yet.
static const double PATIENCE_S = 25, UNSTEERED_PATIENCE_S = 120;
// Of the best one's score, and of its jumps.
static const double LISTED_SHARE = 0.3, RIVAL_SHARE = 0.65;

// Another jumper is no rival if only the best does what no enemy does.
static bool is_rival(const struct sprite *best, const struct sprite *other)
{
    return other->beside_best && other->score > RIVAL_SHARE * best->score &&
           other->behaviour.jumps > RIVAL_SHARE * best->behaviour.jumps &&
           (behaviour_is_steered(&other->behaviour) || !behaviour_is_steered(&best->behaviour));
}

// `jumped_s` is when the best was first seen to have jumped enough.
static bool is_settled(const struct sprite *sprites, int count, double now_s, double *jumped_s)
{
    if (count == 0 || sprites[0].behaviour.jumps < SETTLED_JUMPS)
        return false;
    *jumped_s = fmin(*jumped_s, now_s);
    if (!behaviour_is_steered(&sprites[0].behaviour))
        return now_s > *jumped_s + UNSTEERED_PATIENCE_S;
    for (int i = 1; i < count; i++)
        if (sprites[i].beside_best && 2 * sprites[i].score > sprites[0].score)
            return now_s > *jumped_s + PATIENCE_S;
    return true;
}

static struct choice list_sprites(const struct watch *watch, const struct sprite *sprites,
                                  int count)
{
    struct choice choice = {.method = CHOICE_AUTOMATIC};
    for (int i = 0; i < count && choice.count < MOST_LISTED; i++) {
        if (i > 0 &&
            (!sprites[i].beside_best || sprites[i].score < LISTED_SHARE * sprites[0].score))
            continue;
        if (choice.count == 1 && is_rival(&sprites[0], &sprites[i]))
            choice.doubt = CHOICE_TOSS_UP;
        choice.candidates[choice.count++] = watch_candidate(watch, &sprites[i]);
    }
    return choice;
}

static bool choose_between(const struct detect_context *context, int first_frame, int last_frame,
                           struct choice *choice, struct failure *failure)
{
    struct watch *watch = watch_start(context, first_frame, last_frame);
    struct sprite sprites[MOST_SPRITES];
    int count = 0;
    double jumped_s = INFINITY;
    double start_s = INFINITY;
    double next_s = 0;
    for (bool more = true; more;) {
        more = watch_step(watch);
        if (more && watch->now.time_s < next_s)
            continue;
        // Ranking costs more as the watch goes on.
        start_s = fmin(start_s, watch->now.time_s);
        next_s = watch->now.time_s + fmax(RANK_EVERY_S, (watch->now.time_s - start_s) / 10);
        count = sprites_rank(watch->tracklets, watch->screen, sprites);
        more = more && !is_settled(sprites, count, watch->now.time_s, &jumped_s);
    }
    *choice = list_sprites(watch, sprites, count);
    return watch_stop(watch, failure);
}

bool detect_unaided(const struct detect_context *context, struct choice *choice,
                    struct failure *failure)
{
    if (!choose_between(context, context->at_frame, context->last_frame, choice, failure))
        return false;
    if (choice->candidates[0].jumps_seen > 0 || context->at_frame == context->first_frame)
        return true;
    // Nothing jumps after --at, so the frames before it get their turn.
    struct choice earlier;
    if (!choose_between(context, context->first_frame, context->at_frame, &earlier, failure))
        return false;
    if (earlier.candidates[0].score > choice->candidates[0].score)
        *choice = earlier;
    return true;
}
