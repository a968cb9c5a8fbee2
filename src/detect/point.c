// A point says nothing of a sprite's size. That shows only when the sprite moves.
#include "detect/watch.h"

enum { RUN_UP_FRAMES = 100 }; // watched before the point's frame, in case nothing moves after it

static const double AMPLE_CLARITY = 6;
static const double LEAST_MERIT = 0.5, AMPLE_MERIT = 3;

// What does not show has stood still, so a tracklet is at the point if it begins or ends there.
// `mark` is the point, as a shape with no size.
static double merit_of(const struct tracklet *tracklet, const struct shape *mark)
{
    const struct shape *nearest = tracklet_first(tracklet);
    while (nearest < tracklet_last(tracklet) && nearest->frame < mark->frame)
        nearest++;
    double sizes = hypot(shape_x(nearest) - shape_x(mark), shape_y(nearest) - shape_y(mark)) /
                   box_size(nearest->box);
    if (nearest->scene != mark->scene)
        return 0;
    return fmin(tracklet->clarity, AMPLE_CLARITY) * exp(-sizes * sizes / 2);
}

// NULL if none is better than `least_merit`.
static const struct tracklet *tracklet_at(const GPtrArray *tracklets, const struct shape *mark,
                                          double least_merit)
{
    const struct tracklet *best = NULL;
    for (guint i = 0; i < tracklets->len; i++) {
        double merit = merit_of(tracklets->pdata[i], mark);
        if (merit > least_merit) {
            best = tracklets->pdata[i];
            least_merit = merit;
        }
    }
    return best;
}

bool detect_by_point(const struct detect_context *context, struct point point,
                     struct choice *choice, struct failure *failure)
{
    struct watch *watch = watch_start(
        context, MAX(context->at_frame - RUN_UP_FRAMES, context->first_frame), context->last_frame);
    while (watch->now.frame < context->at_frame && watch_step(watch))
        continue;
    struct shape mark = watch->now;
    mark.box = (struct box){point.x / watch->factor, point.y / watch->factor, 0, 0};
    // Shapes come late, so those from before the point's frame are not yet the last word.
    while (watch_step(watch) && (watch->now.time_s < mark.time_s + 1 ||
                                 !tracklet_at(watch->tracklets, &mark, AMPLE_MERIT)))
        continue;

    *choice = (struct choice){.method = CHOICE_POINT};
    const struct tracklet *tracklet = tracklet_at(watch->tracklets, &mark, LEAST_MERIT);
    if (tracklet)
        choice->candidates[choice->count++] = watch_candidate(
            watch, &(struct sprite){.seed = sprite_seed(tracklet, watch->screen), .score = 1});
    return watch_stop(watch, failure) &&
           (choice->count > 0 ||
            fail_with(failure, STATUS_NOTHING,
                      "nothing moves away from the --foot point in frame %d; check the point and "
                      "--at with `jumpscope frame`, or give a box with --sprite",
                      context->at_frame));
}
