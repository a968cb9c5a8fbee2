#include "motion/jumps.h"

#include <math.h>

#include "base/numeric.h"

static const double SAME_ROW_PX = 0.5;
static const double SAME_LEVEL_PX = 1.5;
static const double LONGEST_CROUCH_S = 0.5;
static const double CROUCH_SHARE = 0.07; // of the sprite's height; a walk bobs by less
// Of the sprite's height, or of the jump's if that is less.
static const double STRAY_FOOT_SHARE = 0.25, LEAST_STRAY_FOOT_PX = 4;
// Of a jump's mean speed. A quicker step puts the player somewhere else.
static const double FASTEST_CLIMB_RATIO = 4;
enum { LEAST_CAMERA_DOUBTS = 3, STANDING_POINTS = 16, UPRIGHT_POINTS = 64, STEADYING_POINTS = 6 };

// Over the points that lead up to `last`. A run lifts the foot now and then, and a takeoff pose may
// move it either way, so this is a low row but not the lowest.
static double standing_foot_px(const struct trace *trace, int first, int last, double body_px)
{
    double feet[STANDING_POINTS];
    int count = 0;
    for (int i = last; i >= first && i > last - STANDING_POINTS; i--)
        if (fabs(trace->points[i].body_px - body_px) <= SAME_LEVEL_PX)
            feet[count++] = trace->points[i].foot_px;
    bool unseen = trace_is_sparse(trace) ||
                  (last + 1 < trace->count && trace_ticks_between(trace, last, last + 1) > 1);
    if (!count) // the ground was touched between two pictures, or a pose hides it
        return trace->points[last].foot_px -
               (unseen ? round(trace->points[last].body_px - body_px) : 0);
    return quantile(feet, count, trace->track->noisy ? 0.4 : 0.25);
}

struct first_stand jumps_first_stand(const struct trace *trace, struct arcs arcs)
{
    int last = arcs.count ? arcs.items[0].start : trace->count - 1;
    for (int first = 0; first + STANDING_POINTS <= last; first++) {
        int end = first + STANDING_POINTS - 1;
        if (fabs(trace_speed(trace, first, end)) * STANDING_POINTS < SAME_LEVEL_PX &&
            fabs(trace_bend(trace, first, end).gravity) * STANDING_POINTS < SAME_ROW_PX / 2) {
            last = end;
            break;
        }
    }
    double foot_px = standing_foot_px(trace, 0, last, trace->points[last].body_px);
    // The body is counted from a point that has its foot on that very row.
    int point = last;
    while (point > 0 && point > last - STANDING_POINTS && trace->points[point].foot_px != foot_px)
        point--;
    return (struct first_stand){foot_px, trace->points[point].body_px};
}

// The highest of several noisy readings is too high, and poses that are learned through noise
// disagree about the foot by a pixel or two. The points around this one steady both.
static double steady_foot_px(const struct trace *trace, const struct arc *arc, int point)
{
    const struct trace_point *here = &trace->points[point];
    if (here->stray)
        return (here[-1].foot_px + here[1].foot_px) / 2;
    if (!trace->track->noisy || trace_is_sparse(trace) || point == arc->end ||
        trace->track->observations[here->observation].fixed)
        return here->foot_px;
    // As many on each side, and none beyond a gap, since legs that tuck or stretch would bias it.
    int reach = 0;
    while (reach < MIN(STEADYING_POINTS, MIN(point - arc->start - 1, arc->end - point)) &&
           !trace_hides(trace, point - reach - 1) && !trace_hides(trace, point + reach))
        reach++;
    double lifts_px[2 * STEADYING_POINTS + 1];
    for (int i = -reach; i <= reach; i++)
        lifts_px[reach + i] = here[i].foot_px - here[i].body_px;
    double neighbour_px = reach > 0 ? fmax(here[-1].body_px, here[1].body_px) : INFINITY;
    double foot_px = round((here->body_px + fmin(here->body_px, neighbour_px)) / 2 +
                           median(lifts_px, 2 * reach + 1));
    return fabs(foot_px - here->foot_px) <= 2 ? foot_px : here->foot_px;
}

