#include "motion/detours.h"

#include <math.h>
#include <string.h>

#include "motion/corners.h"
#include "motion/numeric.h"

static const double SHORTEST_S = 0.08;
static const double LONGEST_DASH_S = 0.5;
static const double DASH_RATIO = 1.7; // to the fastest pace that lasts longer than a dash
static const double GROUND_RATIO = 1.5;
static const double ONSET_SHARE = 0.6; // of its speed, at most, just before a dash
static const double END_SHARE = 0.8;   // and after it
static const double LEAST_DASH_SIZES_S = 6;
static const double LEAST_KICK_SIZES_S = 2;
static const double SLIDE_SHARE = 0.45; // of the fastest fall
static const double SLIDE_GRAVITY_SHARE = 0.6;
enum { SPEED_POINTS = 4, KICK_POINTS = 12, JOIN_POINTS = 12, LEAST_UNEVEN_STEPS = 6 };

// What a slide is slower than.
struct free_fall {
    double speed;   // the fastest seen
    double gravity; // the usual one
};

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

static double step_x(const struct trace *trace, int point)
{
    return trace_speed_x(trace, point - 1, point);
}

// The median of the steps into the points after `first`, which a change of pose does not sway.
static double usual_step_x(const struct trace *trace, int first, int last)
{
    g_autofree double *steps = g_new0(double, last - first + 1);
    for (int i = first + 1; i <= last; i++)
        steps[i - first - 1] = step_x(trace, i);
    return median(steps, MAX(last - first, 1));
}

// The fastest pace that is kept for longer than a dash, or through a whole flight.
static double lasting_speed_x(const struct trace *trace, struct arcs arcs)
{
    double fastest = 0;
    for (int first = 0; first < trace->count; first += trace_scale_points(trace, KICK_POINTS)) {
        int last = trace_reach(trace, first, (int)(2 * LONGEST_DASH_S * 60));
        if (trace_seconds_between(trace, first, last) >= 1.5 * LONGEST_DASH_S)
            fastest = fmax(fastest, fabs(usual_step_x(trace, first, last)));
    }
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++)
        if (arc->cause == CAUSE_GROUND &&
            trace_seconds_between(trace, arc->start, arc->end) >= LONGEST_DASH_S / 2)
            fastest = fmax(fastest, fabs(usual_step_x(trace, arc->start, arc->end)));
    return fastest;
}

// Level, and suddenly far faster than the player ever runs. Returns its last point, or `first`.
static int dash_from(const struct trace *trace, int first, double least_speed)
{
    // Three steps, so that their median is not that of a sprite which turns round.
    int ahead = MAX(trace_reach(trace, first, SPEED_POINTS), first + 3);
    if (!trace_connects(trace, first, ahead) || fabs(step_x(trace, first + 1)) < least_speed)
        return first;
    double speed = usual_step_x(trace, first, ahead);
    double before = usual_step_x(trace, trace_reach(trace, first, -SPEED_POINTS), first);
    if (fabs(speed) < least_speed || before / speed > ONSET_SHARE ||
        fabs(trace_speed(trace, first + 1, ahead)) > fabs(speed) / 8)
        return first;
    // On the ground, a run button may double the speed at once.
    if (contact_is_solid(trace_contact(trace, SIDE_UNDER, first, ahead)) &&
        fabs(speed) < GROUND_RATIO * least_speed)
        return first;
    int last = ahead;
    double least = fmax(fabs(before), fabs(speed) / 4) * 1.1;
    while (trace_connects(trace, last, last + 1) &&
           step_x(trace, last + 1) * copysign(1, speed) > least &&
           fabs(body(trace, last + 1) - body(trace, ahead)) <= 2 * corners_tolerance_px(trace))
        last++;
    double seconds = trace_seconds_between(trace, first, last);
    // The top of a fast flight is level too, but the flight goes on as fast.
    bool slows =
        usual_step_x(trace, last, trace_reach(trace, last, KICK_POINTS)) / speed < END_SHARE;
    // Where pictures come unevenly, a few steps may be long by chance.
    bool lasts = trace->time_sigma_ticks == 0 || last - first >= LEAST_UNEVEN_STEPS;
    return slows && lasts && seconds >= SHORTEST_S && seconds <= LONGEST_DASH_S ? last : first;
}

