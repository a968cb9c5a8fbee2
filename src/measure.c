#include "measure.h"

#include "appraisal.h"
#include "camera/flips.h"
#include "coarse.h"
#include "diagnosis.h"
#include "movement/movement.h"
#include "refocus.h"
#include "verify.h"

#include <limits.h>
#include <math.h>
#include <string.h>

// Of the frames in which the player is sought, which tracking reads again.
enum { KEPT_BYTES = 96 << 20 };

static struct point to_game(const struct grid *grid, int frame, double video_x, double video_y)
{
    double complex point = grid_point_to_game(grid, frame, video_x + I * video_y);
    return (struct point){(int)lround(creal(point)), (int)lround(cimag(point))};
}

static bool find_range(const struct measure_options *options, struct game_frames *game_frames,
                       struct track_request *request, struct failure *failure)
{
    if (!game_frames_find_frame(game_frames, options->from, &request->first_frame, failure))
        return false;
    request->last_frame = INT_MAX;
    if (options->to.kind != POSITION_UNSET &&
        !game_frames_find_frame(game_frames, options->to, &request->last_frame, failure)) {
        if (failure->status != STATUS_USAGE)
            return false;
        // A --to past the end means the end.
        *failure = (struct failure){0};
        request->last_frame = INT_MAX;
    }
    if (request->last_frame < request->first_frame)
        return fail_with(failure, STATUS_USAGE,
                         "--to (frame %d) comes before --from (frame %d). Swap them.",
                         request->last_frame, request->first_frame);
    return true;
}

static bool find_fix(const struct fix_option *option, struct game_frames *game_frames,
                     const struct track_request *request, struct fix *fix, struct failure *failure)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    if (!game_frames_find_frame(game_frames, option->at, &fix->frame, failure))
        return false;
    fix->foot = to_game(grid, fix->frame, option->x, option->y);
    if (!box_holds((struct box){0, 0, grid->width, grid->height}, fix->foot.x, fix->foot.y))
        return fail_with(failure, STATUS_USAGE,
                         "the --fix at %g,%g lies outside the game's picture. Read the point off "
                         "`jumpscope frame --at %d`.",
                         option->x, option->y, fix->frame);
    if (fix->frame < request->first_frame || fix->frame > request->last_frame)
        return fail_with(failure, STATUS_USAGE,
                         "the --fix in frame %d lies outside --from and --to. Drop it, or measure "
                         "more of the clip.",
                         fix->frame);
    return true;
}

// The tracker counts from the seed frame's camera, and the reports from the first frame's.
static void start_camera_at_zero(struct track *track, struct tiles *tiles)
{
    tiles->offset_x_px -= track->observations[0].camera_x;
    tiles->offset_y_px -= track->observations[0].camera_y;
    for (int i = track->count - 1; i >= 0; i--) {
        track->observations[i].camera_x -= track->observations[0].camera_x;
        track->observations[i].camera_y -= track->observations[0].camera_y;
    }
}

static bool track_player(const struct measure_options *options, const struct passes *passes,
                         struct track_request request, struct measurement *result,
                         struct failure *failure)
{
    request.foot_pinned = options->player.has_foot && result->choice.method != CHOICE_POINT;
    request.pin = (struct fix){result->choice.at_frame,
                               to_game(&result->video.grid, result->choice.at_frame,
                                       options->player.foot_x, options->player.foot_y)};

    bool tracked =
        coarse_track(passes, &request, options->tile_px, &result->track, &result->tiles, failure);
    if (tracked) {
        start_camera_at_zero(&result->track, &result->tiles);
        if (request.foot_pinned &&
            result->track.observations[request.pin.frame - request.first_frame].sighting !=
                SIGHTING_SEEN)
            notes_warn(&result->notes, "foot-not-pinned",
                       "The player was not seen in frame %d, so --foot was not used and the lowest "
                       "pixel counts as the foot. Give an --at in which it is in full view.",
                       request.pin.frame);
    }
    return tracked;
}

static bool has_jump(const struct analysis *analysis)
{
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].kind != JUMP_FALL)
            return true;
    return false;
}

static void analyse(const struct measure_options *options, struct measurement *result)
{
    result->clock = clock_recover(
        &result->track, (struct clock_options){options->game_frames.fps, options->tick_rate},
        &result->notes);
    debug_log_lap(options->debug, "timing");
    result->analysis = analysis_run(&result->track, result->clock.tick_rate, result->tiles.size_px,
                                    &result->notes);
    debug_log_lap(options->debug, "motion");
}

