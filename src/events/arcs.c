#include "events/arcs.h"

#include "base/numeric.h"

// Anything lower is the bob of a walk.
static const double LEAST_HEIGHT_PX = 2.5, LEAST_HEIGHT_SIZES = 0.1;
static const double FAINT_NOISES = 12;
static const double LONGEST_STALL_S = 0.2; // some double jumps hang in the air first
static const double LONGEST_GRACE_S = 0.2; // a jump this soon after a ledge counts as from it
enum { GROUND_POINTS = 5, EDGE_POINTS = 3 };

// The pieces of one flight, and those on either side. `before` and `after` may be NULL.
struct passage {
    const struct piece *before, *first, *last, *after;
};

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

static double moment(const struct trace *trace, int point)
{
    return trace->points[point].time_ticks;
}

// Points that differ by less may be on one row.
static double same_row_px(const struct trace *trace)
{
    return 0.5 + trace->noise_px;
}

// The median of the points around `from` that the piece has, each moved along its slope to there.
static double level_near(const struct trace *trace, const struct piece *piece, int from, int way)
{
    double speed = parabola_speed(&piece->path, moment(trace, from)).mean;
    double levels[GROUND_POINTS];
    int count = 0;
    for (int i = from; i >= piece->first && i <= piece->last &&
                       count < MAX(trace_scale_points(trace, GROUND_POINTS), 3);
         i += way)
        levels[count++] = body(trace, i) + speed * (moment(trace, from) - moment(trace, i));
    return quantile(levels, count, 0.4); // a point that is off is mostly in the air
}

static struct parabola line_through(double time_ticks, double height_px, double speed)
{
    return (struct parabola){.origin_ticks = time_ticks, .terms = {height_px, speed}};
}

// The division lets a change come anywhere between two points, so it may be a point out, or more
// where the rise starts gently.
static int last_on_ground(const struct trace *trace, const struct passage *passage,
                          const struct parabola *ground, int earliest)
{
    const struct trace_point *points = trace->points;
    int start = passage->before->last;
    double above_px = trace->track->noisy ? trace_tolerance_px(trace) / 2 + trace->noise_px : 0.5;
    earliest = MAX(earliest, trace_reach(trace, start, -EDGE_POINTS));
    while (start > earliest && body(trace, start) - body(trace, start - 1) > above_px &&
           body(trace, start) > parabola_height(ground, moment(trace, start)).mean + above_px)
        start--;
    while (start + 1 < passage->first->last &&
           body(trace, start + 1) <=
               parabola_height(ground, moment(trace, start + 1)).mean + above_px)
        start++;
    // The pose of a jump may show a tick before the body moves, and lift the feet a little.
    if (!trace->pose_is_shown[points[start + 1].pose] && trace_shows_each_tick(trace) &&
        start + 3 <= passage->last->last && points[start].pose != points[start + 1].pose &&
        trace_ticks_between(trace, start, start + 1) == 1 &&
        trace_speed(trace, start, start + 1) < trace_speed(trace, start + 1, start + 2) / 2 &&
        trace_speed(trace, start + 1, start + 2) > trace_speed(trace, start + 2, start + 3) - 1.5)
        start++;
    return start;
}

void arc_set_ground(const struct trace *trace, struct arc *arc, double ground_px)
{
    const struct trace_point *start = &trace->points[arc->start];
    struct parabola ground = line_through(start->time_ticks, ground_px, 0);
    arc->ground_px = ground_px;
    arc->crossing_tick =
        parabola_crossing(&ground, &arc->rise, start->time_ticks - 1, start[1].time_ticks);
    arc->launch = parabola_speed(&arc->rise, arc->crossing_tick).mean;
    arc->takeoff_tick =
        arc->exact ? start->tick
                   : CLAMP((int)lround(arc->crossing_tick), start->tick, start[1].tick - 1);
}

static void leave_support(const struct trace *trace, const struct passage *passage, struct arc *arc)
{
    const struct piece *support = passage->before;
    arc->ground_speed = parabola_speed(&support->path, moment(trace, support->last)).mean;
    struct parabola ground =
        line_through(moment(trace, support->last), level_near(trace, support, support->last, -1),
                     arc->ground_speed);
    arc->start = last_on_ground(trace, passage, &ground, arc->rest_start);
    arc->ground_px = parabola_height(&ground, moment(trace, arc->start)).mean;
}

// Whether the player has yet to leave the earlier flight in that picture, or has only just done so.
static bool precedes_turn(const struct trace *trace, const struct piece *before, int point,
                          double turn_ticks)
{
    double late_ticks = moment(trace, point) - turn_ticks;
    if (body(trace, point) <= body(trace, point - 1))
        return late_ticks <= 1;
    return late_ticks <= (trace_shows_each_tick(trace) ? 0.5 : 0) &&
           body(trace, point) - parabola_height(&before->path, moment(trace, point)).mean <
               trace_tolerance_px(trace);
}