static void find_dashes(const struct trace *trace, struct arcs arcs, GArray *detours)
{
    double least_speed =
        fmax(DASH_RATIO * lasting_speed_x(trace, arcs), trace_px_tick(trace, LEAST_DASH_SIZES_S));
    for (int first = 1; first < trace->count; first++) {
        int last = dash_from(trace, first, least_speed);
        struct detour dash = {DETOUR_DASH, first, last,
                              trace_speed_x(trace, first, last) > 0 ? 1 : -1};
        if (last > first)
            g_array_append_val(detours, dash);
        first = last;
    }
}

static struct free_fall free_fall_of(const struct trace *trace, struct arcs arcs)
{
    struct free_fall fall = {0};
    g_autofree double *gravities = g_new0(double, arcs.count + 1);
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        int first = MAX(trace_reach(trace, arc->last_free, -SPEED_POINTS), arc->top);
        fall.speed = fmax(fall.speed, -trace_speed(trace, first, arc->last_free));
        gravities[i] = trace_bend(trace, arc->start, arc->last_free).gravity;
    }
    fall.gravity = median(gravities, MAX(arcs.count, 1));
    return fall;
}

// The first of the points up to `last` in which the player keeps to one column and does not rise.
static int column_since(const struct trace *trace, int last)
{
    double aside_px = corners_tolerance_px(trace) + 0.05 * trace->sprite_height_px;
    int settled = trace_reach(trace, last, -2); // the pose of a takeoff may come early
    int first = settled;
    int top = settled;
    while (trace_connects(trace, first - 1, first) &&
           fabs(trace->points[first - 1].x_px - trace->points[settled].x_px) <= aside_px &&
           body(trace, first - 1) >= body(trace, top) - corners_tolerance_px(trace)) {
        first--;
        top = body(trace, first) > body(trace, top) ? first : top;
    }
    while (first < top && body(trace, first) < body(trace, top) - trace->noise_px)
        first++;
    return first;
}

// The way to a wall that the player leaves sideways at this takeoff, having come from there; or 0.
static int way_of_kick(const struct trace *trace, int first, int takeoff)
{
    double after = usual_step_x(trace, takeoff, trace_reach(trace, takeoff, KICK_POINTS));
    double before = trace_speed_x(trace, trace_reach(trace, first, -3 * KICK_POINTS), first);
    if (fabs(after) < trace_px_tick(trace, LEAST_KICK_SIZES_S) || before * after >= 0)
        return 0;
    return after > 0 ? -1 : 1;
}

static int way_of_contact(const struct trace *trace, int first, int last)
{
    if (contact_is_solid(trace_contact(trace, SIDE_UNDER, first, last)))
        return 0;
    return (trace_contact(trace, SIDE_RIGHT, first, last) == CONTACT_LEVEL) -
           (trace_contact(trace, SIDE_LEFT, first, last) == CONTACT_LEVEL);
}

static bool sinks(const struct trace *trace, int first, int last)
{
    return body(trace, first) - body(trace, last) > corners_tolerance_px(trace) &&
           trace_speed(trace, first, last) < 0;
}

