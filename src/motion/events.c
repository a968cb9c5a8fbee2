#include "motion/events.h"

#include <math.h>

#include "base/quantile.h"
#include "motion/corners.h"

static const double LONGEST_AIR_STALL_S = 0.2; // some double jumps hang in the air first
static const double LONGEST_BREAK_S = 0.08;
static const double LEAST_LIFT_SIZES_S = 0.8; // a size is the sprite's height
static const double LEAST_FALL_SIZES_S = 4;
static const double LEAST_KICK_SIZES_S = 2.5;
static const double ALIKE_SHARE = 0.25; // of a rise
// Of a high jump from the ground.
static const double LEAST_DOUBLE_SHARE = 0.3;
static const double MOST_DOUBLE_SHARE = 1.4;
static const double LEAST_SPRING_SHARE = 1.25; // of its speed; a run-up adds no more
enum { NEARBY_ARCS = 8, SPEED_POINTS = 5 };

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

// The first of the points before the takeoff that are on its level.
static int level_since(const struct trace *trace, const struct arc *arc)
{
    int first = arc->start;
    while (first > arc->rest_start &&
           trace_seconds_between(trace, first, arc->start) <= LONGEST_AIR_STALL_S &&
           fabs(body(trace, first - 1) - arc->ground_px) <= corners_tolerance_px(trace))
        first--;
    return first;
}

static enum contact contact_under(const struct trace *trace, const struct arc *arc)
{
    return trace_contact(trace, SIDE_UNDER,
                         MIN(level_since(trace, arc), trace_reach(trace, arc->start, -1)),
                         arc->start);
}

// The last point of a descent that is too fast for a lift and ends just before the takeoff, or -1.
// The flight that it belongs to may have been missed.
static int fell_until(const struct trace *trace, const struct arc *arc)
{
    for (int last = arc->start;
         last > 0 && trace_seconds_between(trace, last, arc->start) <= LONGEST_AIR_STALL_S;
         last--) {
        int first = trace_reach(trace, last, -SPEED_POINTS);
        if (first == last)
            break;
        if (-trace_speed(trace, first, last) > trace_px_tick(trace, LEAST_FALL_SIZES_S) &&
            body(trace, last - 1) - body(trace, last) > 2 * trace->noise_px)
            return last;
    }
    return -1;
}

// The point at which the flight before this one ended, if that was just before the takeoff; or -1.
static int came_down_at(const struct trace *trace, struct arcs arcs, const struct arc *arc)
{
    bool follows = arc > arcs.items && arc[-1].end == arc->rest_start &&
                   trace_seconds_between(trace, arc->rest_start, arc->start) <= LONGEST_AIR_STALL_S;
    return follows ? arc->rest_start : fell_until(trace, arc);
}

// Whether the other arc is near this one, and leaves from a level on which the player stood.
static bool shows_level(const struct trace *trace, struct arcs arcs, int index, int other)
{
    return other != index && other >= 0 && other < arcs.count &&
           came_down_at(trace, arcs, &arcs.items[other]) < 0;
}

static double same_level_px(const struct trace *trace)
{
    return 1 + 2 * trace->noise_px;
}

static double takeoff_foot_px(const struct trace *trace, struct arcs arcs, int index)
{
    return trace->points[arcs.items[index].start].foot_px;
}

// How far the takeoff is from a level on which the player stood around the same time. `level_px`
// gets the body there.
static double off_known_level_px(const struct trace *trace, struct arcs arcs, int index,
                                 double *level_px)
{
    double least_px = INFINITY;
    for (int i = index - NEARBY_ARCS; i < index + NEARBY_ARCS; i++) {
        if (!shows_level(trace, arcs, index, i))
            continue;
        double apart_px =
            fabs(takeoff_foot_px(trace, arcs, index) - takeoff_foot_px(trace, arcs, i));
        if (apart_px < least_px) {
            least_px = apart_px;
            *level_px = arcs.items[i].ground_px;
        }
    }
    return least_px;
}

