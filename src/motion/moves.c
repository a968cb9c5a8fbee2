#include "motion/moves.h"

#include "base/trend.h"
#include <math.h>

#include "base/numeric.h"

static const double LONGEST_GRACE_S = 0.25;
static const double CLEAR_BEND = 2;    // standard errors
static const double KICK_RATIO = 1.25; // of a first step that dies away, to the later ones
static const double DROP_RATIO = 2.5;  // to the unevenness of a run
static const double ALIKE_SHARE = 0.08;
static const double LEAST_LATE_LAUNCH = 0.75; // of the usual one
enum { LAUNCH_POINTS = 4, SLIDE_POINTS = 20, KICK_POINTS = 8, STEER_POINTS = 16, LEDGE_POINTS = 6 };

static struct move move_new(const struct trace *trace, enum move_kind kind, int first, int last)
{
    const struct observation *observations = trace->track->observations;
    struct move move = {kind,
                        observations[trace->points[first].observation].frame,
                        observations[trace->points[last].observation].frame,
                        {0}};
    for (enum move_figure figure = 0; figure < MOVE_FIGURE_COUNT; figure++)
        move.figures[figure] = NAN;
    return move;
}

// The sideways step in the tick after `at`, by a line through the steps up to `last`. The very
// first is left out where there are enough, since the pose changes in it.
static double first_step_x(const struct trace *trace, int at, int last)
{
    struct trend_sums sums = {0};
    for (int i = at + 1 + (last - at > 4); i <= last; i++)
        trend_add(&sums, (trace->points[i - 1].time_ticks + trace->points[i].time_ticks - 1) / 2,
                  trace_speed_x(trace, i - 1, i));
    struct trend steps = trend_of(&sums);
    return fabs(steps.middle_value +
                steps.slope * (trace->points[at].time_ticks - steps.middle_time));
}

static struct move measure_dash(const struct trace *trace, struct span dash)
{
    struct move move = move_new(trace, MOVE_DASH, dash.first, dash.last);
    int ticks = trace_ticks_between(trace, dash.first, dash.last);
    double mean = fabs(trace_speed_x(trace, dash.first, dash.last));
    move.figures[MOVE_SPEED] = fmax(first_step_x(trace, dash.first, dash.last), mean);
    move.figures[MOVE_TICKS] = ticks;
    move.figures[MOVE_DISTANCE] = mean * ticks;
    return move;
}

static struct move measure_slide(const struct trace *trace, struct span slide)
{
    struct move move = move_new(trace, MOVE_WALL_SLIDE, slide.first, slide.last);
    int first = MAX(trace_reach(trace, slide.last, -SLIDE_POINTS), slide.first);
    struct bend bend = trace_bend(trace, first, slide.last);
    if (bend.significance < -CLEAR_BEND) // a grip, which has taken hold by then
        first = (first + slide.last) / 2;
    double gained = bend.significance > CLEAR_BEND
                        ? bend.gravity * (trace_ticks_between(trace, first, slide.last) - 1) / 2
                        : 0;
    move.figures[MOVE_SPEED] = fmax(gained - trace_speed(trace, first, slide.last), 0);
    return move;
}

// The main rule's where that explains the flight. Otherwise the one that gives its height under
// that rule's gravity.
static double launch_of(const struct families *families, const struct arc *arc, double base_px)
{
    const struct trace *trace = families->context.trace;
    if (families->count == 0)
        return trace_speed(trace, arc->start, arc->start + 1);
    const struct fit *fit = &families->items[0].search.best;
    struct rule fitted = hypothesis_rule(&fit->hypothesis);
    struct rule rule = rule_resample(&fitted, families->context.stride);
    struct alignment alignment = alignment_of_arc(&families->context, arc);
    struct flights flights = flights_new(&families->context, &fit->hypothesis, &alignment, 1);
    alignment_place(&families->context, &flights, &alignment);
    flights_free(&flights);
    // Another launch passes for another release, but not in its first steps.
    int early = MIN(arc->start + LAUNCH_POINTS, arc->top);
    struct flight flight = {0};
    while (flight.tick < trace_ticks_between(trace, arc->start, early))
        rule_step(&rule, &flight, true);
    double seen_px = trace->points[early].body_px - base_px;
    if (fit_explains(fit, &alignment) &&
        fabs(seen_px - flight.height_px) < ALIKE_SHARE * flight.height_px + trace->noise_px)
        return rule.launch;
    double gravity = rule.gravity_rise;
    double height_px = fmax(arc->top_px - base_px, 0);
    return sqrt(squared(gravity) / 4 + 2 * gravity * height_px) - gravity / 2;
}

static struct move measure_wall_jump(const struct families *families, const struct arc *arc)
{
    const struct trace *trace = families->context.trace;
    struct move move = move_new(trace, MOVE_WALL_JUMP, arc->start, arc->end);
    int last = MIN(trace_reach(trace, arc->start, STEER_POINTS), arc->end);
    double steps[STEER_POINTS];
    for (int i = arc->start; i < last; i++)
        steps[i - arc->start] = fabs(trace_speed_x(trace, i, i + 1));
    double usual = median(steps, last - arc->start);
    double first =
        first_step_x(trace, arc->start, MIN(trace_reach(trace, arc->start, KICK_POINTS), last));
    move.figures[MOVE_LAUNCH_X] = first > KICK_RATIO * usual ? first : usual;
    move.figures[MOVE_LAUNCH] = launch_of(families, arc, trace->points[arc->start].body_px);
    return move;
}

