#include "motion/alignment.h"

#include <math.h>

#include "motion/numeric.h"

static const double RELEASE_PENALTY = 12; // squared noises that a release must explain
static const double SHIFT_PENALTY = 4;    // and a takeoff one step from where it was seen
static const double LEAST_BUMP_LOSS_PX = 3;
enum { MOST_REACH = 2 };

posed_context context_with_poses(const struct fit_context *context,
                                 const struct pose_shifts *shifts)
{
    posed_context posed = *context;
    posed.pose_px = g_memdup2(context->pose_px, context->trace->pose_count * sizeof(double));
    for (int i = 0; i < shifts->count; i++)
        posed.pose_px[shifts->poses[i]] += shifts->px[i];
    return posed;
}

void context_free(posed_context *context)
{
    g_free(context->pose_px);
}

int alignment_seen_takeoff(const struct fit_context *context, const struct arc *arc)
{
    return context->stride == 1 ? arc->takeoff_tick
                                : (int)lround(arc->crossing_tick * context->stride);
}

struct alignment alignment_of_arc(const struct fit_context *context, const struct arc *arc,
                                  double deepest_px)
{
    const struct trace_point *points = context->trace->points;
    struct alignment alignment = {
        .arc = arc, .first = arc->start + 1, .takeoff = alignment_seen_takeoff(context, arc)};
    int last = arc->lands ? arc->end - 1 : arc->end;
    alignment.last = alignment.first;
    while (alignment.last < last &&
           alignment_step(context, &alignment, alignment.last + 1) <= LONGEST_FLIGHT_STEPS &&
           (alignment.last < arc->top ||
            points[arc->top].body_px - points[alignment.last + 1].body_px <= deepest_px))
        alignment.last++;
    return alignment;
}

double alignment_rms_px(const struct alignment *alignment)
{
    return sqrt(alignment->cost / alignment_points(alignment));
}

double huber_loss(double residual_px, double noise_px)
{
    double limit_px = BAD_FRAME_NOISES * noise_px;
    return fabs(residual_px) <= limit_px ? residual_px * residual_px
                                         : limit_px * (2 * fabs(residual_px) - limit_px);
}

struct flights flights_new(const struct fit_context *context, const struct hypothesis *hypothesis,
                           const struct alignment *alignments, int count)
{
    struct flights flights = {0};
    for (int i = 0; i < count; i++) {
        int earliest =
            MIN(alignments[i].takeoff,
                alignment_seen_takeoff(context, alignments[i].arc) - MOST_REACH * context->stride);
        flights.steps =
            MAX(flights.steps,
                context->trace->points[alignments[i].last].tick * context->stride - earliest);
    }
    struct rule rule = hypothesis_rule(hypothesis);
    struct apex apex = hypothesis_apex(hypothesis, HELD);
    flights.top_px = apex.height_px;
    bool bends_fall =
        rule.release == RELEASE_GRAVITY_TO_LANDING && rule.release_value != rule.gravity_fall;
    if (rule.release != RELEASE_NONE)
        flights.last_release = MIN(flights.steps, bends_fall ? 3 * apex.step : apex.step);

    flights.heights_px = g_new(double, (size_t)(flights.last_release + 1) * (flights.steps + 1));
    for (int release_step = HELD; release_step <= flights.last_release; release_step++)
        hypothesis_fly(hypothesis, release_step, 0, flights.steps,
                       flights.heights_px + (ptrdiff_t)release_step * (flights.steps + 1));
    return flights;
}

void flights_free(struct flights *flights)
{
    g_clear_pointer(&flights->heights_px, g_free);
}

static void score_robustly(const struct fit_context *context, const struct flights *flights,
                           struct alignment *alignment)
{
    const double *heights_px = flights_for(flights, alignment->release_step);
    alignment->cost = OFFSET_WEIGHT * squared(alignment->offset_px);
    for (int point = alignment->first; point <= alignment->last; point++) {
        double residual_px = alignment_height_px(context, alignment, point) -
                             heights_px[alignment_step(context, alignment, point)];
        alignment->cost += huber_loss(residual_px - alignment->offset_px, context->trace->noise_px);
    }
}

// Replaces `best` if some release does better with this alignment's takeoff.
static void try_releases(const struct fit_context *context, const struct flights *flights,
                         struct alignment alignment, struct alignment *best)
{
    double seen_px[LONGEST_FLIGHT_STEPS + 1];
    int steps[LONGEST_FLIGHT_STEPS + 1];
    int count = MIN(alignment_points(&alignment), LONGEST_FLIGHT_STEPS + 1);
    for (int i = 0; i < count; i++) {
        seen_px[i] = alignment_height_px(context, &alignment, alignment.first + i);
        steps[i] = alignment_step(context, &alignment, alignment.first + i);
    }
    double shift_cost =
        SHIFT_PENALTY *
        squared(context->trace->noise_px *
                (alignment.takeoff - alignment_seen_takeoff(context, alignment.arc)));
    // Backwards, since of two releases that give one flight the later is the real one.
    for (int release_step = flights->last_release; release_step >= HELD; release_step--) {
        const double *heights_px = flights_for(flights, release_step);
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double residual_px = seen_px[i] - heights_px[steps[i]];
            sum += residual_px;
            squares += residual_px * residual_px;
        }
        alignment.release_step = release_step;
        alignment.offset_px = sum / (count + OFFSET_WEIGHT);
        alignment.cost = squares - sum * alignment.offset_px;
        if (release_step != HELD)
            alignment.cost +=
                RELEASE_PENALTY * fmax(squared(context->trace->noise_px), alignment.cost / count);
        alignment.cost += shift_cost;
        if (alignment.cost < best->cost)
            *best = alignment;
    }
}

void alignment_place(const struct fit_context *context, const struct flights *flights, int reach,
                     struct alignment *alignment)
{
    struct alignment best = *alignment;
    best.release_step = HELD;
    best.cost = INFINITY;
    int seen = alignment_seen_takeoff(context, alignment->arc);
    bool exact = alignment->arc->exact && context->stride == 1;
    int steps = exact ? 0 : MIN(reach, MOST_REACH) * context->stride;
    for (alignment->takeoff = seen - steps; alignment->takeoff <= seen + steps;
         alignment->takeoff++)
        try_releases(context, flights, *alignment, &best);
    *alignment = best;
    score_robustly(context, flights, alignment);
}

bool alignment_stops_dead(const struct fit_context *context, const struct flights *flights,
                          const struct alignment *alignment)
{
    const struct arc *arc = alignment->arc;
    struct alignment rise = alignment_of_arc(context, arc, 0);
    if (arc->top - 1 < rise.first || arc->top > rise.last || arc->end <= arc->top + 1 ||
        alignment_step(context, &rise, arc->top) > flights->steps)
        return false;
    const double *held_px = flights_for(flights, HELD);
    double slack_px = 1 + 2 * context->trace->noise_px;
    double first_miss_px = alignment_height_px(context, &rise, rise.first) -
                           held_px[alignment_step(context, &rise, rise.first)];
    for (int point = rise.first; point < arc->top; point++) {
        double residual_px = alignment_height_px(context, &rise, point) -
                             held_px[alignment_step(context, &rise, point)];
        if (fabs(residual_px - CLAMP(first_miss_px, -1, 1)) > slack_px)
            return false;
    }
    return flights->top_px - alignment_height_px(context, &rise, arc->top) >
           LEAST_BUMP_LOSS_PX + slack_px;
}