// Out of one flight into the next. Where each tick has its picture, one of them shows the turn.
static void leave_air(const struct trace *trace, const struct passage *passage, struct arc *arc)
{
    int start = MAX(passage->before->last - 1, passage->before->first);
    int latest = MIN(passage->before->last + 2, passage->first->last);
    double turn_ticks = parabola_crossing(&passage->before->path, &arc->rise, moment(trace, start),
                                          moment(trace, latest));
    while (start + 1 < latest && precedes_turn(trace, passage->before, start + 1, turn_ticks))
        start++;
    arc->start = arc->rest_start = start;
    arc->arrival_speed = parabola_speed(&passage->before->path, turn_ticks).mean;
    arc->ground_px = fmin(body(trace, start), body(trace, start + 1));
    if (trace_shows_each_tick(trace) &&
        trace_ticks_between(trace, MAX(start - 1, 0), start + 1) <= 2)
        return;
    double turn_px = parabola_height(&arc->rise, turn_ticks).mean;
    arc->ground_px = arc->arrival_speed > 0 ? turn_px : arc->ground_px;
    arc->unseen_px = fmax(arc->ground_px - turn_px, 0);
    arc->ground_sigma_px += arc->unseen_px / 2;
}

// The first point on the level that follows.
static int first_on_ground(const struct trace *trace, const struct passage *passage, int start)
{
    const struct piece *ground = passage->after;
    int end = ground->first;
    if (ground->state != STATE_REST)
        return end;
    double level_px = level_near(trace, ground, end, 1);
    int earliest = MAX(trace_reach(trace, end, -EDGE_POINTS), start + 1);
    int latest = MIN(trace_reach(trace, end, 2), ground->last);
    while (end > earliest && fabs(body(trace, end - 1) - level_px) <= same_row_px(trace))
        end--;
    while (end < latest && body(trace, end) > level_px + trace_tolerance_px(trace))
        end++;
    return end;
}

static void find_end(const struct trace *trace, const struct passage *passage, struct arc *arc)
{
    arc->lands = passage->after != NULL;
    arc->ending = arc->lands ? ENDING_LANDING : ENDING_UNSEEN;
    arc->end = passage->after && piece_is_ground(passage->after)
                   ? first_on_ground(trace, passage, arc->start)
                   : passage->last->last;
    arc->end = MAX(arc->end, arc->start + 1);
    arc->last_free = arc->end - arc->lands;
    for (const struct piece *piece = passage->last; piece > passage->first; piece--)
        if (piece->state != STATE_AIR) {
            arc->last_free = CLAMP(piece->first - 1, arc->start + 1, arc->end);
            arc->ending = piece->state == STATE_DASH ? ENDING_DASH : arc->ending;
        }
}

// Each side slows evenly to the top, under a gravity of its own.
static void trace_hidden_top(const struct trace *trace, struct arc *arc, int before)
{
    int first = MAX(before - 2, arc->start);
    int last = MIN(before + 3, arc->last_free);
    double rise = trace_speed(trace, first, before);
    double fall = -trace_speed(trace, before + 1, last);
    if (!trace_hides(trace, before) || rise <= 0 || fall <= 0)
        return;
    double from_ticks = (moment(trace, first) + moment(trace, before)) / 2;
    double from_px = (body(trace, first) + body(trace, before)) / 2;
    double ticks = (moment(trace, before + 1) + moment(trace, last)) / 2 - from_ticks;
    double gain_px = (body(trace, before + 1) + body(trace, last)) / 2 - from_px;
    double rise_ticks = CLAMP((2 * gain_px + fall * ticks) / (rise + fall), 0, ticks);
    if (from_px + rise * rise_ticks / 2 <= arc->top_px + trace_tolerance_px(trace))
        return;
    arc->top = before;
    arc->top_px = from_px + rise * rise_ticks / 2;
    arc->top_ticks = from_ticks + rise_ticks;
    arc->top_hidden = true;
}

static void find_top(const struct trace *trace, struct arc *arc)
{
    arc->top = arc->start;
    for (int i = arc->start + 1; i <= arc->end && arc->cause != CAUSE_LEDGE; i++)
        if (body(trace, i) > body(trace, arc->top) && !trace->points[i].stray)
            arc->top = i;
    arc->top_px = body(trace, arc->top);
    arc->top_ticks = moment(trace, arc->top);
    arc->top_hidden = false;
    for (int i = MAX(arc->top - 2, arc->start + 1); i <= arc->top + 1 && i < arc->last_free; i++)
        if (arc->cause != CAUSE_LEDGE)
            trace_hidden_top(trace, arc, i);
}

// Whether it is large enough to be a jump or a fall, and was seen up to its top.
static bool is_flight(const struct trace *trace, const struct arc *arc)
{
    double least_px = fmax(LEAST_HEIGHT_PX, LEAST_HEIGHT_SIZES * trace->sprite_height_px);
    if (arc->end - arc->start < 2)
        return false;
    if (arc->cause == CAUSE_LEDGE)
        return arc->ground_px - body(trace, arc->end) >= least_px + trace->noise_px;
    return arc_rise_px(arc) >= least_px &&
           (arc->lands || body(trace, arc->end) < arc->top_px - same_row_px(trace));
}