// A drop that is mostly one step may be a change of pose. One within the noise still counts if it
// stands out from the run before it, and comes in several steps.
static bool drop_is_plain(const struct trace *trace, int first, int edge, int last)
{
    const struct trace_point *points = trace->points;
    double drop_px = points[edge].body_px - points[last].body_px;
    bool in_one_step = false;
    for (int i = edge; i < last; i++) {
        if (points[i].body_px - points[i + 1].body_px < 2 * drop_px / 3)
            continue;
        if (points[i].pose != points[i + 1].pose)
            return false;
        in_one_step = true;
    }
    if (drop_px >= (trace->track->noisy ? fmax(1.5 * trace->noise_px, 1.5) : 1))
        return true;
    double uneven_px = 0;
    for (int i = first; i < edge; i++)
        uneven_px = fmax(uneven_px, fabs(points[i].body_px - points[edge].body_px));
    return drop_px > fmax(DROP_RATIO * uneven_px, 0.5) && !in_one_step;
}

// The top of a flight is level too, and that flight may have gone unseen.
static bool is_top_of_flight(const struct trace *trace, int first, int edge, double drop_px)
{
    int before = trace_reach(trace, first, -2 * LEDGE_POINTS);
    return trace_contact(trace, SIDE_UNDER, before, edge) == CONTACT_NOTHING &&
           trace->points[before].body_px < trace->points[edge].body_px - drop_px / 4;
}

// A level run, then the start of a free fall with nothing under the player, then a jump before it
// lands. The depth of the fall gives the least time that it took, since some games put off gravity.
static bool find_late_jump(const struct families *families, const struct arc *arc, int landed,
                           struct move *move)
{
    const struct trace *trace = families->context.trace;
    int edge = arc->start;
    while (trace_connects(trace, edge - 2, edge) &&
           trace_seconds_between(trace, edge - 1, arc->start) <= LONGEST_GRACE_S &&
           trace->points[edge - 2].body_px > trace->points[edge].body_px + trace->noise_px / 4)
        edge--;
    int first = trace_reach(trace, edge, -LEDGE_POINTS);
    double level_px = trace->points[edge].body_px;
    double drop_px = level_px - trace->points[arc->start].body_px;
    if (families->count == 0 || edge < landed || edge == arc->start || first == edge ||
        !drop_is_plain(trace, first, edge, arc->start) ||
        is_top_of_flight(trace, first, edge, drop_px) ||
        fabs(trace_speed(trace, first, edge)) * LEDGE_POINTS > fmin(drop_px / 2, 1) ||
        fabs(trace_speed_x(trace, first, arc->start)) < trace_px_tick(trace, 1) ||
        trace_contact(trace, SIDE_UNDER, edge + 1, arc->start) != CONTACT_NOTHING ||
        contact_is_solid(trace_contact(trace, SIDE_UNDER, arc->start, arc->start)))
        return false;
    struct rule fitted = hypothesis_rule(&families->items[0].search.best.hypothesis);
    struct rule rule = rule_resample(&fitted, families->context.stride);
    double launch = launch_of(families, arc, trace->points[arc->start].body_px);
    double ticks = sqrt(0.25 + 2 * drop_px / rule.gravity_fall) - 0.5;
    int seen_ticks = trace_ticks_between(trace, edge, arc->start);
    // A step down or a slope is steeper or gentler than a fall, and an enemy throws more weakly.
    if (ticks > seen_ticks + 2 || ticks < seen_ticks / 2.0 - 1 ||
        launch < LEAST_LATE_LAUNCH * rule.launch)
        return false;
    *move = move_new(trace, MOVE_LATE_JUMP, edge, arc->start);
    move->figures[MOVE_TICKS_LATE] = fmax(round(fmin(ticks, seen_ticks)), 1);
    move->figures[MOVE_LAUNCH] = launch;
    return true;
}

// Among many flights, one or two look like a move by chance.
static void drop_mishaps(GArray *moves, int flights)
{
    int counts[MOVE_KIND_COUNT] = {0};
    for (guint i = 0; i < moves->len; i++)
        counts[g_array_index(moves, struct move, i).kind]++;
    for (guint i = moves->len; i-- > 0;) {
        enum move_kind kind = g_array_index(moves, struct move, i).kind;
        if ((kind == MOVE_DASH || kind == MOVE_LATE_JUMP) && counts[kind] < mishap_factor(flights))
            g_array_remove_index(moves, i);
    }
}

static int by_start(const void *a, const void *b)
{
    return ((const struct move *)a)->start_frame - ((const struct move *)b)->start_frame;
}

GArray *moves_list(const struct families *families, const struct events *events)
{
    const struct trace *trace = families->context.trace;
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(struct move));
    for (guint i = 0; i < events->dashes->len; i++) {
        struct move move = measure_dash(trace, g_array_index(events->dashes, struct span, i));
        g_array_append_val(moves, move);
    }
    for (guint i = 0; i < events->slides->len; i++) {
        struct move move = measure_slide(trace, g_array_index(events->slides, struct span, i));
        g_array_append_val(moves, move);
    }
    for (int i = 0; i < events->arcs.count; i++) {
        const struct arc *arc = &events->arcs.items[i];
        // The top of the jump before is level too, but is no ledge.
        int landed = i > 0 && arc[-1].cause != CAUSE_LEDGE ? arc[-1].end : 0;
        struct move move;
        if (arc->cause == CAUSE_WALL)
            move = measure_wall_jump(families, arc);
        else if (arc->cause != CAUSE_GROUND || !find_late_jump(families, arc, landed, &move))
            continue;
        g_array_append_val(moves, move);
    }
    drop_mishaps(moves, events->arcs.count);
    g_array_sort(moves, by_start);
    return moves;
}