static double top_foot_px(const struct trace *trace, const struct arc *arc)
{
    double top_px = -INFINITY;
    for (int i = arc->start + 1; i <= arc->end; i++)
        top_px = fmax(top_px, steady_foot_px(trace, arc, i));
    return top_px;
}

static int count_crouch_ticks(const struct trace *trace, const struct arc *arc)
{
    double heights[UPRIGHT_POINTS];
    int count = 0;
    for (int i = arc->start; i >= arc->rest_start && count < UPRIGHT_POINTS; i--)
        heights[count++] = trace->points[i].sprite_height_px;
    double upright_px = median(heights, count);
    double crouched_px = upright_px - fmax(2, CROUCH_SHARE * upright_px);
    int upright = arc->start;
    // The takeoff frame may already show the pose of the flight.
    if (trace->points[upright].pose == trace->points[upright + 1].pose &&
        trace->points[upright - 1].sprite_height_px <= crouched_px)
        upright--;
    while (upright > arc->rest_start && trace->points[upright].sprite_height_px <= crouched_px)
        upright--;
    bool ducking = trace_seconds_between(trace, upright, arc->start) > LONGEST_CROUCH_S;
    return ducking ? 0 : trace_ticks_between(trace, upright, arc->start);
}

static int frame_of(const struct trace *trace, int observation)
{
    return trace->track->observations[observation].frame;
}

static bool is_on_top(const struct trace *trace, const struct arc *arc, int point, double top_px)
{
    const struct trace_point *here = &trace->points[point];
    return steady_foot_px(trace, arc, point) >= top_px - SAME_ROW_PX ||
           (here->foot_px >= top_px && !here->stray);
}

// Returns the foot's level at the apex.
static double measure_apex(const struct trace *trace, const struct arc *arc, struct jump *jump)
{
    double top_px = top_foot_px(trace, arc);
    int first = arc->start + 1;
    while (!is_on_top(trace, arc, first, top_px))
        first++;
    int last = first;
    while (last < arc->end && is_on_top(trace, arc, last + 1, top_px))
        last++;
    jump->apex_frame = frame_of(trace, trace->points[first].observation);
    jump->ticks_to_apex = MAX(trace->points[first].tick - arc->takeoff_tick, 1);
    jump->apex_ticks = trace_ticks_between(trace, first, last) + 1;
    return top_px;
}

struct jump jump_measure(const struct trace *trace, const struct arc *arc, const struct arc *next,
                         double first_level_px)
{
    const struct trace_point *start = &trace->points[arc->start];
    double level_px =
        arc->cause == CAUSE_AIR || arc->cause == CAUSE_WALL
            ? start->foot_px
            : standing_foot_px(trace, MIN(arc->rest_start, arc->start), arc->start, arc->ground_px);
    int takeoff_frame = frame_of(trace, trace_observation_at(trace, arc->takeoff_tick));
    struct jump jump = {
        .cause = arc->cause,
        .ending = arc->ending,
        .takeoff_frame = takeoff_frame,
        .apex_frame = takeoff_frame,
        .landing_frame = NO_FRAME,
        .takeoff_height_px = level_px - first_level_px,
        .drop_px = NAN,
        .model = NO_MODEL,
        .marked_full = arc->full,
        .body_height_px = NAN,
        .released_rise_px = NAN,
        .replay_max_error_px = NAN,
    };
    if (arc->cause != CAUSE_LEDGE)
        jump.height_px = measure_apex(trace, arc, &jump) - level_px;
    if (arc->cause == CAUSE_GROUND && arc->rest_start < arc->start)
        jump.crouch_ticks = count_crouch_ticks(trace, arc);

    bool interrupted = next && next->cause == CAUSE_AIR;
    const struct trace_point *end = &trace->points[interrupted ? next->start : arc->end];
    int end_tick = interrupted ? next->takeoff_tick : end->tick;
    jump.air_ticks =
        arc->lands && arc->ending != ENDING_DASH ? MAX(end_tick - arc->takeoff_tick, 1) : 0;
    jump.distance_px = fabs(end->x_px - start->x_px);
    jump.speed_x_px_tick = jump.distance_px / MAX(end->tick - start->tick, 1);
    if (arc->lands) {
        int observation = interrupted ? trace_observation_at(trace, end_tick) : end->observation;
        jump.landing_frame = MAX(frame_of(trace, observation), jump.apex_frame);
        jump.drop_px = fmax(level_px + jump.height_px - end->foot_px, 0);
    }
    return jump;
}

