#include "detect/detect.h"

#include "detect/methods.h"

#include <math.h>

enum { RUN_UP_FRAMES = 100 }; // watched before a point's frame, in case nothing moves after it

struct detector {
    struct detect_context context;
    const struct detect_options *options;
    struct watch *watch;         // of the latest pass
    struct point_search *point;  // for a point alone
    struct automatic *automatic; // when nothing is given
};

char *candidate_as_options(const struct candidate *candidate, const struct grid *grid)
{
    struct box box = grid_box_to_video(grid, candidate->frame, candidate->box);
    return g_strdup_printf("--sprite %d,%d,%d,%d --at %d", box.x, box.y, box.width, box.height,
                           candidate->frame);
}

static bool find_at_frame(struct detect_context *context, struct position at,
                          struct failure *failure)
{
    context->at_frame = context->first_frame;
    if (at.kind != POSITION_UNSET &&
        !game_frames_find_frame(context->game_frames, at, &context->at_frame, failure))
        return false;
    if (context->at_frame < context->first_frame || context->at_frame > context->last_frame)
        return fail_with(failure, STATUS_USAGE,
                         "--at is frame %d, outside the part that --from and --to select; "
                         "choose a frame within it",
                         context->at_frame);
    return true;
}

static bool fail_outside(const struct game_frames_info *info, const char *what,
                         struct failure *failure)
{
    struct box area =
        grid_box_to_video(&info->grid, 0, (struct box){0, 0, info->grid.width, info->grid.height});
    if (area.width >= info->video_width && area.height >= info->video_height)
        return fail_with(
            failure, STATUS_USAGE,
            "%s lies outside the picture, which is %dx%d; `jumpscope frame` shows its coordinates",
            what, info->video_width, info->video_height);
    return fail_with(failure, STATUS_USAGE,
                     "%s lies outside the picture of the game, which is at %d,%d,%d,%d; `jumpscope "
                     "frame` shows its coordinates",
                     what, area.x, area.y, area.width, area.height);
}

static bool detect_by_box(const struct detect_context *context,
                          const struct detect_options *options, struct choice *choice,
                          struct failure *failure)
{
    struct box video_box = options->sprite;
    struct box around = box_grown(video_box, video_box.width, video_box.height);
    const struct game_frames_info *info = game_frames_info(context->game_frames);
    struct box area = {0, 0, info->grid.width, info->grid.height};
    struct box box = box_overlap(grid_box_to_game(&info->grid, context->at_frame, video_box), area);
    if (box_is_empty(box))
        return fail_outside(info, "the --sprite box", failure);
    if (options->has_foot && !box_holds(around, (int)options->foot_x, (int)options->foot_y))
        return fail_with(failure, STATUS_USAGE,
                         "the --foot point is far from the --sprite box; read both off the same "
                         "picture, `jumpscope frame --at %d`",
                         context->at_frame);
    *choice = (struct choice){CHOICE_BOX, {{context->at_frame, box, 1, 0}}, .count = 1};
    return true;
}

static bool start(struct detector *detector, struct failure *failure)
{
    const struct detect_options *options = detector->options;
    if (!box_is_empty(options->sprite) || options->sprite_image)
        return true;
    if (!options->has_foot) {
        detector->automatic =
            automatic_new(&game_frames_info(detector->context.game_frames)->grid, options->wary);
        return true;
    }
    const struct game_frames_info *info = game_frames_info(detector->context.game_frames);
    double complex foot = grid_point_to_game(&info->grid, detector->context.at_frame,
                                             options->foot_x + I * options->foot_y);
    double x = floor(creal(foot) + 0.5);
    double y = floor(cimag(foot) + 0.5);
    if (x < 0 || y < 0 || x >= info->grid.width || y >= info->grid.height)
        return fail_outside(info, "the --foot point", failure);
    detector->point = point_search_new(detector->context.at_frame, (struct point){(int)x, (int)y});
    return true;
}

struct detector *detector_new(struct detect_context context, const struct detect_options *options,
                              struct failure *failure)
{
    struct detector *detector = g_new(struct detector, 1);
    *detector = (struct detector){context, .options = options};
    if (find_at_frame(&detector->context, options->at, failure) && start(detector, failure))
        return detector;
    detector_free(detector);
    return NULL;
}

void detector_free(struct detector *detector)
{
    if (!detector)
        return;
    g_clear_pointer(&detector->watch, watch_free);
    g_clear_pointer(&detector->point, point_search_free);
    g_clear_pointer(&detector->automatic, automatic_free);
    g_free(detector);
}

int detector_start_pass(struct detector *detector)
{
    const struct detect_context *context = &detector->context;
    int frame = context->first_frame;
    if (!detector->watch && detector->point)
        frame = MAX(context->at_frame - RUN_UP_FRAMES, frame);
    else if (!detector->watch && detector->automatic)
        frame = context->at_frame;
    else if (!detector->automatic || automatic_saw_jump(detector->automatic) ||
             detector->watch->first_frame == frame)
        return -1; // otherwise nothing jumped after --at, and the frames before it get their turn
    g_clear_pointer(&detector->watch, watch_free);
    detector->watch = watch_new(context->game_frames, frame);
    return frame;
}

bool detector_step(struct detector *detector, const struct viewed_frame *viewed, struct box *player)
{
    watch_step(detector->watch, viewed);
    return detector->point ? point_search_step(detector->point, detector->watch, player)
                           : automatic_step(detector->automatic, detector->watch, viewed, player);
}

bool detector_choose(struct detector *detector, struct choice *choice, struct failure *failure)
{
    const struct detect_context *context = &detector->context;
    bool done;
    if (detector->point)
        done = point_search_choose(detector->point, detector->watch, choice, failure);
    else if (detector->automatic)
        done = automatic_choose(detector->automatic, detector->watch, choice, failure);
    else if (box_is_empty(detector->options->sprite))
        done = detect_by_file(context, detector->options->sprite_image, choice, failure);
    else
        done = detect_by_box(context, detector->options, choice, failure);
    choice->at_frame = context->at_frame;
    return done;
}