// A slow slide, or a grip, that ends at `last` in a takeoff or a landing. Any two of three signs
// will do: a wall beside the player, a steady descent, and a kick away from it.
static bool find_wall(const struct trace *trace, int last, bool takes_off, struct free_fall fall,
                      struct detour *wall)
{
    int first = column_since(trace, last);
    int middle = (first + last) / 2;
    if (last - first <= SPEED_POINTS ||
        trace_seconds_between(trace, first, last) < 2 * SHORTEST_S ||
        -trace_speed(trace, middle, last) > SLIDE_SHARE * fall.speed)
        return false;
    int contact = way_of_contact(trace, first, last);
    int kick = takes_off ? way_of_kick(trace, first, last) : 0;
    double gravity = trace_bend(trace, first, last).gravity;
    bool slides = sinks(trace, first, last) &&
                  trace_speed(trace, middle, last) < trace_speed(trace, first, last) / 2 &&
                  gravity < SLIDE_GRAVITY_SHARE * fall.gravity &&
                  gravity * trace_ticks_between(trace, first, last) < SLIDE_SHARE * fall.speed;
    *wall = (struct detour){DETOUR_WALL, first, last, contact ? contact : kick};
    return contact * kick >= 0 && abs(contact) + abs(kick) + slides >= 2;
}

static void remove_arc(struct arcs *arcs, int index)
{
    arcs->count--;
    memmove(&arcs->items[index], &arcs->items[index + 1],
            (arcs->count - index) * sizeof *arcs->items);
}

// The flight that leads into the detour, or -1.
static int arc_into(const struct trace *trace, struct arcs arcs, const struct detour *detour)
{
    int earliest = trace_reach(trace, detour->first, -JOIN_POINTS);
    int found = -1;
    for (int i = 0; i < arcs.count && arcs.items[i].start < detour->first; i++)
        found = arcs.items[i].end >= earliest ? i : -1;
    return found;
}

// What seemed a landing and a fall off a ledge is one flight.
static void fly_through(const struct trace *trace, struct arcs *arcs, const struct detour *detour)
{
    int index = arc_into(trace, *arcs, detour);
    if (index < 0)
        return;
    struct arc *arc = &arcs->items[index];
    bool dash = detour->kind == DETOUR_DASH;
    int latest = dash ? trace_reach(trace, detour->last, JOIN_POINTS) : detour->last;
    bool falls_on =
        index + 1 < arcs->count && arc[1].cause == CAUSE_LEDGE && arc[1].start <= latest;
    // One who has landed before a dash is running.
    if (dash && !falls_on && arc->end <= detour->first && arc->end > arc->top + 1)
        return;
    arc->last_free = CLAMP(detour->first, arc->start + 1, MAX(arc->last_free, arc->start + 1));
    arc->ending = dash ? ENDING_DASH : arc->ending;
    if (falls_on) {
        arc->end = arc[1].end;
        arc->lands = arc[1].lands;
        remove_arc(arcs, index + 1);
    }
    arc->end = MAX(arc->end, detour->last);
    if (index + 1 < arcs->count) {
        arc->end = MIN(arc->end, arc[1].start);
        arc[1].rest_start = MAX(arc[1].rest_start, arc->end);
    }
}

GArray *detours_find(const struct trace *trace, struct arcs *arcs)
{
    GArray *detours = g_array_new(FALSE, FALSE, sizeof(struct detour));
    find_dashes(trace, *arcs, detours);
    struct free_fall fall = free_fall_of(trace, *arcs);
    for (struct arc *arc = arcs->items; arc < arcs->items + arcs->count; arc++) {
        struct detour wall;
        if (arc->cause != CAUSE_LEDGE && find_wall(trace, arc->start, true, fall, &wall) &&
            arc_into(trace, *arcs, &wall) >= 0) {
            arc->cause = CAUSE_WALL;
            g_array_append_val(detours, wall);
        }
        bool rests = arc + 1 == arcs->items + arcs->count ||
                     arc[1].start > trace_reach(trace, arc->end, SPEED_POINTS);
        if (arc->lands && rests && find_wall(trace, arc->end - 1, false, fall, &wall))
            g_array_append_val(detours, wall);
    }
    for (guint i = 0; i < detours->len; i++)
        fly_through(trace, arcs, &g_array_index(detours, struct detour, i));
    return detours;
}
