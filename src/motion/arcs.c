#include "motion/arcs.h"

#include <math.h>

#include "motion/corners.h"
#include "motion/numeric.h"

static const double LEAST_HEIGHT_PX = 2.5;
static const double LEAST_HEIGHT_SHARE = 0.1; // of the sprite's
static const double LONGEST_RISE_S = 3;
static const double LEAST_REST_ON_TOP_S = 0.35; // any shorter, and it may be a slow apex
static const double LONGEST_HOP_S = 0.5;
static const double FALL_ONSET_S = 0.4;        // a fall has gathered speed within this time
static const double LONGEST_AIR_STALL_S = 0.2; // some double jumps hang in the air first
static const double ANIMATION_S = 0.2;         // for which a run cycle blends into a jump
static const double ANIMATION_WEIGHT = 0.1;
static const double SETTLING_SHARE = 0.2; // of its height
static const double SWIFT_SIZES_S = 8;
static const double STRAIGHT_SAG = 0.05;
static const double CLEAR_BEND = 3.5; // standard errors
static const double FAINT_BEND = 1.5;
static const double FAINT_NOISES = 12;
// A rise and a fall at constant speeds that take longer than this are a hill or a lift.
static const double LONGEST_STEADY_S = 1.2;

enum { SPEED_POINTS = 3, GROUND_POINTS = 5, STRAIGHT_POINTS = 3 };

// A concave stretch: at most a rise, a level top and a descent, in that order.
struct piece {
    int first, last;
    int top;                         // the first point on the highest row
    int top_first, top_last;         // the points that noise cannot tell from the top
    int stretch_first, stretch_last; // the connected points around it
};

static double body(const struct trace *trace, int point)
{
    return trace->points[point].body_px;
}

// Anything lower is the bob of a walk.
static double least_height_px(const struct trace *trace)
{
    return fmax(LEAST_HEIGHT_PX, LEAST_HEIGHT_SHARE * trace->sprite_height_px);
}

// Points that differ by less may be on one row.
static double same_row_px(const struct trace *trace)
{
    return 0.5 + trace->noise_px;
}

static void find_top(const struct trace *trace, struct piece *piece)
{
    piece->top = piece->first;
    for (int i = piece->first; i <= piece->last; i++)
        if (body(trace, i) > body(trace, piece->top))
            piece->top = i;
    double floor_px = body(trace, piece->top) - corners_tolerance_px(trace);
    for (piece->top_first = piece->first; body(trace, piece->top_first) < floor_px;)
        piece->top_first++;
    for (piece->top_last = piece->last; body(trace, piece->top_last) < floor_px;)
        piece->top_last--;
}

// The median of the few points up to `last`, none of them before `first`.
static double level_before(const struct trace *trace, int first, int last)
{
    double levels[GROUND_POINTS];
    int count = 0;
    for (int i = last; i >= first && count < trace_scale_points(trace, GROUND_POINTS); i--)
        levels[count++] = body(trace, i);
    return median(levels, count);
}

static double rise_speed(const struct trace *trace, int from, int top)
{
    return trace_speed(trace, from,
                       MIN(from + trace_scale_points(trace, SPEED_POINTS), MAX(top, from + 1)));
}

// A first step of under half the speed that follows is a change of pose, not yet the launch.
static int find_start(const struct trace *trace, const struct piece *piece, int rest_start)
{
    int start = piece->first;
    // After a short rest, the deepest point under a slow launch may be one that is already rising.
    // Across dropped pictures, the whole of a step may have come in its last tick.
    double speed = rise_speed(trace, start, piece->top);
    while (start > MAX(rest_start, piece->first - trace_scale_points(trace, SPEED_POINTS)) &&
           body(trace, start) - body(trace, start - 1) >= fmax(speed / 2, 3 * trace->noise_px))
        start--;
    // Between pictures, the first step may be any part of a whole one.
    bool between = trace->tick_rate <= LEAST_LOCKED_RATE || !trace->is_locked;
    if (between && start - 2 >= rest_start &&
        body(trace, start) - body(trace, start - 1) >
            corners_tolerance_px(trace) + fabs(body(trace, start - 1) - body(trace, start - 2)))
        start--;
    while (!between && start + 2 <= piece->top_first &&
           trace_ticks_between(trace, start, start + 1) == 1 &&
           trace_speed(trace, start, start + 1) < rise_speed(trace, start + 1, piece->top) / 2)
        start++;
    while (start + 2 <= piece->top && body(trace, start + 1) - body(trace, start) < trace->noise_px)
        start++;
    return start;
}

