#include "camera/walk.h"

struct walk walk_new(const struct decoded_frame *start, int direction)
{
    return (struct walk){direction,
                         camera_new(&start->picture, direction),
                         {.frame = start->frame, start->time_s, &start->picture},
                         .flow = start->flow};
}

void walk_free(struct walk *walk)
{
    camera_free(walk->camera);
}

void walk_step(struct walk *walk, const struct decoded_frame *next, struct box player)
{
    struct flow *flow = &walk->step_flow;
    *flow = walk->direction > 0 ? next->flow : walk->flow;
    walk->flow = next->flow;
    struct camera_step step = camera_follow(walk->camera, &next->picture, flow, player);
    struct view view = {walk->now.view.x + walk->direction * step.x_px,
                        walk->now.view.y + walk->direction * step.y_px,
                        walk->now.view.log_zoom + walk->direction * step.log_zoom,
                        walk->now.view.turn_rad + walk->direction * step.turn_rad};
    walk->now = (struct viewed_frame){next->frame, next->time_s, &next->picture, view, flow, step};
}
