#include "motion/events.h"

#include <math.h>

#include "base/quantile.h"
#include "motion/corners.h"

static const double LONGEST_AIR_STALL_S = 0.2; // some double jumps hang in the air first
static const double LEAST_LIFT_SIZES_S = 0.8;  // a size is the sprite's height
static const double LEAST_FALL_SIZES_S = 4;
static const double LEAST_KICK_SIZES_S = 2.5;
static const double LEAST_DASH_SIZES_S = 6;
static const double ALIKE_SHARE = 0.25; // of a rise
// Of a high jump from the ground.
static const double LEAST_DOUBLE_SHARE = 0.3;
static const double MOST_DOUBLE_SHARE = 1.4;
enum { NEARBY_ARCS = 8, SPEED_POINTS = 5 };

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

static double px_tick(const struct trace *trace, double sizes_s)
{
    return sizes_s * trace->sprite_height_px / trace->tick_rate;
}

// The furthest point within `count` of this one, either way, that connects to it.
static int reach(const struct trace *trace, int point, int count)
{
    int way = count > 0 ? 1 : -1;
    for (int left = trace_scale_points(trace, abs(count)); left > 0; left--, point += way)
        if (!trace_connects(trace, MIN(point, point + way), MAX(point, point + way)))
            break;
    return point;
}

// Dust and flames come with a takeoff, so something must be there in half of the points to count.
static enum contact contact_over(const struct trace *trace, enum side side, int first, int last)
{
    int counts[CONTACT_THING + 1] = {0};
    for (int i = first; i <= last; i++)
        counts[trace->track->observations[trace->points[i].observation].contacts[side]]++;
    int something = counts[CONTACT_LEVEL] + counts[CONTACT_THING];
    if (something + counts[CONTACT_NOTHING] == 0)
        return CONTACT_UNKNOWN;
    if (something < counts[CONTACT_NOTHING])
        return CONTACT_NOTHING;
    return counts[CONTACT_THING] > counts[CONTACT_LEVEL] ? CONTACT_THING : CONTACT_LEVEL;
}

static bool is_something(enum contact contact)
{
    return contact == CONTACT_LEVEL || contact == CONTACT_THING;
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
    return contact_over(trace, SIDE_UNDER,
                        MIN(level_since(trace, arc), reach(trace, arc->start, -1)), arc->start);
}

