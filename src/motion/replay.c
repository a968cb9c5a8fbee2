#include "motion/replay.h"

#include <math.h>

#include "motion/numeric.h"

// The rule's height at takeoff in the world, which the pixels give only to within a pixel.
static double base_px(const struct fit_context *context, const struct alignment *alignment,
                      const double *flown_px)
{
    double sum = 0;
    for (int point = alignment->first; point <= alignment->last; point++)
        sum += context->trace->points[point].body_px -
               flown_px[alignment_step(context, alignment, point)];
    return sum / alignment_points(alignment);
}

struct replay replay_member(const struct families *families, const struct member *member,
                            double zero_px, struct heights *heights)
{
    const struct fit_context *context = &families->context;
    const struct trace *trace = context->trace;
    const struct hypothesis *hypothesis = &families->items[member->family].fit.hypothesis;
    struct alignment alignment = member->alignment;
    if (member->bumped)
        alignment.last = MAX(alignment.first, MIN(alignment.last, alignment.arc->top - 1));
    int last_observation = trace->points[alignment.last].observation;
    if (!member->bumped && alignment.last + 1 == alignment.arc->end)
        last_observation = trace->points[alignment.arc->end].observation - 1;
    int steps = MAX(
        trace->track->observations[last_observation].tick * context->stride - alignment.takeoff, 1);
    g_autofree double *flown_px = g_new(double, steps + 1);
    hypothesis_fly(hypothesis, alignment.release_step, 0, steps, flown_px);
    double ground_px = base_px(context, &alignment, flown_px);

    struct replay replay = {.points = alignment_points(&alignment)};
    double seen_top_px = 0;
    for (int point = alignment.first; point <= alignment.last; point++) {
        double height_px = flown_px[alignment_step(context, &alignment, point)];
        double error_px = fabs(trace->points[point].body_px - ground_px - height_px);
        replay.max_error_px = fmax(replay.max_error_px, error_px);
        replay.squared_errors += squared(error_px);
        seen_top_px = fmax(seen_top_px, height_px);
    }
    for (int observation = last_observation; observation >= 0; observation--) {
        int step =
            trace->track->observations[observation].tick * context->stride - alignment.takeoff;
        if (step <= 0)
            break;
        heights[observation].model_px = ground_px + flown_px[step] - zero_px;
        replay.unseen_px = fmax(replay.unseen_px, flown_px[step] - seen_top_px);
    }
    int step = 1;
    while (step < steps && flown_px[step] < seen_top_px + replay.unseen_px - 0.5)
        step++;
    replay.apex_tick = (alignment.takeoff + step + context->stride - 1) / context->stride;
    double top_px = hypothesis_apex(hypothesis, alignment.release_step).height_px;
    replay.top_px = top_px;
    replay.lost_px = hypothesis_apex(hypothesis, HELD).height_px - top_px;
    if (alignment.release_step != HELD)
        replay.released_rise_px = top_px - flown_px[MIN(alignment.release_step - 1, steps)];
    replay.reaches_apex = !member->bumped && top_px - seen_top_px - replay.unseen_px < 1;
    return replay;
}
