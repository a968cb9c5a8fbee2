#include "detect/detect.h"

#include "detect/methods.h"

#include <math.h>

char *candidate_as_options(const struct candidate *candidate, const struct grid *grid)
{
    struct box box = grid_box_to_video(grid, candidate->frame, candidate->box);
    return g_strdup_printf("--sprite %d,%d,%d,%d --at %d", box.x, box.y, box.width, box.height,
                           candidate->frame);
}

static bool find_at_frame(struct detect_context *context, struct position at,
                          struct failure *failure)
{
    if (at.kind != POSITION_UNSET &&
        !game_frames_find_frame(context->passes->game_frames, at, &context->at_frame, failure))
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
                     "frame` shows its coordinates, and --crop 0,0,%d,%d takes the whole picture",
                     what, area.x, area.y, area.width, area.height, info->video_width,
                     info->video_height);
}

static bool detect_by_box(const struct detect_context *context,
                          const struct detect_options *options, struct choice *choice,
                          struct failure *failure)
{
    struct box video_box = options->sprite;
    struct box around = box_grown(video_box, video_box.width, video_box.height);
    const struct game_frames_info *info = game_frames_info(context->passes->game_frames);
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

static bool detect_by_foot(const struct detect_context *context,
                           const struct detect_options *options, struct choice *choice,
                           struct failure *failure)
{
    const struct game_frames_info *info = game_frames_info(context->passes->game_frames);
    double complex foot =
        grid_point_to_game(&info->grid, context->at_frame, options->foot_x + I * options->foot_y);
    double x = floor(creal(foot) + 0.5);
    double y = floor(cimag(foot) + 0.5);
    if (x < 0 || y < 0 || x >= info->grid.width || y >= info->grid.height)
        return fail_outside(info, "the --foot point", failure);
    return detect_by_point(context, (struct point){(int)x, (int)y}, choice, failure);
}

bool detect_player(const struct passes *passes, const struct detect_options *options,
                   int first_frame, int last_frame, struct choice *choice, struct failure *failure)
{
    struct detect_context context = {passes, first_frame, last_frame, first_frame};
    if (!find_at_frame(&context, options->at, failure))
        return false;
    bool done;
    if (!box_is_empty(options->sprite))
        done = detect_by_box(&context, options, choice, failure);
    else if (options->sprite_image)
        done = detect_by_file(&context, options->sprite_image, choice, failure);
    else if (options->has_foot)
        done = detect_by_foot(&context, options, choice, failure);
    else
        done = detect_unaided(&context, choice, failure);
    choice->at_frame = context.at_frame;
    debug_log_lap(passes->debug, "detect");
    return done;
}