// The speed with which the rise leaves the point after `start`, had it kept its first bend.
static double first_speed(const struct trace *trace, int start, int top)
{
    int last = MIN(start + 1 + MAX(trace_scale_points(trace, SPEED_POINTS), 2), top);
    if (last <= start + 1)
        return 0;
    double gravity =
        trace_is_sparse(trace) ? fmax(trace_bend(trace, start + 1, last).gravity, 0) : 0;
    return trace_speed(trace, start + 1, last) +
           gravity * (trace_ticks_between(trace, start + 1, last) + 0.5) / 2;
}

// How far above its lowest a run cycle has lifted the body by the takeoff.
static double bounce_px(const struct trace *trace, const struct arc *arc)
{
    double lowest_px = arc->ground_px;
    for (int i = arc->start;
         i > arc->rest_start && trace_seconds_between(trace, i, arc->start) <= ANIMATION_S; i--)
        lowest_px = fmin(lowest_px, body(trace, i));
    return fmax(arc->ground_px - lowest_px - 2 * trace->noise_px, 0);
}

static void place_takeoff(const struct trace *trace, const struct piece *piece, struct arc *arc)
{
    int start = arc->start;
    int gap = trace_ticks_between(trace, start, start + 1);
    double step_px = body(trace, start + 1) - body(trace, start);
    double speed =
        fmax(fmax(step_px / gap, trace->noise_px), first_speed(trace, start, piece->top));
    int rest = MAX(arc->rest_start, start - MAX(trace_scale_points(trace, GROUND_POINTS), 2));
    bool rested =
        start - rest >= 2 && fabs(trace_speed(trace, rest, start - 1)) < 2 * trace->noise_px;
    arc->exact = gap == 1 && !trace->track->noisy && trace->is_locked;
    arc->ground_px =
        rested ? level_before(trace, rest, arc->exact ? start : start - 1) : body(trace, start);
    // Between pictures that are far apart, the player may have been lower than in either.
    double fallen_px =
        trace_connects(trace, start - 1, start) ? body(trace, start - 1) - body(trace, start) : 0;
    double unseen_share = fmax(1 - trace->tick_rate / 60, trace->is_locked ? 0 : 0.5);
    arc->ground_sigma_px = 2 * trace->noise_px;
    if (!rested && fallen_px > corners_tolerance_px(trace))
        arc->ground_sigma_px += unseen_share * fmin(fallen_px, speed) / 3;
    if (rested && trace->track->deforms)
        arc->ground_sigma_px += bounce_px(trace, arc);
    arc->crossing_tick =
        trace->points[start + 1].time_ticks - (body(trace, start + 1) - arc->ground_px) / speed;
    arc->takeoff_tick = arc->exact ? trace->points[start].tick : (int)lround(arc->crossing_tick);
    arc->takeoff_tick = MIN(arc->takeoff_tick, trace->points[start + 1].tick - 1);
}

// In a noisy track, the first point on the ground may seem to be a pixel above the rest.
static bool has_stopped(const struct trace *trace, int point, double level_px)
{
    // A sprite that deforms goes on settling after it has landed.
    double above_px = trace->track->deforms ? fmax(SETTLING_SHARE * trace->sprite_height_px, 1) : 1;
    if (!trace->track->noisy || point < 2 || body(trace, point) > level_px + above_px)
        return false;
    double falling =
        fmin(trace_speed(trace, point - 2, point - 1), trace_speed(trace, point - 1, point));
    return trace_speed(trace, point, point + 1) > falling / 2 + 1 && falling < 0;
}