// The last point of a descent that is too fast for a lift and ends just before the takeoff, or -1.
// The flight that it belongs to may have been missed.
static int fell_until(const struct trace *trace, const struct arc *arc)
{
    for (int last = arc->start;
         last > 0 && trace_seconds_between(trace, last, arc->start) <= LONGEST_AIR_STALL_S;
         last--) {
        int first = reach(trace, last, -SPEED_POINTS);
        if (first == last)
            break;
        if (-trace_speed(trace, first, last) > px_tick(trace, LEAST_FALL_SIZES_S) &&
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

// How far the takeoff is from a level on which the player stood around the same time, or from
// whole tiles above or below one. `level_px` gets the body there.
static double off_known_level_px(const struct trace *trace, struct arcs arcs, int index,
                                 bool by_tiles, double *level_px)
{
    double foot_px = trace->points[arcs.items[index].start].foot_px;
    double least_px = INFINITY;
    for (int i = MAX(index - NEARBY_ARCS, 0); i < MIN(index + NEARBY_ARCS, arcs.count); i++) {
        const struct arc *other = &arcs.items[i];
        double apart_px = foot_px - trace->points[other->start].foot_px;
        apart_px = by_tiles ? remainder(apart_px, trace->tile_px) : apart_px;
        if (i != index && fabs(apart_px) < least_px && came_down_at(trace, arcs, other) < 0) {
            least_px = fabs(apart_px);
            *level_px = other->ground_px;
        }
    }
    return least_px;
}

// Between two pictures, the player may have been lower than in either.
static bool may_be_on_grid(const struct trace *trace, struct arcs arcs, int index)
{
    double level_px = 0;
    double unseen_px = 3 * (arcs.items[index].ground_sigma_px - 2 * trace->noise_px);
    return off_known_level_px(trace, arcs, index, true, &level_px) <=
           1 + 2 * trace->noise_px + unseen_px;
}

// Where the ground was touched between two pictures, a level that the player knows is the best
// guess.
static bool adopt_known_level(const struct trace *trace, struct arcs arcs, int index)
{
    struct arc *arc = &arcs.items[index];
    double level_px = 0;
    double off_px = off_known_level_px(trace, arcs, index, false, &level_px);
    if (off_px <= 1 + 2 * trace->noise_px)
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
    double before = trace_speed_x(trace, reach(trace, arc->start, -SPEED_POINTS), arc->start);
    double after = trace_speed_x(trace, arc->start, reach(trace, arc->start, SPEED_POINTS));
    double least = px_tick(trace, LEAST_KICK_SIZES_S);
    if (fabs(after) < least || (before * after > 0 && fabs(before) > fabs(after) / 4))
        return CONTACT_NOTHING;
    return contact_over(trace, after > 0 ? SIDE_LEFT : SIDE_RIGHT, reach(trace, arc->start, -1),
                        arc->start);
}

static bool starts_near_top(const struct trace *trace, const struct arc *arc)
{
    const struct arc *before = arc - 1;
    return before->cause != CAUSE_LEDGE &&
           body(trace, before->top) - arc->ground_px < arc_rise_px(trace, before) / 2;
}

static enum cause cause_of(const struct trace *trace, struct arcs arcs, int index)
{
    struct arc *arc = &arcs.items[index];
    int since = level_since(trace, arc);
    int lead_in = reach(trace, arc->start, -2 * SPEED_POINTS);
    enum contact beside = kicked_off(trace, arc);
    enum contact under = contact_under(trace, arc);
    int landing = came_down_at(trace, arcs, arc);
    arc->rested = landing < 0;
    if (arc->rested) {
        double speed = trace_speed(trace, MAX(lead_in, arc->rest_start), arc->start - 1);
        bool moves = fabs(speed) > fmax(px_tick(trace, LEAST_LIFT_SIZES_S), trace->noise_px) &&
                     since > lead_in;
        if (moves && speed < 0 && is_something(beside))
            return CAUSE_WALL;
        return beside == CONTACT_THING ? CAUSE_KNOCK : moves ? CAUSE_LIFT : CAUSE_GROUND;
    }
    arc->rebound = arc->takeoff_tick - trace->points[landing].tick <= 1;
    if (adopt_known_level(trace, arcs, index))
        return CAUSE_GROUND;
    if (is_something(beside) && (arc->rebound || under == CONTACT_NOTHING))
        return beside == CONTACT_LEVEL ? CAUSE_WALL : CAUSE_KNOCK;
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
    int votes = 0;
    for (int i = MAX(index - 4 * NEARBY_ARCS, 0); i < MIN(index + 4 * NEARBY_ARCS, arcs.count);
         i++) {
        const struct arc *arc = &arcs.items[i];
        bool alike = fabs(arc_rise_px(trace, arc) - rise_px) <= ALIKE_SHARE * rise_px + 2;
        if (alike && arc->cause == CAUSE_AIR)
            votes += may_be_on_grid(trace, arcs, i) ? -1 : 2;
        votes -= alike && arc->cause == CAUSE_BOUNCE;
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
    // One among many flights is more likely a mishap.
    bool lone = shown == 1 && (arcs.count > 2 * NEARBY_ARCS || trace_is_sparse(trace));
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

// Level and suddenly fast, with no ground to run on.
static bool dashes_from(const struct trace *trace, const struct arc *arc, int point)
{
    int last = reach(trace, point, SPEED_POINTS);
    double speed = fabs(trace_speed_x(trace, point, last));
    return speed > fmax(px_tick(trace, LEAST_DASH_SIZES_S),
                        1.5 * fabs(trace_speed_x(trace, arc->start, point))) &&
           fabs(trace_speed(trace, point, last)) < speed / 8 &&
           !is_something(contact_over(trace, SIDE_UNDER, point, last));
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
        enum contact over = contact_over(trace, SIDE_OVER, arc->top, reach(trace, arc->top, 1));
        arc->roofed = is_something(over) && arc_rise_px(trace, arc) < 0.9 * highest_px;
        bool stopped = trace_is_sparse(trace) ? arc->roofed : stops_dead(trace, arc);
        if (stopped && (over == CONTACT_UNKNOWN ? one_level : is_something(over)))
            arc->ending = ENDING_CEILING;
    }
}

static void find_ending(const struct trace *trace, struct arc *arc, const struct arc *next)
{
    bool relaunched = next && next->rest_start == arc->end && next->cause >= CAUSE_AIR &&
                      next->cause <= CAUSE_KNOCK;
    arc->ending = !arc->lands ? ENDING_UNSEEN : relaunched ? ENDING_LAUNCH : ENDING_LANDING;
    if (relaunched && next->cause == CAUSE_WALL) // it may have slid down the wall first
        arc->last_free = MIN(arc->last_free, arc->top);
    if (arc->cause != CAUSE_LEDGE && dashes_from(trace, arc, arc->top)) {
        arc->ending = ENDING_DASH;
        arc->last_free = MIN(arc->last_free, arc->top - 1);
    } else if (arc->lands && dashes_from(trace, arc, arc->end)) {
        arc->ending = ENDING_DASH;
    }
}

void events_judge(const struct trace *trace, struct arcs arcs)
{
    for (int i = 0; i < arcs.count; i++)
        if (arcs.items[i].cause != CAUSE_LEDGE)
            arcs.items[i].cause = cause_of(trace, arcs, i);
    confirm_double_jumps(trace, arcs);
    for (int i = 0; i < arcs.count; i++)
        find_ending(trace, &arcs.items[i], i + 1 < arcs.count ? &arcs.items[i + 1] : NULL);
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
