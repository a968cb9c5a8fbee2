#include "movement/route.h"

#include <math.h>

#include "base/numeric.h"

static const double LONGEST_GAP_S = 0.12;
static const double LEAST_NOISE_PX = 0.4;
static const double SIDE_S = 0.08; // of a change of look
static const double TELLING_STEP_PX = 1;
enum { OFFSET_ROUNDS = 100, NOISE_POINTS = 7 };

enum doing { ON_GROUND, IN_AIR, DRIVEN };

static void mark(enum doing *doings, const struct track *track, int after_frame, int last_frame,
                 enum doing doing)
{
    int first_frame = track->observations[0].frame;
    for (int frame = MAX(after_frame + 1, first_frame);
         frame <= last_frame && frame - first_frame < track->count; frame++)
        doings[frame - first_frame] = MAX(doings[frame - first_frame], doing);
}

static enum doing *find_doings(const struct track *track, const struct analysis *analysis)
{
    enum doing *doings = g_new0(enum doing, track->count);
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        mark(doings, track, jump->takeoff_frame, MAX(jump->landing_frame - 1, jump->apex_frame),
             jump->cause == CAUSE_WALL || jump->cause == CAUSE_KNOCK ? DRIVEN : IN_AIR);
    }
    for (int i = 0; i < analysis->move_count; i++) {
        const struct move *move = &analysis->moves[i];
        if (move->kind == MOVE_DASH || move->kind == MOVE_WALL_SLIDE)
            mark(doings, track, move->start_frame - 1, move->end_frame + 1, DRIVEN);
    }
    return doings;
}

static void gather_points(struct route *route, const struct track *track, const enum doing *doings)
{
    bool broken = true;
    for (int i = 0; i < track->count; i++) {
        const struct observation *observation = &track->observations[i];
        const struct route_point *last = route->count ? &route->points[route->count - 1] : NULL;
        int gap = last ? observation->tick - last->observation->tick : 1;
        broken |= observation->cut || doings[i] == DRIVEN;
        if (observation->sighting != SIGHTING_SEEN || observation->fixed || gap <= 0 ||
            doings[i] == DRIVEN)
            continue;
        route->points[route->count++] = (struct route_point){
            .time_ticks = observation->tick + CLAMP(observation->phase_ticks, -0.49, 0.49),
            .x_px = observation->body_x + observation->camera_x,
            .foot_y = observation->foot_y + observation->camera_y,
            .observation = observation,
            .airborne = doings[i] == IN_AIR,
            .starts = broken || gap > fmax(LONGEST_GAP_S * route->tick_rate, 2)};
        broken = false;
    }
}

int route_reach(const struct route *route, int point, int count)
{
    for (; count > 0 && point + 1 < route->count && !route->points[point + 1].starts; count--)
        point++;
    for (; count < 0 && !route->points[point].starts; count++)
        point--;
    return point;
}

struct trend route_trend(const struct route *route, int first, int last)
{
    struct trend_sums sums = {0};
    for (int i = first; i <= last; i++)
        trend_add(&sums, route->points[i].time_ticks, route->points[i].x_px);
    return trend_of(&sums);
}

static double line_px(struct trend trend, double time_ticks)
{
    return trend.middle_value + trend.slope * (time_ticks - trend.middle_time);
}

// How far the line from a point on misses the line up to it. A start or a stop often brings a new
// look and may come at any moment between the two points, so this is the least that they miss by.
static double excess_px(const struct route *route, int point)
{
    int reach = route_points_in(route, SIDE_S);
    struct trend before = route_trend(route, route_reach(route, point - 1, -reach), point - 1);
    struct trend after = route_trend(route, point, route_reach(route, point, reach));
    double first_ticks = route->points[point - 1].time_ticks;
    double half_ticks = (route->points[point].time_ticks - first_ticks) / 2;
    double gap_px =
        line_px(after, first_ticks + half_ticks) - line_px(before, first_ticks + half_ticks);
    double bend = fabs(after.slope - before.slope);
    double play_px = bend > TELLING_STEP_PX ? bend * half_ticks : 0; // less may be rounding
    return gap_px - CLAMP(gap_px, -play_px, play_px);
}

// A look is a pose with its facing.
static int look_of(const struct route_point *point)
{
    return 2 * (point->observation->pose + 1) + point->observation->mirrored;
}

// One round of Jacobi's method. Each change of look gives the difference of two offsets, and each
// of the two takes half of it.
static void take_out_offsets(struct route *route, int pose_count)
{
    g_autofree double *sums_px = g_new0(double, 2 * (size_t)pose_count + 2);
    g_autofree int *counts = g_new0(int, 2 * (size_t)pose_count + 2);
    for (int i = 1; i < route->count; i++) {
        int from = look_of(&route->points[i - 1]);
        int to = look_of(&route->points[i]);
        if (from == to || route_reach(route, i, -2) != i - 2 || route_reach(route, i, 1) == i)
            continue;
        double px = excess_px(route, i) / 2;
        sums_px[to] += px;
        sums_px[from] -= px;
        counts[to]++;
        counts[from]++;
    }
    for (int i = 0; i < route->count; i++) {
        int look = look_of(&route->points[i]);
        route->points[i].x_px -= sums_px[look] / MAX(counts[look], 1);
    }
}

// From short stretches of movement, most of which are straight.
static double measure_noise(const struct route *route)
{
    g_autofree double *scatters_px = g_new(double, route->count + 1);
    int count = 0;
    for (int first = 0; first < route->count; first += NOISE_POINTS / 2) {
        int last = route_reach(route, first, NOISE_POINTS);
        struct trend line = route_trend(route, first, last);
        if (last == first + NOISE_POINTS && fabs(line.slope) * NOISE_POINTS > 2 * TELLING_STEP_PX)
            scatters_px[count++] = line.rms;
    }
    return fmax(count ? 1.3 * median(scatters_px, count) : 0, LEAST_NOISE_PX);
}

struct route route_of(const struct track *track, const struct analysis *analysis, double tick_rate)
{
    struct route route = {g_new(struct route_point, track->count), .tick_rate = tick_rate};
    g_autofree enum doing *doings = find_doings(track, analysis);
    gather_points(&route, track, doings);
    for (int round = 0; round < OFFSET_ROUNDS; round++)
        take_out_offsets(&route, track->pose_count);
    route.noise_px = measure_noise(&route);
    return route;
}