static bool find_movement(const struct measure_options *options, struct measurement *result,
                          struct failure *failure)
{
    result->steering =
        movement_find(&result->track, &result->analysis, result->clock.tick_rate, &result->notes);
    debug_log_lap(options->debug, "movement");
    return has_jump(&result->analysis) ||
           fail_for_lack_of_jumps(&result->track, &result->analysis, failure);
}

bool measure_track(const struct measure_options *options, struct measurement *result,
                   struct failure *failure)
{
    analyse(options, result);
    bool jumps = find_movement(options, result, failure);
    result->grade = grade_of(&result->analysis, &result->notes);
    return jumps;
}

static bool track_and_analyse(const struct measure_options *options, const struct passes *passes,
                              const struct track_request *request, struct measurement *result,
                              struct failure *failure)
{
    if (!track_player(options, passes, *request, result, failure))
        return false;
    flips_mark(&result->track, result->video.grid.width, result->video.grid.height);
    analyse(options, result);
    return true;
}

static bool measure_player(const struct measure_options *options, const struct passes *passes,
                           struct track_request request, struct measurement *result,
                           struct failure *failure)
{
    request.seed_frame = result->choice.candidates[0].frame;
    request.seed_box = result->choice.candidates[0].box;
    const struct notes before = result->notes;
    if (!track_and_analyse(options, passes, &request, result, failure))
        return false;
    if (reseed_narrower(&result->track, &request) ||
        reseed_on_ground(&result->track, &result->analysis, &request)) {
        track_free(&result->track);
        analysis_free(&result->analysis);
        notes_rewind(&result->notes, &before);
        if (!track_and_analyse(options, passes, &request, result, failure))
            return false;
    }
    return find_movement(options, result, failure);
}

static void forget_player(struct measurement *result)
{
    track_free(&result->track);
    analysis_free(&result->analysis);
    notes_free(&result->notes);
    grade_free(&result->grade);
    result->track = (struct track){0};
    result->analysis = (struct analysis){0};
    result->steering = (struct steering){0};
    result->notes = (struct notes){0};
}

static bool has_same_player(const struct choice *a, const struct choice *b)
{
    return a->count > 0 && b->count > 0 && a->candidates[0].frame == b->candidates[0].frame &&
           memcmp(&a->candidates[0].box, &b->candidates[0].box, sizeof(struct box)) == 0;
}

// Having no candidate, no sprite in its box or no jump is no failure here, and scores 0.
static bool measure_candidate(const struct measure_options *options, const struct passes *passes,
                              const struct track_request *request, struct measurement *result,
                              struct appraisal *appraisal, struct failure *failure)
{
    forget_player(result);
    struct failure own = {0};
    if (result->choice.count > 0 && !measure_player(options, passes, *request, result, &own) &&
        own.status != STATUS_NOTHING) {
        *failure = own;
        return false;
    }
    *appraisal = appraise(&result->track, &result->analysis, &result->video.grid);
    return true;
}

// `whole` is the appraisal of the whole track, which may overrule that of a few seconds.
static bool accept_choice(struct measurement *result, const struct appraisal *whole,
                          struct failure *failure)
{
    struct choice *choice = &result->choice;
    bool jumps = has_jump(&result->analysis);
    if (!jumps ||
        (whole->score < LEAST_APPRAISAL && choice->candidates[0].score < PLAIN_APPRAISAL)) {
        choice->doubt = CHOICE_NO_JUMPER;
        fail_for_lack_of_player(choice, &result->track, &result->video.grid, failure);
        if (jumps)
            forget_player(result); // figures of something that is no player would mislead
        return false;
    }
    if (choice->doubt == CHOICE_NO_JUMPER) {
        choice->count = 1;
        choice->candidates[0].score = whole->score;
        choice->candidates[0].jumps_seen = whole->conduct.rise_count;
        choice->doubt = whole->score < PLAIN_APPRAISAL ? CHOICE_UNSURE : CHOICE_SURE;
    }
    warn_of_choice(choice, &result->video.grid, &result->notes);
    return true;
}

