// A point says nothing of a sprite's size. That shows only when the sprite moves.
#include "base/numeric.h"
#include "detect/watch.h"

enum { RUN_UP_FRAMES = 100 }; // watched before the point's frame, in case nothing moves after it

static const double AMPLE_CLARITY = 6;
static const double LEAST_MERIT = 0.5, AMPLE_MERIT = 3;

// `mark` is the point, as a shape with no size.
static const struct shape *shape_nearest(const struct tracklet *tracklet, const struct shape *mark)
{
    const struct shape *nearest = tracklet_first(tracklet);
    while (nearest < tracklet_last(tracklet) && nearest->frame < mark->frame)
        nearest++;
    return nearest;
}

static double sizes_apart(const struct shape *shape, const struct shape *other)
{
    return hypot(shape_x(shape) - shape_x(other), shape_y(shape) - shape_y(other)) /
           box_size(shape->box);
}

// What does not show has stood still, so a tracklet is at the point if it begins or ends there.
static double merit_of(const struct tracklet *tracklet, const struct shape *mark)
{
    const struct shape *nearest = shape_nearest(tracklet, mark);
    if (nearest->scene != mark->scene)
        return 0;
    return fmin(tracklet->clarity, AMPLE_CLARITY) * exp(-squared(sizes_apart(nearest, mark)) / 2);
}

static bool shows_at(const struct tracklet *tracklet, const struct shape *mark)
{
    return tracklet_first(tracklet)->frame <= mark->frame &&
           tracklet_last(tracklet)->frame >= mark->frame;
}

// It was under the point, and not as a blink or a wave of something that stands.
static bool travels_through(const struct tracklet *tracklet, const struct shape *mark)
{
    const struct shape *nearest = shape_nearest(tracklet, mark);
    bool travels = false;
    for (const struct shape *at = tracklet_first(tracklet); at <= tracklet_last(tracklet); at++)
        travels |= sizes_apart(nearest, at) > 0.5;
    return travels && sizes_apart(nearest, mark) < 0.5 && merit_of(tracklet, mark) > LEAST_MERIT;
}

// NULL if none is better than `least_merit`. If something was seen moving through the point,
// nothing stood there, and what comes to the same place at another time is something else.
static const struct tracklet *tracklet_at(const GPtrArray *tracklets, const struct shape *mark,
                                          double least_merit)
{
    bool moving = false;
    for (guint i = 0; i < tracklets->len; i++)
        moving |= shows_at(tracklets->pdata[i], mark) && travels_through(tracklets->pdata[i], mark);
    const struct tracklet *best = NULL;
    least_merit = moving ? LEAST_MERIT : least_merit;
    for (guint i = 0; i < tracklets->len; i++) {
        double merit = merit_of(tracklets->pdata[i], mark);
        if (merit > least_merit && (!moving || shows_at(tracklets->pdata[i], mark))) {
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