// When the player was last in the air, and how it came down.
struct arrival {
    int point;
    double speed;
};

static struct arc arc_of(const struct trace *trace, const struct passage *passage,
                         struct arrival arrival)
{
    struct arc arc = {.rest_start = MIN(arrival.point, passage->before->last),
                      .rise = passage->first->path,
                      .ground_sigma_px = 2 * trace->noise_px,
                      .arrival_speed = arrival.speed};
    if (passage->first->onset == ONSET_DROP) {
        arc.cause = CAUSE_LEDGE;
        arc.start = passage->before->last;
        arc.ground_px = body(trace, arc.start);
        arc.crossing_tick = arc.takeoff_tick = trace->points[arc.start].tick;
    } else {
        (passage->before->state == STATE_AIR ? leave_air : leave_support)(trace, passage, &arc);
        arc.cause = passage->before->state == STATE_WALL ? CAUSE_WALL : CAUSE_GROUND;
        arc.exact = trace_ticks_between(trace, arc.start, arc.start + 1) == 1 &&
                    !trace->track->noisy && trace->is_locked;
        arc_set_ground(trace, &arc, arc.ground_px);
    }
    if (!piece_is_ground(passage->before))
        arc.rest_start = arc.start;
    double rest_s = trace_seconds_between(trace, arc.rest_start, arc.start);
    arc.rested = isnan(arc.arrival_speed) || rest_s > LONGEST_STALL_S;
    arc.rebound =
        !arc.rested && arc.start - arc.rest_start <= (trace->tick_rate > LEAST_LOCKED_RATE);
    find_end(trace, passage, &arc);
    return arc;
}

static bool begins_flight(const struct piece *piece)
{
    return piece->state == STATE_AIR &&
           (piece->onset == ONSET_PUSH || piece->onset == ONSET_UNSEEN ||
            piece_is_ground(piece - 1));
}

static struct passage passage_from(const GArray *pieces, guint index)
{
    const struct piece *first = &g_array_index(pieces, struct piece, index);
    const struct piece *end = first + (pieces->len - index);
    struct passage passage = {first->onset == ONSET_UNSEEN ? NULL : first - 1, first, first, NULL};
    while (passage.last + 1 < end && !piece_is_ground(passage.last + 1) &&
           !begins_flight(passage.last + 1))
        passage.last++;
    if (passage.last + 1 < end && passage.last[1].onset != ONSET_UNSEEN)
        passage.after = passage.last + 1;
    return passage;
}

// One flight ends where the next begins, and a jump just after a ledge takes the place of the fall.
static void join(const struct trace *trace, struct arc *earlier, struct arc *later)
{
    earlier->end = MAX(MIN(earlier->end, later->start), earlier->start + 1);
    if (later->rest_start == later->start && earlier->end + 2 >= later->start)
        earlier->end = later->start;
    earlier->last_free = MIN(earlier->last_free + (earlier->end == later->start), earlier->end - 1);
    if (earlier->cause == CAUSE_LEDGE && later->rebound &&
        trace_seconds_between(trace, earlier->start, later->start) <= LONGEST_GRACE_S) {
        earlier->end = earlier->start;
        later->rested = true;
        later->rebound = false;
    }
}

struct arcs arcs_of_pieces(const struct trace *trace, const GArray *pieces)
{
    struct arcs arcs = {.items = g_new(struct arc, pieces->len)};
    struct arrival arrival = {0, NAN};
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        if (piece->onset == ONSET_UNSEEN)
            arrival = (struct arrival){piece->first, NAN};
        if (!begins_flight(piece))
            continue;
        struct passage passage = passage_from(pieces, i);
        struct arrival next = {
            passage.last->last + 1,
            parabola_speed(&passage.last->path, moment(trace, passage.last->last)).mean};
        if (!passage.before) {
            arrival = next;
            continue;
        }
        struct arc *arc = &arcs.items[arcs.count];
        *arc = arc_of(trace, &passage, arrival);
        if (arcs.count > 0 && arc[-1].end + 2 >= arc->start)
            join(trace, arc - 1, arc);
        find_top(trace, arc);
        if (is_flight(trace, arc) || !passage.after || !piece_is_ground(passage.after)) {
            arrival = (struct arrival){arc->end, next.speed};
            arcs.count++;
        }
    }
    int kept = 0;
    for (int i = 0; i < arcs.count; i++) {
        struct arc *arc = &arcs.items[i];
        find_top(trace, arc);
        arc->faint = arc_rise_px(arc) < FAINT_NOISES * trace->noise_px;
        if (is_flight(trace, arc))
            arcs.items[kept++] = *arc;
    }
    arcs.count = kept;
    return arcs;
}