// Whole tiles above or below most such levels. Between two pictures, the player may have been lower
// than in either.
static bool may_be_on_grid(const struct trace *trace, struct arcs arcs, int index)
{
    double unseen_px = 3 * (arcs.items[index].ground_sigma_px - 2 * trace->noise_px);
    int levels = 0;
    int on_grid = 0;
    for (int i = index - 2 * NEARBY_ARCS; i < index + 2 * NEARBY_ARCS; i++) {
        if (!shows_level(trace, arcs, index, i))
            continue;
        double apart_px = takeoff_foot_px(trace, arcs, index) - takeoff_foot_px(trace, arcs, i);
        levels++;
        on_grid += fabs(remainder(apart_px, trace->tile_px)) <= same_level_px(trace) + unseen_px;
    }
    return 2 * on_grid >= levels;
}

// Where the ground was touched between two pictures, a level that the player knows is the best
// guess.
static bool adopt_known_level(const struct trace *trace, struct arcs arcs, int index)
{
    struct arc *arc = &arcs.items[index];
    double level_px = 0;
    double off_px = off_known_level_px(trace, arcs, index, &level_px);
    if (off_px <= same_level_px(trace))
        return true;
    if (off_px > 3 * (arc->ground_sigma_px - 2 * trace->noise_px) || level_px > arc->ground_px)
        return false;
    double speed = trace_speed(trace, arc->start, arc->start + 1);
    arc->crossing_tick -= (arc->ground_px - level_px) / fmax(speed, arc->ground_px - level_px);
    arc->ground_px = level_px;
    arc->ground_sigma_px /= 2;
    return true;
}

// What is beside the player, if it leaves that sideways all at once.
static enum contact kicked_off(const struct trace *trace, const struct arc *arc)
{
    double before = trace_speed_x(trace, trace_reach(trace, arc->start, -SPEED_POINTS), arc->start);
    double after = trace_speed_x(trace, arc->start, trace_reach(trace, arc->start, SPEED_POINTS));
    double least = trace_px_tick(trace, LEAST_KICK_SIZES_S);
    if (fabs(after) < least || (before * after > 0 && fabs(before) > fabs(after) / 4))
        return CONTACT_NOTHING;
    return trace_contact(trace, after > 0 ? SIDE_LEFT : SIDE_RIGHT,
                         trace_reach(trace, arc->start, -1), arc->start);
}

static bool starts_near_top(const struct trace *trace, const struct arc *arc)
{
    const struct arc *before = arc - 1;
    return before->cause != CAUSE_LEDGE &&
           body(trace, before->top) - arc->ground_px < arc_rise_px(trace, before) / 2;
}

// No double jump waits this long after it has broken a fall.
static bool has_landed(const struct trace *trace, const struct arc *arc, int landing)
{
    double speed = trace_speed(trace, trace_reach(trace, landing, -SPEED_POINTS), landing);
    return -speed > trace_px_tick(trace, LEAST_LIFT_SIZES_S) &&
           trace_ticks_between(trace, landing, arc->start) > 1 + LONGEST_BREAK_S * trace->tick_rate;
}

static enum cause cause_of(const struct trace *trace, struct arcs arcs, int index)
{
    struct arc *arc = &arcs.items[index];
    int since = level_since(trace, arc);
    int lead_in = trace_reach(trace, arc->start, -2 * SPEED_POINTS);
    enum contact beside = kicked_off(trace, arc);
    enum contact under = contact_under(trace, arc);
    int landing = came_down_at(trace, arcs, arc);
    arc->rested = landing < 0;
    if (arc->rested) {
        double speed = trace_speed(trace, MAX(lead_in, arc->rest_start), arc->start - 1);
        bool moves =
            fabs(speed) > fmax(trace_px_tick(trace, LEAST_LIFT_SIZES_S), trace->noise_px) &&
            since > lead_in;
        if (moves && speed < 0 && contact_is_solid(beside))
            return CAUSE_WALL;
        return beside == CONTACT_THING ? CAUSE_KNOCK : moves ? CAUSE_LIFT : CAUSE_GROUND;
    }
    arc->rebound = arc->takeoff_tick - trace->points[landing].tick <= 1;
    if (adopt_known_level(trace, arcs, index))
        return CAUSE_GROUND;
    if (contact_is_solid(beside) && (arc->rebound || under == CONTACT_NOTHING))
        return beside == CONTACT_LEVEL ? CAUSE_WALL : CAUSE_KNOCK;
    if (has_landed(trace, arc, landing))
        return CAUSE_GROUND;
    if (under == CONTACT_NOTHING ||
        (under == CONTACT_UNKNOWN && index > 0 && starts_near_top(trace, arc)))
        return CAUSE_AIR;
    // One who lands takes a tick or two to jump again. An enemy or a spring throws at once.
    return arc->rebound || under == CONTACT_THING ? CAUSE_BOUNCE : CAUSE_GROUND;
}

