#include "detect/diagnosis.h"

#include "detect/behaviour.h"

#define POINT_AT_IT "point at it with --foot X,Y or use `jumpscope pick`"

static const double OFTEN_LOST = 0.15; // as a share of the frames: enough to hide every jump

// Of a behaviour's score. One clean jump before a still camera scores about 0.2.
static const double LEAST_SCORE = 0.06, WEAK_SCORE = 0.12;
static const double LEAST_JUMPS = 0.7; // in the track and in the search together
enum { LEAST_RULED_TICKS = 10 };       // chance rises for two or three

static double seen_share(const struct track *track)
{
    int seen = 0;
    for (int i = 0; i < track->count; i++)
        seen += track->observations[i].sighting == SIGHTING_SEEN;
    return (double)seen / track->count;
}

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
    const struct observation *at = track->observations;
    while (at->sighting == SIGHTING_SEEN)
        at++;
    return at->frame;
}

// Whether it ever gets further than half its size from where it was first seen.
static bool moves(const struct track *track)
{
    const struct observation *first = NULL;
    for (int i = 0; i < track->count; i++) {
        const struct observation *now = &track->observations[i];
        if (now->sighting != SIGHTING_SEEN)
            continue;
        first = first ? first : now;
        if (2 * hypot(now->body_x + now->camera_x - first->body_x - first->camera_x,
                      now->body_y + now->camera_y - first->body_y - first->camera_y) >
            box_size(first->box))
            return true;
    }
    return false;
}

bool fail_for_lack_of_jumps(const struct track *track, bool falls, struct failure *failure)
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
    if (falls)
        return fail_with(failure, STATUS_NOTHING,
                         "the sprite drops off ledges, but it never jumps. Check that the box is "
                         "on the player, and that the clip shows a jump from the ground.");
    return fail_with(failure, STATUS_NOTHING,
                     "the sprite was followed, but it never jumps. Check that the box is on the "
                     "player, and that the clip shows a whole jump from the ground.");
}

static bool fail_for_lack_of_player(const struct choice *choice, const struct track *track,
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
    for (int i = 1; i < choice->count; i++) {
        if (choice->candidates[i].jumps_seen == 0)
            continue;
        g_autofree char *other = candidate_as_options(&choice->candidates[i], grid);
        return fail_with(failure, STATUS_NOTHING,
                         "no player was found: the likeliest sprite, %s%s. Another seems to jump, "
                         "so try %s. If that is not the player either, " POINT_AT_IT ".",
                         options, lost, other);
    }
    return fail_with(failure, STATUS_NOTHING,
                     "no player was found, since nothing was seen to jump as one does. The "
                     "likeliest sprite, %s%s. If the player is another, " POINT_AT_IT ".",
                     options, lost);
}

static void warn_of_choice(const struct choice *choice, const struct grid *grid,
                           struct notes *notes)
{
    if (choice->doubt == CHOICE_TOSS_UP) {
        g_autofree char *options = candidate_as_options(&choice->candidates[1], grid);
        notes_warn(notes, "player-unsure",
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

// As far apart as the search takes its shapes, or sooner if the file's clock runs fast.
static bool is_news(const struct shape *last, const struct shape *next)
{
    return next->time_s >= last->time_s + SHAPE_PITCH_S ||
           2 * fabs(shape_y(next) - shape_y(last)) > next->box.height;
}

static struct behaviour behaviour_of(const struct track *track, const struct grid *grid)
{
    struct behaviour behaviour = {0};
    g_autofree struct shape *run = g_new(struct shape, track->count);
    int length = 0;
    for (int i = 0; i < track->count; i++) {
        const struct observation *at = &track->observations[i];
        struct shape shape = {at->frame, at->time_s, .box = at->box,
                              view_rounded((struct view){.x = at->camera_x, at->camera_y}),
                              .clarity = 1};
        if (at->sighting != SIGHTING_LOST && (length == 0 || is_news(&run[length - 1], &shape)))
            run[length++] = shape;
        if (at->sighting == SIGHTING_LOST || i + 1 == track->count || at[1].cut) {
            behaviour_add(&behaviour, run, length, (struct box){0, 0, grid->width, grid->height});
            length = 0;
        }
    }
    return behaviour;
}

bool choice_confirm(struct choice *choice, const struct track *track, bool jumps,
                    double ruled_ticks, const struct grid *grid, struct notes *notes,
                    struct failure *failure)
{
    struct behaviour behaviour = behaviour_of(track, grid);
    // A player is in view most of the time, where enemies and sparks come and go.
    double score = jumps ? behaviour_score(&behaviour) * seen_share(track) : 0;
    // One hop that follows no rule may be chance, whether the track or the search saw it.
    int by_chance = ruled_ticks == 0;
    double hops =
        fmax(behaviour.jumps - by_chance, 0) + MAX(choice->candidates[0].jumps_seen - by_chance, 0);
    bool is_unlike = score < LEAST_SCORE || hops < LEAST_JUMPS;
    // A tiny player or a short clip scores like a spark, but a spark keeps to no rule for long.
    if (is_unlike && (ruled_ticks < LEAST_RULED_TICKS || is_often_lost(track))) {
        choice->doubt = CHOICE_NO_JUMPER;
        return fail_for_lack_of_player(choice, track, grid, failure);
    }
    if ((is_unlike || score < WEAK_SCORE || behaviour_is_mechanical(&behaviour)) &&
        choice->doubt == CHOICE_SURE)
        choice->doubt = CHOICE_UNSURE;
    warn_of_choice(choice, grid, notes);
    return true;
}