// The first point on the level that follows. Noise can put the corner a few points to either side.
static int find_landing(const struct trace *trace, const struct piece *piece)
{
    int settled = MIN(piece->last + trace_scale_points(trace, GROUND_POINTS), piece->stretch_last);
    bool rests = settled - piece->last >= trace_scale_points(trace, SPEED_POINTS) &&
                 fabs(trace_speed(trace, piece->last + 1, settled)) < trace->noise_px;
    double level_px =
        rests ? level_before(trace, piece->last + 1, settled) : body(trace, piece->last);
    level_px += same_row_px(trace);
    int end = piece->top_last;
    while (end < settled && body(trace, end) > level_px && !has_stopped(trace, end, level_px))
        end++;
    // A ledge may lift the player back up to its top.
    return end > piece->top_last || !rests ? end : piece->last;
}

// The last point on the level from which the piece descends.
static int find_edge(const struct trace *trace, const struct piece *piece)
{
    int earliest = MAX(piece->top_first, piece->top_last - (int)(FALL_ONSET_S * trace->tick_rate));
    double level_px =
        level_before(trace, earliest,
                     MIN(earliest + trace_scale_points(trace, GROUND_POINTS) - 1, piece->top_last));
    int edge = piece->top_last;
    while (edge > earliest && body(trace, edge) < level_px - same_row_px(trace))
        edge--;
    return edge;
}

// A fall gathers speed; a slope, a ladder or a lift does not. Returns how clearly.
static double descent_bend(const struct trace *trace, int edge, int end)
{
    int last = edge;
    while (last < end && trace_seconds_between(trace, edge, last) < FALL_ONSET_S)
        last++;
    // The step into a landing is cut short.
    if (last == end && last - edge > SPEED_POINTS)
        last--;
    return last - edge < 2 ? 0 : trace_bend(trace, edge, last).significance;
}

// A step up or down, as on stairs or in a slip of the tracker, covers the height all at once.
static bool is_gradual(const struct trace *trace, int first, int last)
{
    double largest_px = 0;
    for (int i = first; i < last; i++)
        largest_px = fmax(largest_px, fabs(trace_speed(trace, i, i + 1)));
    return largest_px < 0.7 * fabs(body(trace, last) - body(trace, first));
}

// How long a jump that rises like this one stays within the tolerance of its top.
static double apex_seconds(const struct trace *trace, const struct piece *piece,
                           const struct arc *arc)
{
    double share = corners_tolerance_px(trace) / arc_rise_px(trace, arc);
    return 2 * trace_seconds_between(trace, arc->start, piece->top_first) * sqrt(share);
}

// A top far longer than that is a ledge.
static bool rests_on_top(const struct trace *trace, const struct piece *piece,
                         const struct arc *arc)
{
    return trace_seconds_between(trace, piece->top_first, piece->top_last) >
           fmax(LEAST_REST_ON_TOP_S, 2 * apex_seconds(trace, piece, arc));
}

static void land_on_top(const struct trace *trace, const struct piece *piece, struct arc *arc)
{
    int apex_points = (int)(1.5 * apex_seconds(trace, piece, arc) * trace->tick_rate);
    int settled = MIN(piece->top_first + apex_points + trace_scale_points(trace, GROUND_POINTS),
                      piece->top_last);
    double level_px = level_before(trace, piece->top_first, settled);
    arc->top = piece->top_first;
    for (int i = piece->top_first; i <= settled; i++)
        if (body(trace, i) > fmax(body(trace, arc->top), level_px) + same_row_px(trace) ||
            body(trace, arc->top) < level_px - same_row_px(trace))
            arc->top = i;
    arc->end = arc->top;
    while (arc->end < settled && body(trace, arc->end) > level_px + same_row_px(trace))
        arc->end++;
}