// The rise that a quarter of the jumps from the ground reach.
static double high_rise_px(const struct trace *trace, struct arcs arcs)
{
    g_autofree double *rises_px = g_new(double, arcs.count + 1);
    int count = 0;
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++)
        if (arc->cause <= CAUSE_LIFT && !arc->faint)
            rises_px[count++] = arc_rise_px(trace, arc);
    return count ? quantile(rises_px, count, 0.75) : NAN;
}

// A thin ledge or a dark enemy can pass for open space, so like flights are judged together: most
// must have had nothing under them, and have begun off the tile grid.
static bool is_among_double_jumps(const struct trace *trace, struct arcs arcs, int index)
{
    double rise_px = arc_rise_px(trace, &arcs.items[index]);
    // As log-odds. Small tiles put many a takeoff on the grid by chance.
    const double off_grid = 2.5;
    const double bounce = -1.5;
    double on_grid = log(fmin(2 * same_level_px(trace) / trace->tile_px, 0.5));
    double votes = 0;
    for (int i = MAX(index - 4 * NEARBY_ARCS, 0); i < MIN(index + 4 * NEARBY_ARCS, arcs.count);
         i++) {
        const struct arc *arc = &arcs.items[i];
        bool alike = fabs(arc_rise_px(trace, arc) - rise_px) <= ALIKE_SHARE * rise_px + 2;
        if (alike && arc->cause == CAUSE_AIR)
            votes += may_be_on_grid(trace, arcs, i) ? on_grid : off_grid;
        votes += alike && arc->cause == CAUSE_BOUNCE ? bounce : 0;
    }
    return votes > 0;
}

// A second jump is of the size of a first. Small hops in the air are taps only in a game that shows
// such a one, and are otherwise off an enemy; a far higher flight is off a spring.
static void confirm_double_jumps(const struct trace *trace, struct arcs arcs)
{
    g_autofree bool *likely = g_new0(bool, arcs.count + 1);
    double usual_px = high_rise_px(trace, arcs);
    int shown = 0;
    bool near_top = false;
    for (int i = 0; i < arcs.count; i++) {
        double share = arc_rise_px(trace, &arcs.items[i]) / usual_px;
        likely[i] = arcs.items[i].cause == CAUSE_AIR && !(share > MOST_DOUBLE_SHARE) &&
                    is_among_double_jumps(trace, arcs, i);
        shown += likely[i] && share > LEAST_DOUBLE_SHARE;
        near_top |= likely[i] && i > 0 && starts_near_top(trace, &arcs.items[i]);
    }
    // Players press again near the top, while enemies are met near the ground.
    shown = near_top ? shown : 0;
    // So few among many flights are more likely mishaps.
    bool lone = 2 * NEARBY_ARCS * shown < MIN(arcs.count, 4 * NEARBY_ARCS + 1) ||
                (shown == 1 && trace_is_sparse(trace));
    for (int i = 0; i < arcs.count; i++) {
        struct arc *arc = &arcs.items[i];
        if (arc->cause == CAUSE_AIR && (!likely[i] || !shown || lone))
            arc->cause = arc->rebound ? CAUSE_BOUNCE : CAUSE_GROUND;
        // Where the game has them, some begin beside a ledge, on its level.
        if (shown > 1 && arc->cause == CAUSE_GROUND && !arc->rested &&
            trace->tick_rate > LEAST_LOCKED_RATE && contact_under(trace, arc) == CONTACT_NOTHING)
            arc->cause = CAUSE_AIR;
    }
}

static double first_speed(const struct trace *trace, const struct arc *arc)
{
    return trace_speed(trace, arc->start, MIN(arc->start + SPEED_POINTS, arc->top));
}

