#include "motion/alignment.h"

#include <math.h>
#include <string.h>

#include "base/numeric.h"

static const double RELEASE_PENALTY = 12; // squared noises that a release must explain
// A takeoff is seen to within about this, and is sought twice as far.
static const double TAKEOFF_SIGMA_TICKS = 0.6;
enum { LOCKED_REACH_TICKS = 1 };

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

double alignment_seen_takeoff(const struct fit_context *context, const struct arc *arc)
{
    return context->stride == 1 ? arc->takeoff_tick : arc->crossing_tick * context->stride;
}

double alignment_rise_steps(const struct fit_context *context, const struct arc *arc)
{
    return fmax(arc->top_ticks - arc->crossing_tick, 1) * context->stride;
}

double alignment_offset_weight(const struct fit_context *context, const struct alignment *alignment)
{
    return squared(context->trace->noise_px / alignment->arc->ground_sigma_px);
}

double alignment_takeoff_weight(const struct fit_context *context)
{
    double sigma_ticks = fmax(TAKEOFF_SIGMA_TICKS, 2 * context->trace->time_sigma_ticks);
    return squared(context->trace->noise_px / (sigma_ticks * context->stride));
}

static struct alignment alignment_up_to(const struct fit_context *context, const struct arc *arc,
                                        int last)
{
    struct alignment alignment = {.arc = arc,
                                  .first = arc->start + 1,
                                  .last = arc->start + 1,
                                  .repeats = 1,
                                  .takeoff = alignment_seen_takeoff(context, arc)};
    while (alignment.last < last &&
           alignment_step(context, &alignment, alignment.last + 1) <= LONGEST_FLIGHT_STEPS)
        alignment.last++;
    return alignment;
}

struct alignment alignment_of_arc(const struct fit_context *context, const struct arc *arc)
{
    return alignment_up_to(context, arc, arc->last_free);
}

struct alignment alignment_of_rise(const struct fit_context *context, const struct arc *arc)
{
    return alignment_up_to(context, arc, MIN(arc->top - 1, arc->last_free));
}

static int reach_steps(const struct fit_context *context)
{
    if (context->stride == 1)
        return LOCKED_REACH_TICKS;
    return (int)ceil(context->stride * fmax(1, 3 * context->trace->time_sigma_ticks));
}

// A takeoff that was seen exactly stays where it is. Some games, though, let a release act on the
// first step already, and such a tap flies like one that began a tick earlier.
static bool may_shift(const struct fit_context *context, const struct arc *arc, int shift,
                      int release_step)
{
    return context->stride > 1 || !arc->exact || shift == 0 ||
           (shift < 0 && release_step == QUICKEST_TAP);
}

struct flights flights_new(const struct fit_context *context, const struct hypothesis *hypothesis,
                           const struct alignment *alignments, int count)
{
    struct flights flights = {0};
    for (const struct alignment *each = alignments; each < alignments + count; each++) {
        double earliest = alignment_seen_takeoff(context, each->arc) - reach_steps(context);
        double last = context->trace->points[each->last].time_ticks * context->stride;
        flights.steps = MAX(flights.steps, (int)(last - earliest) + 2);
    }
    struct rule rule = hypothesis_rule(hypothesis);
    int apex_step = hypothesis_apex(hypothesis, HELD).step;
    bool bends_fall =
        rule.release == RELEASE_GRAVITY_TO_LANDING && rule.release_value != rule.gravity_fall;
    if (rule.release != RELEASE_NONE)
        flights.last_release = MIN(flights.steps, bends_fall ? 3 * apex_step : apex_step);
    size_t length = flights.steps + 1;
    flights.heights_px = g_new(double, (flights.last_release + 1) * length);
    flights.heights_px[0] = 0;
    rule_fly(&rule, (struct flight){0}, HELD, 0, flights.steps, flights.heights_px);
    struct flight held = {0}; // which each flight follows until its release
    for (int release_step = 1; release_step <= flights.last_release; release_step++) {
        double *heights_px = flights.heights_px + release_step * length;
        memcpy(heights_px, flights.heights_px, release_step * sizeof *heights_px);
        rule_fly(&rule, held, release_step, 0, flights.steps, heights_px);
        rule_step(&rule, &held, true);
    }
    return flights;
}

void flights_free(struct flights *flights)
{
    g_clear_pointer(&flights->heights_px, g_free);
}

static const double *flight_for(const struct flights *flights, int release_step)
{
    return flights->heights_px + (ptrdiff_t)release_step * (flights->steps + 1);
}

