#include "detect/detect.h"

#include "detect/methods.h"

#include <math.h>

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
        grid_box_to_video(&info->grid, (struct box){0, 0, info->grid.width, info->grid.height});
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
    struct box box = box_overlap(grid_box_to_game(&info->grid, video_box), area);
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

static bool detect(const struct detect_context *context, const struct detect_options *options,
                   struct choice *choice, struct failure *failure)
{
    if (!box_is_empty(options->sprite))
        return detect_by_box(context, options, choice, failure);
    if (options->sprite_image)
        return detect_by_file(context, options->sprite_image, choice, failure);
    if (!options->has_foot)
        return detect_automatically(context, choice, failure);

    const struct grid *grid = &game_frames_info(context->game_frames)->grid;
    double x = floor(grid_to_game_x(grid, options->foot_x) + 0.5);
    double y = floor(grid_to_game_y(grid, options->foot_y) + 0.5);
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height)
        return fail_outside(game_frames_info(context->game_frames), "the --foot point", failure);
    return detect_by_point(context, (struct point){(int)x, (int)y}, choice, failure);
}

bool detect_player(struct game_frames *game_frames, const struct detect_options *options,
                   int first_frame, int last_frame, const struct progress *progress,
                   struct choice *choice, struct notes *notes, struct failure *failure)
{
    struct detect_context context = {game_frames, first_frame, last_frame,
                                     first_frame, progress,    notes};
    if (!find_at_frame(&context, options->at, failure) ||
        !detect(&context, options, choice, failure))
        return false;
    choice->at_frame = context.at_frame;
    return true;
}