// A spring may stand on a level that the player knows. It throws far higher than any jump from
// rest, and from the first tick: a tap starts as fast as a full jump.
static void find_springs(const struct trace *trace, struct arcs arcs)
{
    double highest_px = 0;
    double fastest = 0;
    int rested = 0;
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        if (arc->cause != CAUSE_GROUND || !arc->rested || arc->faint)
            continue;
        highest_px = fmax(highest_px, arc_rise_px(trace, arc));
        fastest = fmax(fastest, first_speed(trace, arc));
        rested++;
    }
    for (struct arc *arc = arcs.items; rested > 1 && arc < arcs.items + arcs.count; arc++)
        if (arc->cause == CAUSE_GROUND && !arc->rested &&
            arc_rise_px(trace, arc) > MOST_DOUBLE_SHARE * highest_px &&
            first_speed(trace, arc) > LEAST_SPRING_SHARE * fastest)
            arc->cause = CAUSE_BOUNCE;
}

// The rise ends at a speed that the gravity of the fall could not have taken away in time.
static bool stops_dead(const struct trace *trace, const struct arc *arc)
{
    int top = arc->top;
    while (top > arc->start + 1 &&
           body(trace, top - 1) > body(trace, arc->top) - 2 * trace->noise_px)
        top--;
    if (top - arc->start < 3 || arc->last_free - top < 3)
        return false;
    double gravity = trace_bend(trace, top, MIN(top + 2 * SPEED_POINTS, arc->last_free)).gravity;
    return gravity > 0 &&
           trace_speed(trace, top - 3, top - 1) > 3 * gravity + 0.5 + trace->noise_px;
}

// Some games stop a rise dead on release. With no picture to tell, stops at one level are a
// ceiling.
static void find_ceilings(const struct trace *trace, struct arcs arcs)
{
    double highest_px = 0;
    double lowest_stop_px = INFINITY;
    double highest_stop_px = -INFINITY;
    int stops = 0;
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        if (arc->cause != CAUSE_GROUND)
            continue;
        highest_px = fmax(highest_px, arc_rise_px(trace, arc));
        if (stops_dead(trace, arc)) {
            stops++;
            lowest_stop_px = fmin(lowest_stop_px, body(trace, arc->top));
            highest_stop_px = fmax(highest_stop_px, body(trace, arc->top));
        }
    }
    bool one_level = stops > 1 && highest_stop_px - lowest_stop_px <= 2 + 2 * trace->noise_px;
    for (struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        if (arc->cause == CAUSE_LEDGE || arc->ending == ENDING_DASH)
            continue;
        enum contact over =
            trace_contact(trace, SIDE_OVER, arc->top, trace_reach(trace, arc->top, 1));
        arc->roofed = contact_is_solid(over) && arc_rise_px(trace, arc) < 0.9 * highest_px;
        bool stopped = trace_is_sparse(trace) ? arc->roofed : stops_dead(trace, arc);
        if (stopped && (over == CONTACT_UNKNOWN ? one_level : contact_is_solid(over)))
            arc->ending = ENDING_CEILING;
    }
}

static void find_ending(struct arc *arc, const struct arc *next)
{
    bool relaunched = next && next->rest_start == arc->end && next->cause >= CAUSE_AIR &&
                      next->cause <= CAUSE_KNOCK;
    if (arc->ending != ENDING_DASH)
        arc->ending = !arc->lands ? ENDING_UNSEEN : relaunched ? ENDING_LAUNCH : ENDING_LANDING;
    if (relaunched && next->cause == CAUSE_WALL) // it may have slid down the wall first
        arc->last_free = MIN(arc->last_free, arc->top);
}

void events_judge(const struct trace *trace, struct arcs arcs)
{
    for (int i = 0; i < arcs.count; i++)
        if (arcs.items[i].cause == CAUSE_GROUND)
            arcs.items[i].cause = cause_of(trace, arcs, i);
    confirm_double_jumps(trace, arcs);
    find_springs(trace, arcs);
    for (int i = 0; i < arcs.count; i++)
        find_ending(&arcs.items[i], i + 1 < arcs.count ? &arcs.items[i + 1] : NULL);
    find_ceilings(trace, arcs);
}

bool arc_is_plain(const struct trace *trace, const struct arc *arc)
{
    // The edge of the picture cuts off a part of the player, which moves what is left.
    const struct observation *top =
        &trace->track->observations[trace->points[arc->top].observation];
    return arc->cause == CAUSE_GROUND && arc->ending != ENDING_CEILING &&
           arc->ending != ENDING_DASH && !arc->roofed && top->box.y >= 0;
}
