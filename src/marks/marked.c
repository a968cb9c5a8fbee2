#include "marks/marked.h"

#include "base/words.h"
#include "marks/copy.h"
#include "marks/footholds.h"
#include "marks/overlay.h"
#include "marks/scrolling.h"

#include <limits.h>

// Marks that stand alone get an overview of whole parts of this length, so that a further
// mark seldom needs a new one, and a long video is not read to its end.
enum { PART_FRAMES = 1800 };

bool unmarked_measure(const struct measure_options *options, bool marks_only,
                      struct progress *progress, struct unmarked *unmarked, struct failure *failure)
{
    unmarked->marks_only = marks_only;
    if (marks_only) {
        unmarked->measurement.video_path = options->game_frames.path;
        unmarked->measurement.game_frames = game_frames_open(&options->game_frames, failure);
        return unmarked->measurement.game_frames != NULL;
    }
    if (measure(options, progress, &unmarked->measurement, &unmarked->outcome) ||
        unmarked->outcome.status == STATUS_NOTHING)
        return true;
    *failure = unmarked->outcome;
    return false;
}

void unmarked_free(struct unmarked *unmarked)
{
    measurement_free(&unmarked->measurement);
    overview_free(&unmarked->overview);
    *unmarked = (struct unmarked){0};
}

struct range {
    int first, last;
};

static bool find_range(const struct measure_options *options, struct game_frames *game_frames,
                       struct range *range, struct failure *failure)
{
    struct failure past_the_end;
    if (!options->to.kind ||
        !game_frames_find_frame(game_frames, options->to, &range->last, &past_the_end))
        range->last = INT_MAX;
    return game_frames_find_frame(game_frames, options->from, &range->first, failure);
}

static bool add_fixes(const struct measure_options *options, struct game_frames *game_frames,
                      struct range range, GArray *marks, struct failure *failure)
{
    for (int i = 0; i < options->fix_count; i++) {
        const struct fix_option *fix = &options->fixes[i];
        struct mark mark = {.foot = fix->x + I * fix->y, .scenery = NAN};
        if (!game_frames_find_frame(game_frames, fix->at, &mark.frame, failure))
            return false;
        if (mark.frame < range.first || mark.frame > range.last)
            return fail_with(failure, STATUS_USAGE,
                             "the --fix in frame %d lies outside --from and --to. Drop it, or "
                             "measure more of the clip.",
                             mark.frame);
        marks_add(marks, mark);
    }
    return true;
}

static bool move_to_game(const struct game_frames_info *video, int frame, double complex *point,
                         struct failure *failure)
{
    if (!is_marked(*point))
        return true;
    if (!box_holds((struct box){0, 0, video->video_width, video->video_height},
                   (int)lround(creal(*point)), (int)lround(cimag(*point))))
        return fail_with(failure, STATUS_USAGE,
                         "the mark at %g,%g in frame %d lies outside the picture. Read the point "
                         "off `jumpscope frame --at %d`.",
                         creal(*point), cimag(*point), frame, frame);
    double complex place = grid_point_to_game(&video->grid, frame, *point);
    *point = round(creal(place)) + I * round(cimag(place));
    return true;
}

static void add_marks_within(const GArray *source, struct range range, GArray *target)
{
    for (guint i = 0; i < source->len; i++)
        if (marks_at(source, i)->frame >= range.first && marks_at(source, i)->frame <= range.last)
            marks_add(target, *marks_at(source, i));
}

// Fills `placed` anew, in game pixels.
static bool place_marks(const GArray *given, const struct game_frames_info *video, GArray *placed,
                        struct failure *failure)
{
    g_array_set_size(placed, 0);
    for (guint i = 0; i < given->len; i++) {
        struct mark mark = *marks_at(given, i);
        if (!move_to_game(video, mark.frame, &mark.foot, failure) ||
            !move_to_game(video, mark.frame, &mark.scenery, failure))
            return false;
        marks_add(placed, mark);
    }
    return true;
}

static bool has_foot(const GArray *marks)
{
    for (guint i = 0; i < marks->len; i++)
        if (is_marked(marks_at(marks, i)->foot))
            return true;
    return false;
}

// Whether there is a track, and of the sprite that the user means.
static bool keeps_track(const struct unmarked *unmarked, const GArray *marks, struct notes *notes)
{
    const struct measurement *tracked = &unmarked->measurement;
    bool unconfirmed =
        tracked->choice.method == CHOICE_AUTOMATIC &&
        (unmarked->outcome.status == STATUS_NOTHING || overlay_refutes(&tracked->track, marks));
    if (!has_foot(marks) || (tracked->track.count > 0 && !unconfirmed))
        return true;
    notes_remark(notes, "marks-alone",
                 "The marked sprite was not tracked, so only the marks were measured.");
    return false;
}

static void copy_track(const struct measurement *tracked, struct measurement *result)
{
    result->game_frames = tracked->game_frames;
    result->video = tracked->video;
    result->tiles = tracked->tiles;
    result->choice = tracked->choice;
    result->track = track_copy(&tracked->track);
    struct notes of_pictures = tracked->notes;
    of_pictures.warnings.count =
        MIN(of_pictures.warnings.count, tracked->before_analysis.warnings.count);
    of_pictures.remarks.count =
        MIN(of_pictures.remarks.count, tracked->before_analysis.remarks.count);
    notes_append(&result->notes, &of_pictures);
}

