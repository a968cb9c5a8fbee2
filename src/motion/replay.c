#include "motion/replay.h"

#include <math.h>

#include "base/numeric.h"

static double step_of(const struct fit_context *context, const struct alignment *alignment,
                      int observation)
{
    const struct observation *shown = &context->trace->track->observations[observation];
    return (shown->tick + shown->phase_ticks) * context->stride - alignment->takeoff;
}

// The rule's height at takeoff in the world, which the pixels give only to within a pixel.
static double base_px(const struct fit_context *context, const struct alignment *alignment,
                      const double *flown_px)
{
    double sum = 0;
    double weight = 0;
    for (int i = alignment->first; i <= alignment->last; i++) {
        const struct trace_point *point = &context->trace->points[i];
        sum += point->weight * (point->body_px -
                                height_between_px(flown_px, alignment_step(context, alignment, i)));
        weight += point->weight;
    }
    return sum / weight;
}

struct replay replay_member(const struct families *families, const struct member *member,
                            double zero_px, struct heights *heights)
{
    const struct fit_context *context = &families->context;
    const struct trace *trace = context->trace;
    const struct hypothesis *hypothesis = &families->items[member->family].search.best.hypothesis;
    const struct alignment *alignment = &member->alignment;
    int last_observation = trace->points[alignment->last].observation;
    if (member->extent == EXTENT_WHOLE && alignment->last + 1 == alignment->arc->end)
        last_observation = trace->points[alignment->arc->end].observation - 1;
    struct apex apex = hypothesis_apex(hypothesis, alignment->release_step);
    double last_step = fmax(step_of(context, alignment, last_observation), 0);
    int steps = MAX((int)last_step, apex.step) + context->stride + 1;
    g_autofree double *flown_px = g_new(double, steps + 1);
    hypothesis_fly(hypothesis, alignment->release_step, 0, steps, flown_px);

    double ground_px = base_px(context, alignment, flown_px);
    struct replay replay = {.points = alignment_points(alignment),
                            .top_px = apex.height_px,
                            .lost_px =
                                hypothesis_apex(hypothesis, HELD).height_px - apex.height_px};
    double seen_top_px = 0;
    for (int point = alignment->first; point <= alignment->last; point++) {
        double height_px = height_between_px(flown_px, alignment_step(context, alignment, point));
        double error_px = fabs(trace->points[point].body_px - ground_px - height_px);
        replay.max_error_px = fmax(replay.max_error_px, trace->points[point].stray ? 0 : error_px);
        replay.squared_errors += trace->points[point].weight * squared(error_px);
        seen_top_px = fmax(seen_top_px, height_px);
    }
    for (int i = last_observation; i >= 0 && step_of(context, alignment, i) > 0; i--)
        heights[i].model_px =
            ground_px +
            height_between_px(flown_px, fmin(step_of(context, alignment, i), steps - 1)) - zero_px;

    // The top may have passed in a gap, or between the last picture in the air and the landing.
    bool passed = member->extent == EXTENT_WHOLE && last_step + (context->stride - 1) >= apex.step;
    replay.unseen_px = passed ? apex.height_px - seen_top_px : 0;
    replay.reaches_apex =
        member->extent == EXTENT_RISE ||
        (member->extent == EXTENT_WHOLE && (passed || apex.height_px - seen_top_px < 1));
    int step = 1;
    while (step < apex.step && flown_px[step] < apex.height_px - 0.5)
        step++;
    replay.ticks_to_apex = (double)step / context->stride;
    if (alignment->release_step != HELD)
        replay.released_rise_px =
            apex.height_px - flown_px[MIN(alignment->release_step - 1, steps)];
    return replay;
}
