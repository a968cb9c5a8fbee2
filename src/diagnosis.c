#include "diagnosis.h"

#include "appraisal.h"

#define POINT_AT_IT "point at it with --foot X,Y or use `jumpscope pick`"

static const double OFTEN_LOST = 0.15; // as a share of the frames: enough to hide every jump

static int unseen_percent(const struct track *track)
{
    return (int)lround(100 * (1 - seen_share(track)));
}

static bool is_often_lost(const struct track *track)
{
    return track->count > 0 && 1 - seen_share(track) > OFTEN_LOST;
}

static int first_unseen_frame(const struct track *track)
{
    int frame = track->observations[0].frame;
    while (seen_at(track, frame))
        frame++;
    return frame;
}

// Whether it ever gets further than half its size from where it was first seen.
static bool moves(const struct track *track)
{
    const struct observation *first = NULL;
    for (int i = 0; i < track->count; i++) {
        const struct observation *now = seen_at(track, track->observations[i].frame);
        first = first ? first : now;
        if (now && 2 * hypot(now->body_x + now->camera_x - first->body_x - first->camera_x,
                             now->body_y + now->camera_y - first->body_y - first->camera_y) >
                       box_size(first->box))
            return true;
    }
    return false;
}

bool fail_for_lack_of_jumps(const struct track *track, const struct analysis *analysis,
                            struct failure *failure)
{
    if (is_often_lost(track))
        return fail_with(failure, STATUS_NOTHING,
                         "the sprite never jumps while it is seen, but it was not seen in %d%% of "
                         "the frames, first in frame %d. If it is in view there, give its foot "
                         "with --fix, or draw the box in a frame where it is in the air.",
                         unseen_percent(track), first_unseen_frame(track));
    if (!moves(track))
        return fail_with(failure, STATUS_NOTHING,
                         "the sprite never jumps, nor leaves its place in the level. Check that "
                         "the box is on the player, and not on scenery or a status bar.");
    if (analysis->jump_count > 0)
        return fail_with(failure, STATUS_NOTHING,
                         "the sprite drops off ledges, but it never jumps. Check that the box is "
                         "on the player, and that the clip shows a jump from the ground.");
    return fail_with(failure, STATUS_NOTHING,
                     "the sprite was followed, but it never jumps. Check that the box is on the "
                     "player, and that the clip shows a whole jump from the ground.");
}

bool fail_for_lack_of_player(const struct choice *choice, const struct track *track,
                             const struct grid *grid, struct failure *failure)
{
    if (choice->count == 0)
        return fail_with(failure, STATUS_NOTHING,
                         "no player was found, since no sprite was seen to move against the "
                         "scenery. If one does, " POINT_AT_IT ".");
    g_autofree char *options = candidate_as_options(&choice->candidates[0], grid);
    g_autofree char *lost =
        is_often_lost(track)
            ? g_strdup_printf(", was not seen in %d%% of the frames", unseen_percent(track))
            : g_strdup(", was followed in vain");
    return fail_with(failure, STATUS_NOTHING,
                     "no player was found, since nothing was seen to jump as one does. The "
                     "likeliest sprite, %s%s. If the player is another, " POINT_AT_IT ".",
                     options, lost);
}

void warn_of_choice(const struct choice *choice, const struct grid *grid, struct notes *notes)
{
    if (choice->doubt == CHOICE_TOSS_UP) {
        g_autofree char *options = candidate_as_options(&choice->candidates[1], grid);
        notes_warn(notes, "player-toss-up",
                   "More than one sprite jumps as a player might. If the one chosen in frame %d is "
                   "not the player, try %s.",
                   choice->candidates[0].frame, options);
    } else if (choice->doubt == CHOICE_UNSURE) {
        notes_warn(notes, "player-unsure",
                   "No sprite clearly behaves like a player. If the one chosen in frame %d is not "
                   "the player, " POINT_AT_IT ".",
                   choice->candidates[0].frame);
    }
}