// A track without a player, from just before the first mark until just after the last.
static bool copy_overview(const struct measure_options *options, const GArray *marks,
                          struct range range, struct progress *progress, struct overview *overview,
                          struct measurement *result, struct failure *failure)
{
    int first = range.first;
    int last = first;
    if (marks->len > 0) {
        first = MAX(marks_at(marks, 0)->frame - FOOTHOLD_FRAMES, range.first);
        last = MIN(marks_at(marks, marks->len - 1)->frame + FOOTHOLD_FRAMES, range.last);
    }
    if (!overview_take(options, first - (first - range.first) % PART_FRAMES,
                       MIN(last - (last - range.first) % PART_FRAMES + PART_FRAMES - 1, range.last),
                       progress, overview, failure))
        return false;
    const struct measurement *whole = &overview->measurement;
    result->game_frames = whole->game_frames;
    result->video = whole->video;
    notes_append(&result->notes, &whole->notes);
    result->tiles = whole->tiles;
    const struct observation *start = overlay_observation(&whole->track, first);
    if (!start || marks->len == 0)
        return true;
    result->tiles.offset_x_px -= start->camera_x;
    result->tiles.offset_y_px -= start->camera_y;
    result->track = track_part(&whole->track, first, last);
    result->track.noisy = true;
    return true;
}

// A track may end before the video does.
static bool check_frames(const GArray *marks, struct measurement *result, struct failure *failure)
{
    int last = marks->len > 0 ? marks_at(marks, marks->len - 1)->frame : -1;
    if (last < 0 || overlay_observation(&result->track, last))
        return true;
    struct picture picture = picture_new(result->video.grid.width, result->video.grid.height);
    double time_s = 0;
    enum read_result read = game_frames_read(result->game_frames, last, &picture, &time_s, failure);
    picture_free(&picture);
    if (read == READ_END)
        return fail_with(
            failure, STATUS_USAGE,
            "the mark in frame %d lies past the end of the video. Frames count from 0.", last);
    notes_remark(&result->notes, "marks-unused", "Some marks lie outside the frames measured.");
    return read == READ_PICTURE;
}

static void note_idle_full_marks(const GArray *marks, struct measurement *result)
{
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        bool used = !mark->full;
        for (int j = 0; j < result->analysis.jump_count; j++) {
            const struct jump *jump = &result->analysis.jumps[j];
            used |= jump->marked_full && mark->frame >= jump->takeoff_frame &&
                    (jump->landing_frame == NO_FRAME || mark->frame <= jump->landing_frame);
        }
        if (!used)
            notes_remark(&result->notes, "marks-unused",
                         "Frame %d is marked as part of a full jump, but no jump was seen there.",
                         mark->frame);
    }
}

static bool repeat_unmarked(const struct unmarked *unmarked, struct marked *marked,
                            struct failure *failure)
{
    const struct measurement *tracked = &unmarked->measurement;
    *marked = (struct marked){*tracked, .borrows_all = true};
    marked->measurement.notes = (struct notes){0};
    notes_append(&marked->measurement.notes, &tracked->notes);
    *failure = unmarked->outcome;
    return failure->status == STATUS_DONE;
}

bool marked_measure(const struct measure_options *options, struct unmarked *unmarked,
                    const GArray *marks, struct progress *progress, struct marked *marked,
                    struct failure *failure)
{
    const struct measurement *tracked = &unmarked->measurement;
    struct measurement *result = &marked->measurement;
    if (marks->len == 0 && options->fix_count == 0 && !unmarked->marks_only)
        return repeat_unmarked(unmarked, marked, failure);
    result->video_path = tracked->video_path;

    struct range range;
    g_autoptr(GArray) fixes = marks_new();
    g_autoptr(GArray) given = marks_new();
    g_autoptr(GArray) placed = marks_new();
    if (!find_range(options, tracked->game_frames, &range, failure) ||
        !add_fixes(options, tracked->game_frames, range, fixes, failure))
        return false;
    add_marks_within(marks, range, given);
    int outside = (int)(marks->len - given->len);
    if (outside > 0)
        notes_remark(&result->notes, "marks-unused",
                     "The marks in %d frame%s lie outside --from and --to.", outside,
                     plural(outside));
    add_marks_within(fixes, range, given);
    if (!unmarked->marks_only && !place_marks(given, &tracked->video, placed, failure))
        return false;
    bool alone = unmarked->marks_only || !keeps_track(unmarked, placed, &result->notes);
    if (!alone)
        copy_track(tracked, result);
    else if (!copy_overview(options, given, range, progress, &unmarked->overview, result,
                            failure) ||
             !place_marks(given, &result->video, placed, failure) ||
             !scrolling_follow(placed, result, failure))
        return false;
    if (!check_frames(placed, result, failure))
        return false;
    overlay_marks(&result->track, placed, result->video.grid.scale_y);
    if (alone)
        footholds_add(&result->track, &result->notes);
    game_frames_add_notes(result->game_frames, options->tile_px > 0, &result->notes);
    bool measured = measure_track(options, result, failure);
    note_idle_full_marks(placed, result);
    return measured ||
           (result->choice.count == 0 &&
            fail_with(failure, STATUS_NOTHING,
                      "the marks show no jump. Mark every frame of one, from just before the "
                      "takeoff until just after the landing."));
}

void marked_free(struct marked *marked)
{
    marked->measurement.game_frames = NULL;
    if (marked->borrows_all)
        notes_free(&marked->measurement.notes);
    else
        measurement_free(&marked->measurement);
    *marked = (struct marked){0};
}
