#include "movement/changes.h"

#include <math.h>

static const double LONGEST_S = 1.5;
// A slow change has gone on for up to this long by the time that it ends a pace. A flaw may also
// end one that much too soon.
static const double UNNOTICED_S = 0.22;
static const double SETTLING_S = 0.25; // without gaining ground
static const double RETURN_S = 0.35;   // in which a turn shows that it is no stop
static const double CLEAR_NOISES = 7;
static const double SHIFT_NOISES = 4; // of a sprite that turns round, to be more than a first step

// The way in which the player first gets clear of a point, or 0.
static int way_from(const struct route *route, int point, int last)
{
    for (int i = point; i <= last; i++) {
        double moved_px = route->points[i].x_px - route->points[point].x_px;
        if (fabs(moved_px) > CLEAR_NOISES * route->noise_px)
            return moved_px > 0 ? 1 : -1;
    }
    return 0;
}

// The point at which the player has gone as far as it will, or -1.
static int furthest_point(const struct route *route, int first, int last, int way)
{
    int settling = route_points_in(route, SETTLING_S);
    int furthest = first;
    for (int i = first; i <= last; i++) {
        if (way * (route->points[i].x_px - route->points[furthest].x_px) > route->noise_px)
            furthest = i;
        if (i - furthest >= settling)
            return furthest;
    }
    return -1;
}

// For how long the player stays within `depth_px` of the furthest that it gets.
static double ticks_within(const struct route *route, int furthest, int way, double depth_px)
{
    const struct route_point *points = route->points;
    int reach = route_points_in(route, LONGEST_S / 2);
    int first = route_reach(route, furthest, -reach);
    int last = route_reach(route, furthest, reach);
    double extreme_px = -INFINITY;
    for (int i = furthest; i <= route_reach(route, furthest, route_points_in(route, SETTLING_S));
         i++)
        extreme_px = fmax(extreme_px, way * points[i].x_px);
    double ticks = 0;
    for (int step = -1; step <= 1; step += 2)
        for (int i = furthest + step;
             i >= first && i <= last && way * points[i].x_px >= extreme_px - depth_px; i += step)
            ticks += fabs(points[i].time_ticks - points[i - step].time_ticks);
    return ticks;
}

// A parabola stays twice as long within four times the depth. A rest adds as much to both.
static bool rests_before_return(const struct route *route, int furthest, int way)
{
    double depth_px = CLEAR_NOISES * route->noise_px;
    double rest_ticks = 2 * ticks_within(route, furthest, way, depth_px) -
                        ticks_within(route, furthest, way, 4 * depth_px);
    return rest_ticks >= LEAST_REST_S * route->tick_rate;
}

static bool meets_wall(const struct route *route, int point, int way)
{
    int last = route_reach(route, point, route_points_in(route, SETTLING_S) / 2);
    int solid = 0;
    for (int i = point; i <= last; i++)
        solid += contact_is_solid(
            route->points[i].observation->contacts[way > 0 ? SIDE_RIGHT : SIDE_LEFT]);
    return 2 * solid > last - point + 1;
}

// A sprite may shift as it turns round, which would pass for a slow first step. Returns the point
// after such a shift, or else the change's first.
static int after_turning_round(const struct route *route, const struct change *change)
{
    for (int i = change->latest; i > change->first; i--) {
        const struct route_point *point = &route->points[i];
        if (point[-1].observation->mirrored != point->observation->mirrored &&
            fabs(point->x_px - point[-1].x_px) > SHIFT_NOISES * route->noise_px)
            return i;
    }
    return change->first;
}

// Sets the phase as on the ground, and the stick. False if the pace ends in no plain change.
static bool classify(const struct route *route, const struct pace *pace, struct change *change)
{
    if (pace->speed == 0) {
        change->phase = PHASE_START;
        change->first = after_turning_round(route, change);
        change->stick = way_from(route, change->earliest, change->last);
        return change->stick != 0;
    }
    int way = pace->speed > 0 ? 1 : -1;
    int furthest = furthest_point(route, change->earliest, change->last, way);
    if (furthest < 0)
        return false;
    change->stick =
        way_from(route, furthest, route_reach(route, furthest, route_points_in(route, RETURN_S)));
    if (change->stick == -way && rests_before_return(route, furthest, way))
        change->stick = 0;
    change->phase = change->stick == 0 ? PHASE_STOP : PHASE_TURN;
    // A gradual stop is the player's own, wherever it ends.
    bool abrupt = furthest <= change->latest;
    change->latest =
        CLAMP(furthest, change->latest, change->latest + route_points_in(route, UNNOTICED_S));
    return change->stick != way && !(abrupt && meets_wall(route, furthest, way));
}

GArray *changes_find(const struct route *route, const GArray *paces)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    int unnoticed = route_points_in(route, UNNOTICED_S);
    for (guint i = 0; i < paces->len; i++) {
        const struct pace *pace = &g_array_index(paces, struct pace, i);
        bool is_last = i + 1 == paces->len;
        const struct pace *next = is_last ? NULL : pace + 1;
        bool goes_on =
            !is_last && next->speed == pace->speed && next->first <= pace->last + unnoticed;
        int steady = pace->first + unnoticed / 3; // it may begin within the change before it
        struct change change = {
            .first = MAX(steady, pace->last - 2 * unnoticed),
            .last = route_reach(route, pace->last, route_points_in(route, LONGEST_S)),
            .earliest = MAX(steady + 1, pace->last - unnoticed),
            .latest = route_reach(route, pace->last, 2),
            .speed = pace->speed};
        bool airborne = route->points[change.latest].airborne;
        if (isnan(pace->speed) || goes_on || !classify(route, pace, &change))
            continue;
        if (airborne)
            change.phase += PHASE_AIR_START;
        g_array_append_val(changes, change);
    }
    return changes;
}