// An alignment's points, laid out for the search.
struct points {
    int count;
    double height_px[LONGEST_FLIGHT_STEPS + 1], weight[LONGEST_FLIGHT_STEPS + 1];
    double share[LONGEST_FLIGHT_STEPS + 1]; // of the way from `step` to the next
    int step[LONGEST_FLIGHT_STEPS + 1];
    double offset_weight, takeoff_weight, shift; // the last is from the takeoff that was seen
};

// Linear least squares for the offset. Returns the sum of squares that is left.
static double place_locked(const struct points *points, const double *heights_px,
                           struct alignment *alignment)
{
    double total = points->offset_weight;
    double sum = 0;
    double squares = points->takeoff_weight * squared(points->shift);
    for (int i = 0; i < points->count; i++) {
        double residual_px = points->height_px[i] - heights_px[points->step[i]];
        total += points->weight[i];
        sum += points->weight[i] * residual_px;
        squares += points->weight[i] * residual_px * residual_px;
    }
    alignment->offset_px = sum / total;
    return squares - sum * alignment->offset_px;
}

// The same for the offset and a small delay of the takeoff, which lowers each point by its speed.
static double place_between(const struct points *points, const double *heights_px,
                            struct alignment *alignment)
{
    double total = points->offset_weight;
    double speeds = 0;
    double speed_squares = points->takeoff_weight;
    double sum = 0;
    double moment = points->takeoff_weight * points->shift;
    double squares = moment * points->shift;
    for (int i = 0; i < points->count; i++) {
        const double *at_px = &heights_px[points->step[i]];
        double speed = at_px[1] - at_px[0];
        double residual_px = points->height_px[i] - at_px[0] - points->share[i] * speed;
        double weight = points->weight[i];
        total += weight;
        speeds += weight * speed;
        speed_squares += weight * speed * speed;
        sum += weight * residual_px;
        moment += weight * residual_px * speed;
        squares += weight * residual_px * residual_px;
    }
    double delay = (speeds * sum - total * moment) / (total * speed_squares - speeds * speeds);
    delay = CLAMP(delay, -1, 1); // as far as the speeds hold
    alignment->takeoff += delay;
    alignment->offset_px = (sum + delay * speeds) / total;
    return squares + delay * (2 * moment + delay * speed_squares) -
           total * squared(alignment->offset_px);
}

static double rms_px(const struct fit_context *context, const struct flights *flights,
                     const struct alignment *alignment)
{
    const double *heights_px = flight_for(flights, alignment->release_step);
    double loss = alignment_offset_weight(context, alignment) * squared(alignment->offset_px);
    for (int point = alignment->first; point <= alignment->last; point++) {
        double step = MIN(alignment_step(context, alignment, point), flights->steps - 1);
        double residual_px = alignment_height_px(context, alignment, point) - alignment->offset_px -
                             height_between_px(heights_px, step);
        loss += huber_loss(residual_px * sqrt(context->trace->points[point].weight),
                           context->trace->noise_px);
    }
    return sqrt(loss / alignment_points(alignment));
}

void alignment_place(const struct fit_context *context, const struct flights *flights,
                     struct alignment *alignment)
{
    struct points points;
    points.count = MIN(alignment_points(alignment), LONGEST_FLIGHT_STEPS + 1);
    points.offset_weight = alignment_offset_weight(context, alignment);
    points.takeoff_weight = alignment_takeoff_weight(context);
    for (int i = 0; i < points.count; i++) {
        points.height_px[i] = alignment_height_px(context, alignment, alignment->first + i);
        points.weight[i] = context->trace->points[alignment->first + i].weight;
    }
    double variance = squared(context->trace->noise_px);
    double least = INFINITY;
    struct alignment start = *alignment;
    int reach = reach_steps(context);
    for (int shift = -reach; shift <= reach; shift += context->stride > 1 ? 2 : 1) {
        points.shift = shift;
        start.takeoff = alignment_seen_takeoff(context, alignment->arc) + shift;
        for (int i = 0; i < points.count; i++) {
            double step = alignment_step(context, &start, start.first + i);
            points.step[i] = (int)step;
            points.share[i] = step - points.step[i];
        }
        // Backwards, since of two releases that give one flight the later is the real one.
        for (int step = MIN(flights->last_release, points.step[points.count - 1]); step >= HELD;
             step--) {
            if (!may_shift(context, start.arc, shift, step) || (start.arc->full && step != HELD))
                continue;
            struct alignment tried = start;
            tried.release_step = step;
            double cost = (context->stride > 1 ? place_between : place_locked)(
                &points, flight_for(flights, step), &tried);
            if (step != HELD)
                cost += RELEASE_PENALTY * MAX(variance, cost / MAX(points.count, RELEASE_PENALTY));
            if (cost < least) {
                least = cost;
                *alignment = tried;
            }
        }
    }
    alignment->rms_px = rms_px(context, flights, alignment);
}
