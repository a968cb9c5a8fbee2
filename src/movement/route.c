#include "movement/route.h"

#include <math.h>

#include "base/numeric.h"

static const double LONGEST_GAP_S = 0.12;
static const double LEAST_NOISE_PX = 0.4;
static const double SIDE_S = 0.08;        // of a change of look
static const double KINK_PX = 7;          // by which the lines on its two sides part in that time
static const double DAMPING = 0.7;        // changes that come close together each see the others
static const double OFFSET_WEIGHT = 0.01; // against one change of pose
static const double TELLING_STEP_PX = 1;
enum { MOST_LOOKS = 96, OFFSET_ROUNDS = 6, NO_LOOK = -1, NOISE_POINTS = 7 };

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

struct line route_line(const struct route *route, int first, int last)
{
    const struct route_point *points = route->points;
    int count = last - first + 1;
    if (count < 2)
        return (struct line){.middle_ticks = points[first].time_ticks,
                             .middle_px = points[first].x_px};
    double middle = 0;
    double mean_px = 0;
    for (int i = first; i <= last; i++) {
        middle += points[i].time_ticks / count;
        mean_px += points[i].x_px / count;
    }
    double spread = 0;
    double fourths = 0;
    double moments[3] = {0}; // of the place with itself, with time, and with time squared
    for (int i = first; i <= last; i++) {
        double time = points[i].time_ticks - middle;
        double x_px = points[i].x_px - mean_px;
        spread += time * time;
        fourths += squared(time * time);
        moments[0] += x_px * x_px;
        moments[1] += x_px * time;
        moments[2] += x_px * time * time;
    }
    double speed = moments[1] / spread;
    double curve = count > 2 ? moments[2] / (fourths - spread * spread / count) : 0;
    return (struct line){
        middle, mean_px, speed, sqrt(fmax(moments[0] - speed * moments[1], 0) / count),
        fabs(curve) * squared(points[last].time_ticks - points[first].time_ticks) / 4};
}

// A look is a pose with its facing. Returns one for each point; the rarest have NO_LOOK.
static int *number_looks(const struct route *route, int pose_count, int *look_count)
{
    g_autofree double *uses = g_new0(double, 2 * (size_t)pose_count + 2);
    int *looks = g_new(int, route->count);
    for (int i = 0; i < route->count; i++) {
        const struct observation *observation = route->points[i].observation;
        looks[i] = 2 * (observation->pose + 1) + observation->mirrored;
        uses[looks[i]]++;
    }
    int kinds = 2 * pose_count + 2;
    g_autofree double *sorted = g_memdup2(uses, kinds * sizeof *uses);
    double least = kinds > MOST_LOOKS ? quantile(sorted, kinds, 1 - (double)MOST_LOOKS / kinds) : 0;
    g_autofree int *numbers = g_new(int, kinds);
    *look_count = 0;
    for (int kind = 0; kind < kinds; kind++)
        numbers[kind] = uses[kind] > least && *look_count < MOST_LOOKS ? (*look_count)++ : NO_LOOK;
    for (int i = 0; i < route->count; i++)
        looks[i] = numbers[looks[i]];
    return looks;
}

static double gap_px(struct line before, struct line after, double time_ticks)
{
    return after.middle_px + after.speed * (time_ticks - after.middle_ticks) - before.middle_px -
           before.speed * (time_ticks - before.middle_ticks);
}

// How far the line from a point on misses the line up to it. A sprite turns round in the tick in
// which its speed does, while a pose may change a tick early or late.
static double excess_px(const struct route *route, int point)
{
    const struct route_point *here = &route->points[point];
    int reach = route_points_in(route, SIDE_S);
    struct line before = route_line(route, route_reach(route, point - 1, -reach), point - 1);
    struct line after = route_line(route, point, route_reach(route, point, reach));
    if (fabs(after.speed - before.speed) * reach < KINK_PX)
        return gap_px(before, after, (here[-1].time_ticks + here->time_ticks) / 2);
    double turn = here[-1].time_ticks;
    if (here->observation->mirrored != here[-1].observation->mirrored)
        return gap_px(before, after, turn);
    double early_px = gap_px(before, after, turn - 1);
    double late_px = gap_px(before, after, turn + 1);
    return CLAMP(0, fmin(early_px, late_px), fmax(early_px, late_px));
}

// Least squares over the changes of look, each of which gives the difference of two offsets.
static void take_out_offsets(struct route *route, const int *looks, int count)
{
    g_autofree double *normal = g_new0(double, (size_t)count *count + 1);
    g_autofree double *offsets_px = g_new0(double, count + 1);
    for (int look = 0; look < count; look++)
        normal[look * count + look] = OFFSET_WEIGHT;
    for (int i = 1; i < route->count; i++) {
        int from = looks[i - 1];
        int to = looks[i];
        if (from == to || from == NO_LOOK || to == NO_LOOK || route_reach(route, i, -2) != i - 2 ||
            route_reach(route, i, 1) == i)
            continue;
        double px = DAMPING * excess_px(route, i);
        offsets_px[to] += px;
        offsets_px[from] -= px;
        normal[to * count + to]++;
        normal[from * count + from]++;
        normal[to * count + from]--;
        normal[from * count + to]--;
    }
    cholesky_factor(normal, count);
    cholesky_solve(normal, count, offsets_px);
    for (int i = 0; i < route->count; i++)
        route->points[i].x_px -= looks[i] == NO_LOOK ? 0 : offsets_px[looks[i]];
}

// From short stretches of movement, most of which are straight.
static double measure_noise(const struct route *route)
{
    g_autofree double *scatters_px = g_new(double, route->count + 1);
    int count = 0;
    for (int first = 0; first < route->count; first += NOISE_POINTS / 2) {
        int last = route_reach(route, first, NOISE_POINTS);
        struct line line = route_line(route, first, last);
        if (last == first + NOISE_POINTS && fabs(line.speed) * NOISE_POINTS > 2 * TELLING_STEP_PX)
            scatters_px[count++] = line.rms_px;
    }
    return fmax(count ? 1.3 * median(scatters_px, count) : 0, LEAST_NOISE_PX);
}

struct route route_of(const struct track *track, const struct analysis *analysis, double tick_rate)
{
    struct route route = {g_new(struct route_point, track->count), .tick_rate = tick_rate};
    g_autofree enum doing *doings = find_doings(track, analysis);
    gather_points(&route, track, doings);
    int look_count = 0;
    g_autofree int *looks = number_looks(&route, track->pose_count, &look_count);
    for (int round = 0; round < OFFSET_ROUNDS; round++)
        take_out_offsets(&route, looks, look_count);
    route.noise_px = measure_noise(&route);
    return route;
}
