#include "detect/watch.h"

struct watch *watch_start(const struct detect_context *context, int first_frame, int last_frame)
{
    struct game_frames *frames = context->passes->game_frames;
    const struct grid *grid = &game_frames_info(frames)->grid;
    int factor = grid->source == GRID_UNKNOWN && !grid->lens ? coarseness(grid->height) : 1;
    factor = MIN(factor, grid->width);
    if (factor > 1)
        game_frames_shrink(frames, factor);
    struct watch *watch = g_new(struct watch, 1);
    *watch = (struct watch){context,
                            factor,
                            {0, 0, grid->width, grid->height},
                            {.frame = first_frame - 1},
                            tracklets_new(),
                            window_new(frames, SHORT_WINDOW_FRAMES),
                            .finder = shape_finder_new(grid->width, grid->height)};
    window_start(watch->window, first_frame, last_frame);
    return watch;
}

bool watch_step(struct watch *watch)
{
    window_keep_from(watch->window, watch->now.frame);
    const struct decoded_frame *next = window_get(watch->window, watch->now.frame + 1);
    if (!next) {
        for (const struct shapes *shapes; (shapes = shapes_find_last(watch->finder));)
            tracklets_add(watch->tracklets, shapes, watch->screen);
        return false;
    }
    if (watch->walk.camera)
        walk_step(&watch->walk, next, (struct box){0});
    else
        watch->walk = walk_new(next, 1);
    const struct viewed_frame *viewed = &watch->walk.now;
    watch->now = (struct shape){viewed->frame, viewed->time_s,
                                watch->now.scene + (!viewed->flow || viewed->flow->cut),
                                .camera = view_rounded(viewed->view)};
    const struct shapes *shapes = shapes_find(watch->finder, viewed);
    if (shapes)
        tracklets_add(watch->tracklets, shapes, watch->screen);
    count_search_frame(watch->context);
    return true;
}

struct candidate watch_candidate(const struct watch *watch, const struct sprite *sprite)
{
    return (struct candidate){sprite->seed.frame, box_scaled(sprite->seed.box, watch->factor),
                              sprite->score, sprite->behaviour.arc_count};
}

bool watch_stop(struct watch *watch, struct failure *failure)
{
    bool read = window_stop(watch->window, failure);
    window_free(watch->window);
    if (watch->walk.camera)
        walk_free(&watch->walk);
    shape_finder_free(watch->finder);
    g_ptr_array_unref(watch->tracklets);
    if (watch->factor > 1)
        game_frames_shrink(watch->context->passes->game_frames, 1);
    g_free(watch);
    return read;
}