// A sprite that is plainly the player is measured at once, which is its check. Otherwise, or if it
// fails that, each proposal is tried.
static bool search_and_measure(const struct measure_options *options, const struct passes *passes,
                               const struct track_request *request, int factor,
                               struct measurement *result, struct failure *failure)
{
    if (!coarse_detect(passes, &options->player, request, factor, &result->choice, failure))
        return false;
    struct choice before = result->choice;
    struct appraisal whole;
    if (!measure_candidate(options, passes, request, result, &whole, failure))
        return false;
    if (whole.score >= PLAIN_APPRAISAL)
        return true;
    // The watch ended early for that sprite's sake, perhaps before the player had moved.
    struct detect_options wary = {.at = options->player.at, .wary = true};
    if (before.count > 0 && whole.score < WEAK_APPRAISAL &&
        !coarse_detect(passes, &wary, request, factor, &result->choice, failure))
        return false;
    return verify_choice(passes, request, &result->choice, failure) &&
           (has_same_player(&before, &result->choice) ||
            measure_candidate(options, passes, request, result, &whole, failure)) &&
           accept_choice(result, &whole, failure);
}

// A small player may vanish from a shrunk picture.
static bool measure_unaided(const struct measure_options *options, const struct passes *passes,
                            const struct track_request *request, struct measurement *result,
                            struct failure *failure)
{
    int factor = coarse_search_factor(&result->video.grid);
    if (search_and_measure(options, passes, request, factor, result, failure))
        return true;
    if (factor == 1 || failure->status != STATUS_NOTHING)
        return false;
    *failure = (struct failure){0};
    return search_and_measure(options, passes, request, factor / 2, result, failure);
}

static bool find_and_measure(const struct measure_options *options, const struct progress *progress,
                             struct zoom_log *zoom_log, struct measurement *result,
                             struct failure *failure)
{
    result->video = *game_frames_info(result->game_frames);
    g_autofree struct fix *fixes = g_new(struct fix, options->fix_count);
    struct track_request request = {.fixes = fixes, .fix_count = options->fix_count};
    if (!find_range(options, result->game_frames, &request, failure))
        return false;
    for (int i = 0; i < options->fix_count; i++)
        if (!find_fix(&options->fixes[i], result->game_frames, &request, &fixes[i], failure))
            return false;
    struct passes passes = {result->game_frames, progress, &result->notes, options->debug,
                            zoom_log};
    if (box_is_empty(options->player.sprite))
        game_frames_keep(result->game_frames, KEPT_BYTES);
    if (box_is_empty(options->player.sprite) && !options->player.sprite_image &&
        !options->player.has_foot)
        return measure_unaided(options, &passes, &request, result, failure);
    return pass_detect(&passes, &options->player, request.first_frame, request.last_frame,
                       &result->choice, failure) &&
           measure_player(options, &passes, request, result, failure);
}

bool measure(const struct measure_options *options, const struct progress *progress,
             struct measurement *result, struct failure *failure)
{
    result->video_path = options->game_frames.path;
    result->game_frames = game_frames_open(&options->game_frames, failure);
    if (!result->game_frames)
        return false;
    game_frames_settle(result->game_frames, options->game_frames.look_at.kind ||
                                                options->player.has_foot ||
                                                !box_is_empty(options->player.sprite));
    result->tiles = options->tile_px > 0 ? (struct tiles){.source = TILE_GIVEN, options->tile_px}
                                         : (struct tiles){.source = TILE_ASSUMED, ASSUMED_TILE_PX};

    debug_log_lap(options->debug, "grid");

    struct zoom_log *zoom_log = zoom_log_new();
    bool measured = find_and_measure(options, progress, zoom_log, result, failure);
    GArray *factors = measured || failure->status == STATUS_NOTHING
                          ? zoom_log_factors(zoom_log, result->video.grid.width)
                          : NULL;
    if (factors) {
        game_frames_steady(result->game_frames, factors);
        forget_player(result);
        result->choice = (struct choice){0};
        *failure = (struct failure){0};
        measured = find_and_measure(options, progress, NULL, result, failure);
        zoom_log_add_notes(zoom_log, result->video.grid.width, &result->notes);
    }
    zoom_log_free(zoom_log);
    game_frames_add_notes(result->game_frames, &result->notes);
    result->grade = grade_of(&result->analysis, &result->notes);
    return measured;
}

void measurement_free(struct measurement *measurement)
{
    game_frames_close(measurement->game_frames);
    forget_player(measurement);
}