// A lift or a rolling hill gathers its upward speed slowly.
static bool starts_abruptly(const struct trace *trace, const struct piece *piece,
                            const struct arc *arc)
{
    int start = arc->start;
    double before = trace_speed(
        trace,
        MAX(start - trace_scale_points(trace, SPEED_POINTS),
            MAX(arc->rest_start - trace_scale_points(trace, SPEED_POINTS), piece->stretch_first)),
        start);
    double after = fmax(rise_speed(trace, start, arc->top), trace_speed(trace, start, start + 1));
    if (trace_is_sparse(trace) && start + 2 <= arc->top) // the first step may span the landing
        after = fmax(after, trace_speed(trace, start + 1, start + 2));
    double later = arc_rise_px(trace, arc) / trace_ticks_between(trace, start, arc->top);
    return after - before > fmax(0.3 * after, trace->noise_px) && after > 0.6 * later;
}

// Half a parabola sags from its chord by a quarter of its height.
static bool is_straight(const struct trace *trace, int first, int last)
{
    if (last - first < STRAIGHT_POINTS)
        return false;
    bool walks = trace_contact(trace, SIDE_UNDER, first, last) == CONTACT_LEVEL;
    double sag_px = trace_bend(trace, first, last).gravity *
                    squared(trace_ticks_between(trace, first, last)) / 8;
    return sag_px < (walks ? 2 : 1) * STRAIGHT_SAG * fabs(body(trace, last) - body(trace, first));
}

static bool find_jump(const struct trace *trace, const struct piece *piece, struct arc *arc)
{
    if (piece->first == piece->stretch_first ||
        body(trace, piece->top) - body(trace, piece->first) < least_height_px(trace))
        return false;
    arc->start = find_start(trace, piece, arc->rest_start);
    arc->top = piece->top;
    place_takeoff(trace, piece, arc);
    if (arc_rise_px(trace, arc) < least_height_px(trace) || arc->start >= piece->top_first)
        return false;
    bool descends = piece->top_last < piece->last;
    bool on_ledge = rests_on_top(trace, piece, arc);
    arc->lands = on_ledge || piece->last < piece->stretch_last;
    if (on_ledge || (!descends && arc->lands))
        land_on_top(trace, piece, arc);
    else
        arc->end = arc->lands ? find_landing(trace, piece) : piece->last;
    bool apex_seen =
        arc->lands || body(trace, arc->end) < body(trace, arc->top) - same_row_px(trace);
    if (!apex_seen || trace_seconds_between(trace, arc->start, arc->top) > LONGEST_RISE_S ||
        !starts_abruptly(trace, piece, arc))
        return false;

    double bend = 0;
    bool rises_gradually = is_gradual(trace, arc->start, arc->top);
    if (rises_gradually)
        bend = trace_bend(trace, arc->start + 1, piece->top_first).significance;
    bool falls_gradually = descends && !on_ledge && is_gradual(trace, arc->top, arc->end);
    if (falls_gradually)
        bend = fmax(bend, descent_bend(trace, find_edge(trace, piece), arc->end));
    // With few points, neither side has a bend of its own, but the two together do.
    if (trace_is_sparse(trace) && arc->end - arc->start >= 3 && (descends || rises_gradually))
        bend = fmax(
            bend,
            trace_bend(trace, arc->start + (arc->end - arc->start > 3), arc->end).significance);
    arc->faint = bend < 2 * CLEAR_BEND && arc_rise_px(trace, arc) < FAINT_NOISES * trace->noise_px;
    bool hop =
        falls_gradually && trace_seconds_between(trace, arc->start, arc->end) <= LONGEST_HOP_S;
    bool steady = rises_gradually && falls_gradually &&
                  arc_rise_px(trace, arc) > trace->sprite_height_px &&
                  trace_seconds_between(trace, arc->start, arc->end) <= LONGEST_STEADY_S;
    // The peak between two slopes passes for a bend.
    arc->straight = steady && is_straight(trace, arc->start + 1, arc->top - 1) &&
                    is_straight(trace, arc->top + 1, arc->end - 1);
    // A dash or a ledge may end a rise before it bends, but no lift or hill is this fast.
    bool swift =
        rises_gradually && arc_rise_px(trace, arc) > 2 * trace->sprite_height_px &&
        trace_speed(trace, arc->start, piece->top_first) > trace_px_tick(trace, SWIFT_SIZES_S);
    return bend >= CLEAR_BEND || hop || steady || swift;
}

