#include "measure.h"

#include "camera/zoom.h"
#include "detect/diagnosis.h"
#include "grade/doubts.h"
#include "movement/movement.h"
#include "track/coarse.h"

#include <limits.h>
#include <math.h>

// Of the frames in which the player is sought, which tracking reads again.
enum { KEPT_BYTES = 96 << 20 };
// How far back from the player's first box --quick goes.
enum { QUICK_RUN_UP_FRAMES = 300 };

static struct point to_game(const struct grid *grid, int frame, double video_x, double video_y)
{
    double complex point = grid_point_to_game(grid, frame, video_x + I * video_y);
    return (struct point){(int)lround(creal(point)), (int)lround(cimag(point))};
}

static bool find_range(const struct measure_options *options, struct game_frames *game_frames,
                       struct track_request *request, struct failure *failure)
{
    int second = 0;
    if (!game_frames_find_frame(game_frames, (struct position){POSITION_FRAME, 1}, &second,
                                failure))
        return failure->status == STATUS_USAGE &&
               fail_with(failure, STATUS_NOTHING,
                         "%s is a single picture. Give a video, or the whole folder of numbered "
                         "pictures.",
                         options->game_frames.path);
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

static bool find_fixes(const struct measure_options *options, struct game_frames *game_frames,
                       const struct track_request *request, struct fix *fixes,
                       struct failure *failure)
{
    for (int i = 0; i < options->fix_count; i++)
        if (!find_fix(&options->fixes[i], game_frames, request, &fixes[i], failure))
            return false;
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

static bool has_jump(const struct analysis *analysis)
{
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].kind != JUMP_FALL)
            return true;
    return false;
}

static void analyse(const struct measure_options *options, struct measurement *result)
{
    result->before_analysis = result->notes;
    result->clock = clock_recover(
        &result->track, (struct clock_options){options->game_frames.fps, options->tick_rate},
        &result->notes);
    debug_log_lap(options->debug, "timing");
    result->analysis = analysis_run(&result->track, result->clock.tick_rate, result->tiles.size_px);
    doubts_note(&result->track, &result->analysis, &result->notes);
    debug_log_lap(options->debug, "motion");
}

bool measure_track(const struct measure_options *options, struct measurement *result,
                   struct failure *failure)
{
    analyse(options, result);
    result->steering =
        movement_find(&result->track, &result->analysis, result->clock.tick_rate, &result->notes);
    debug_log_lap(options->debug, "movement");
    result->grade = grade_of(&result->analysis, &result->notes);
    return has_jump(&result->analysis) ||
           fail_for_lack_of_jumps(&result->track, result->analysis.jump_count > 0, failure);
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

// What the looks at an unfinished track have shown.
struct interim {
    const struct measure_options *options;
    const struct progress *progress;
    const struct measurement *measurement;
    int level;  // the best grade of a rule so far, or -1
    int stalls; // looks since then
    bool enough;
};

static bool review_track(void *context, struct track *so_far)
{
    struct interim *interim = context;
    struct measurement part = {.track = *so_far, .tiles = interim->measurement->tiles};
    analyse(interim->options, &part);
    part.grade = grade_of(&part.analysis, &part.notes);
    int level = (int)part.grade.level;
    if (part.analysis.model_count > 0) {
        const struct model *model = &part.analysis.models[0];
        g_autofree char *words =
            g_strdup_printf("%.0f px in %.2f s, %s", model->height_px,
                            model->ticks_to_apex / part.clock.tick_rate, grade_names[level]);
        progress_answer(interim->progress, words);
        interim->stalls = level > interim->level ? 0 : interim->stalls + 1;
        interim->level = MAX(level, interim->level);
        // A poor grade gets one more chance.
        interim->enough = level == GRADE_GOOD || interim->stalls > (level == GRADE_POOR);
    }
    part.track = (struct track){0};
    forget_player(&part);
    return !interim->enough;
}

static bool track_player(const struct measure_options *options, const struct passes *passes,
                         struct track_request request, struct measurement *result,
                         struct failure *failure)
{
    request.seed_frame = result->choice.candidates[0].frame;
    request.seed_box = result->choice.candidates[0].box;
    request.foot_pinned = options->player.has_foot && result->choice.method != CHOICE_POINT;
    request.pin = (struct fix){result->choice.at_frame,
                               to_game(&result->video.grid, result->choice.at_frame,
                                       options->player.foot_x, options->player.foot_y)};
    int first_frame = request.first_frame;
    if (options->quick)
        request.first_frame =
            MAX(first_frame, (request.foot_pinned ? request.pin.frame : request.seed_frame) -
                                 QUICK_RUN_UP_FRAMES);
    struct interim interim = {options, passes->progress, result, .level = -1};
    if (options->quick || (passes->progress && passes->progress->answer))
        request.review = (struct review){review_track, &interim, options->quick};