static bool is_partly_hidden(const struct trace *trace, const struct arc *arc)
{
    double gap_s = fmax(trace_seconds_between(trace, arc->start, arc->start + 1),
                        trace_seconds_between(trace, arc->top - 1, MIN(arc->top + 1, arc->end)) -
                            1 / trace->tick_rate);
    return gap_s > fmax(HIDDEN_S, 1.5 / trace->tick_rate);
}

static bool has_camera_in_doubt(const struct track *track, const struct jump *jump)
{
    // A camera that loses its hold in mid-air makes the jump seem to end there.
    int last = MAX(jump->landing_frame, 2 * jump->apex_frame - jump->takeoff_frame);
    int first_frame = track->observations[0].frame;
    int doubts = 0;
    for (int i = jump->takeoff_frame - first_frame; i <= MIN(last - first_frame, track->count - 1);
         i++)
        doubts += track->observations[i].camera_in_doubt;
    return doubts >= LEAST_CAMERA_DOUBTS;
}

void jump_find_flaws(const struct trace *trace, const struct arc *arc, struct jump *jump)
{
    jump->flaws[FLAW_HIDDEN] = arc->cause != CAUSE_LEDGE && is_partly_hidden(trace, arc);
    jump->flaws[FLAW_CAMERA] = has_camera_in_doubt(trace->track, jump);
    // Tucked legs lift the foot a little above the body. Much more is something else in the
    // cut-out.
    jump->flaws[FLAW_FOOT] =
        fabs(jump->height_px - jump->body_height_px) >
        fmax(LEAST_STRAY_FOOT_PX,
             STRAY_FOOT_SHARE * fmin(trace->sprite_height_px, jump->body_height_px));
}

struct climb jumps_highest_climb(const struct trace *trace, struct arcs arcs, double speed)
{
    struct climb highest = {0};
    const struct arc *arc = arcs.items;
    for (int first = 0, i = 1; i < trace->count; i++) {
        while (arc < arcs.items + arcs.count && arc->end < i)
            arc++;
        bool flies = arc < arcs.items + arcs.count && arc->start < i;
        double rise_px = trace->points[i].body_px - trace->points[first].body_px;
        if (flies || trace->points[i].starts || trace_hides(trace, i - 1) ||
            trace_speed(trace, i - 1, i) > FASTEST_CLIMB_RATIO * speed ||
            rise_px < speed * trace_ticks_between(trace, first, i))
            first = i;
        const struct observation *from =
            &trace->track->observations[trace->points[first].observation];
        const struct observation *now = &trace->track->observations[trace->points[i].observation];
        bool stays_in_view = trace_connects(trace, i, i + 1) && !trace_hides(trace, i);
        // What plainly stops on a still screen was a ladder or a dash.
        bool may_go_on = !stays_in_view || from->camera_y - now->camera_y > rise_px / 2;
        if (first < i && may_go_on && rise_px > highest.rise_px)
            highest = (struct climb){from->frame, rise_px, stays_in_view};
    }
    return highest;
}