static bool find_fall(const struct trace *trace, const struct piece *piece, struct arc *arc)
{
    if (piece->top_last == piece->last)
        return false;
    int edge = find_edge(trace, piece);
    arc->cause = CAUSE_LEDGE;
    arc->lands = piece->last < piece->stretch_last;
    arc->end = arc->lands ? find_landing(trace, piece) : piece->last;
    arc->ground_px = body(trace, edge);
    bool starts_in_air =
        piece->first == piece->stretch_first &&
        trace_seconds_between(trace, piece->top_first, edge) <
            (piece->top_first > piece->first ? LEAST_REST_ON_TOP_S : LONGEST_AIR_STALL_S);
    if (starts_in_air || arc->end <= edge ||
        arc->ground_px - body(trace, arc->end) < least_height_px(trace) + trace->noise_px ||
        !is_gradual(trace, edge, arc->end))
        return false;
    bool brief = trace_seconds_between(trace, edge, arc->end) <= FALL_ONSET_S;
    if (descent_bend(trace, edge, arc->end) < (brief ? FAINT_BEND : CLEAR_BEND))
        return false;
    arc->start = arc->top = edge;
    arc->takeoff_tick = trace->points[edge].tick;
    arc->crossing_tick = arc->takeoff_tick;
    return true;
}

static void add_arcs(const struct trace *trace, const struct piece *piece, GArray *arcs)
{
    int rest_start = piece->stretch_first;
    if (arcs->len)
        rest_start = MAX(rest_start, g_array_index(arcs, struct arc, arcs->len - 1).end);
    struct arc jump = {.rest_start = rest_start};
    if (find_jump(trace, piece, &jump)) {
        g_array_append_val(arcs, jump);
        if (jump.end > piece->top_last)
            return;
        rest_start = jump.end;
    }
    struct arc fall = {.rest_start = rest_start};
    if (find_fall(trace, piece, &fall) && fall.start >= rest_start)
        g_array_append_val(arcs, fall);
}

// Where some jumps bend, those that do not are walks over a hill.
static void drop_hills(GArray *arcs)
{
    bool bends = false;
    for (guint i = 0; i < arcs->len; i++) {
        const struct arc *arc = &g_array_index(arcs, struct arc, i);
        bends |= arc->cause != CAUSE_LEDGE && !arc->straight && !arc->faint;
    }
    for (guint i = arcs->len; bends && i-- > 0;)
        if (g_array_index(arcs, struct arc, i).straight)
            g_array_remove_index(arcs, i);
}

struct arcs arcs_find(const struct trace *trace)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(struct arc));
    for (int first = 0, last; first < trace->count; first = last + 1) {
        for (last = first; last + 1 < trace->count && !trace->points[last + 1].starts;)
            last++;
        g_autoptr(GArray) corners = corners_find(trace, first, last);
        for (guint i = 1; i < corners->len; i++) {
            struct piece piece = {.first = g_array_index(corners, int, i - 1),
                                  .last = g_array_index(corners, int, i),
                                  .stretch_first = first,
                                  .stretch_last = last};
            find_top(trace, &piece);
            add_arcs(trace, &piece, found);
        }
    }
    drop_hills(found);
    struct arcs arcs = {.count = (int)found->len};
    arcs.items = (struct arc *)g_array_free(found, FALSE);
    for (struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++)
        arc->last_free = arc->end - arc->lands;
    return arcs;
}

void arcs_doubt_takeoffs(struct trace *trace, struct arcs arcs)
{
    // With fewer pictures, those points are needed to place the takeoff.
    if (!trace->track->deforms || trace->tick_rate <= LEAST_LOCKED_RATE)
        return;
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        double run_px =
            fabs(trace_speed_x(trace, MAX(arc->start - 2, 0), arc->start)) * trace->tick_rate;
        for (int i = arc->start + 1; i < arc->top && run_px > trace->sprite_height_px &&
                                     trace_seconds_between(trace, arc->start, i) <= ANIMATION_S;
             i++)
            trace->points[i].weight *= ANIMATION_WEIGHT;
    }
}