    struct track *track = &result->track;
    if (!coarse_track(passes, &request, options->tile_px, track, &result->tiles, failure))
        return false;
    start_camera_at_zero(track, &result->tiles);
    if (request.foot_pinned &&
        track->observations[request.pin.frame - request.first_frame].sighting != SIGHTING_SEEN)
        notes_warn(&result->notes, "foot-unsure",
                   "The player was not seen in frame %d, so --foot was not used and the lowest "
                   "pixel counts as the foot. Give an --at in which it is in full view.",
                   request.pin.frame);
    if (options->quick && (interim.enough || request.first_frame > first_frame))
        notes_remark(&result->notes, "measured-in-part",
                     "With --quick, only frames %d to %d were measured.", request.first_frame,
                     request.first_frame + track->count - 1);
    return true;
}

// Poses and scenery repeat only at one scale, so a track that shows a zoom is made again without
// it.
static bool track_steadily(const struct measure_options *options, const struct passes *passes,
                           struct track_request request, struct fix *fixes,
                           struct measurement *result, struct failure *failure)
{
    const struct notes before = result->notes;
    if (!track_player(options, passes, request, result, failure))
        return false;
    struct candidate *candidates = result->choice.candidates;
    struct box in_video[MOST_LISTED] = {0};
    for (int i = 0; i < result->choice.count; i++)
        in_video[i] =
            grid_box_to_video(&result->video.grid, candidates[i].frame, candidates[i].box);
    struct notes of_zoom = {0};
    if (!zoom_steady(&result->track, result->game_frames, &of_zoom))
        return true;
    notes_rewind(&result->notes, &before);
    notes_append(&result->notes, &of_zoom);
    notes_free(&of_zoom);
    const struct grid *steady = &game_frames_info(result->game_frames)->grid;
    for (int i = 0; i < result->choice.count; i++)
        candidates[i].box = box_overlap(grid_box_to_game(steady, candidates[i].frame, in_video[i]),
                                        (struct box){0, 0, steady->width, steady->height});
    result->video.grid = *steady;
    track_free(&result->track);
    result->track = (struct track){0};
    return find_fixes(options, result->game_frames, &request, fixes, failure) &&
           track_player(options, passes, request, result, failure);
}

// Nobody pointed this sprite out, so its track must show that it is a player.
static bool confirm_player(struct measurement *result, struct failure *failure)
{
    bool jumps = has_jump(&result->analysis);
    const struct model *model = analysis_main_model(&result->analysis);
    // Any hops fit a rule that may call each of them cut short.
    bool ruled =
        model && result->analysis.has_article && !notes_has(&result->notes.warnings, "rule-misfit");
    double ruled_ticks = ruled ? model->jump_count * model->ticks_to_apex : 0;
    if (choice_confirm(&result->choice, &result->track, jumps, ruled_ticks, &result->video.grid,
                       &result->notes, failure))
        return true;
    if (jumps)
        forget_player(result); // figures of something that is no player would mislead
    return false;
}

static bool find_and_measure(const struct measure_options *options, struct progress *progress,
                             struct measurement *result, struct failure *failure)
{
    result->video = *game_frames_info(result->game_frames);
    g_autofree struct fix *fixes = g_new(struct fix, options->fix_count);
    struct track_request request = {.fixes = fixes, .fix_count = options->fix_count};
    if (!find_range(options, result->game_frames, &request, failure) ||
        !find_fixes(options, result->game_frames, &request, fixes, failure))
        return false;
    struct passes passes = {result->game_frames, progress, &result->notes, options->debug};
    if (box_is_empty(options->player.sprite))
        game_frames_keep(result->game_frames, KEPT_BYTES);
    if (!detect_player(&passes, &options->player, request.first_frame, request.last_frame,
                       &result->choice, failure))
        return false;
    bool measured = result->choice.count > 0 &&
                    track_steadily(options, &passes, request, fixes, result, failure) &&
                    measure_track(options, result, failure);
    bool readable = failure->status == STATUS_DONE || failure->status == STATUS_NOTHING;
    return result->choice.method == CHOICE_AUTOMATIC && readable ? confirm_player(result, failure)
                                                                 : measured;
}

bool measure(const struct measure_options *options, struct progress *progress,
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

    bool measured = find_and_measure(options, progress, result, failure);
    game_frames_add_notes(result->game_frames, options->tile_px > 0, &result->notes);
    grade_free(&result->grade);
    result->grade = grade_of(&result->analysis, &result->notes);
    return measured;
}

void measurement_free(struct measurement *measurement)
{
    game_frames_close(measurement->game_frames);
    forget_player(measurement);
}
