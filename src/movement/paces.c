#include "movement/paces.h"

#include <math.h>

#include "base/numeric.h"

static const double WINDOW_S = 0.28;
static const double STRAIGHT_NOISES = 1.5; // of sag and of scatter, in a window
static const double SAME_SHARE = 0.04;
static const double RUN_RATIO = 1.15, MOST_RUN_RATIO = 4;
static const double LEAST_SIZES_S = 1;         // a size is the sprite's height
static const double LEAST_SHOWN_S = 0.45;      // on level ground, for a speed to be the game's
static const double LEAST_SECOND_SHARE = 0.12; // of the time at the commonest speed
static const double LEAST_MARGIN = 0.005;
static const double ERRORS_IN_95_PERCENT = 2.3;

// A pace before it is matched to one of the game's speeds.
struct stretch {
    int first, last;
    double speed, error; // the standard error
    double ground_s;     // for how long it runs on level ground that keeps still
};

static double ticks_between(const struct route *route, int first, int last)
{
    return route->points[last].time_ticks - route->points[first].time_ticks;
}

// The sag is that of the best parabola, from its chord.
static bool is_straight(const struct route *route, int first, int last)
{
    struct trend trend = route_trend(route, first, last);
    double sag_px = fabs(trend.curve) * squared(ticks_between(route, first, last)) / 4;
    return fmax(sag_px, trend.rms) <= STRAIGHT_NOISES * route->noise_px;
}

// Ground that mostly seems to move is a lift, or the camera has followed a backdrop.
static double ground_seconds(const struct route *route, int first, int last)
{
    double still_ticks = 0;
    double moving_ticks = 0;
    for (int i = first + 1; i <= last; i++) {
        const struct route_point *point = &route->points[i];
        double slope_px = point->foot_y - route->points[route_reach(route, i, -8)].foot_y;
        bool moves = point->observation->contacts[SIDE_UNDER] == CONTACT_THING;
        if (!point->airborne && fabs(slope_px) <= 1 + point->observation->box.height / 8.0)
            *(moves ? &moving_ticks : &still_ticks) += ticks_between(route, i - 1, i);
    }
    return still_ticks > moving_ticks ? still_ticks / route->tick_rate : 0;
}

// Its ends may reach a little into the changes on either side, so they do not count for the speed.
static struct stretch measure_stretch(const struct route *route, int first, int last)
{
    int trim = MIN((last - first) / 5, route_points_in(route, WINDOW_S) / 3);
    int count = last - first + 1 - 2 * trim;
    double ticks = ticks_between(route, first + trim, last - trim);
    return (struct stretch){first, last, route_trend(route, first + trim, last - trim).slope,
                            route->noise_px / ticks * sqrt(12.0 / count),
                            ground_seconds(route, first, last)};
}

// Overlapping straight windows make one stretch for as long as they keep its speed.
static GArray *find_stretches(const struct route *route)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(struct stretch));
    int window = MAX(route_points_in(route, WINDOW_S), 3);
    double slack = 2 * route->noise_px / window;
    for (int first = 0; first + window < route->count; first++) {
        if (route_reach(route, first, window) != first + window ||
            !is_straight(route, first, first + window))
            continue;
        int last = first + window;
        for (double sum = 0; route_reach(route, last, 1) > last; last++) {
            double speed = route_trend(route, last + 1 - window, last + 1).slope;
            sum += speed;
            double mean = sum / (last + 1 - first - window);
            if (!is_straight(route, last + 1 - window, last + 1) ||
                fabs(speed - mean) > slack + SAME_SHARE * fabs(mean))
                break;
        }
        struct stretch stretch = measure_stretch(route, first, last);
        g_array_append_val(stretches, stretch);
        first = last - window / 2;
    }
    return stretches;
}

static bool is_rest(const struct route *route, const struct stretch *stretch)
{
    return fabs(stretch->speed) * route_points_in(route, WINDOW_S) < 5 * route->noise_px;
}

static bool has_speed(const struct stretch *stretch, double speed)
{
    return fabs(fabs(stretch->speed) - speed) <= SAME_SHARE * speed + stretch->error;
}

// Whether they are too close to be a walk and a run.
static bool is_one_gait(double speed, double other)
{
    return fabs(log(speed / other)) < log(RUN_RATIO);
}

struct support {
    struct estimate speed;
    double ground_s;
    int count;
};

// The mean of the stretches near that speed, each by its precision.
static struct support support_for(const GArray *stretches, double speed)
{
    struct support support = {0};
    double least_error = INFINITY;
    double sums[3] = {0}; // of the weights, and with them of the speeds and their squares
    for (guint i = 0; i < stretches->len; i++) {
        const struct stretch *stretch = &g_array_index(stretches, struct stretch, i);
        if (!has_speed(stretch, speed))
            continue;
        least_error = fmin(least_error, stretch->error);
        double weight = 1 / squared(stretch->error);
        sums[0] += weight;
        sums[1] += weight * fabs(stretch->speed);
        sums[2] += weight * squared(stretch->speed);
        support.ground_s += stretch->ground_s;
        support.count += stretch->ground_s > 0;
    }
    double mean = sums[1] / sums[0];
    double variance = fmax(sums[2] / sums[0] - mean * mean, 0) / MAX(support.count - 1, 1);
    double margin =
        fmax(ERRORS_IN_95_PERCENT * sqrt(fmax(1 / sums[0], variance)), LEAST_MARGIN * mean);
    support.speed = (struct estimate){.value = mean, .low = mean - margin, .high = mean + margin};
    // Where another speed of that gait is shown as well, as in the air, either may be the game's.
    for (guint i = 0; i < stretches->len; i++) {
        const struct stretch *rival = &g_array_index(stretches, struct stretch, i);
        if (is_one_gait(fabs(rival->speed), mean) && !has_speed(rival, speed) &&
            rival->error <= least_error * 2) {
            support.speed.low = fmin(support.speed.low, fabs(rival->speed) - rival->error);
            support.speed.high = fmax(support.speed.high, fabs(rival->speed) + rival->error);
        }
    }
    return support;
}

// The speed that is kept for longest on the ground, of those well apart from `other`. One far below
// the fastest is that of a lift or a belt.
static struct support commonest_speed(const struct route *route, const GArray *stretches,
                                      double other)
{
    enum { MOST_TRIED = 200 };
    double fastest = 0;
    for (guint i = 0; i < stretches->len; i++)
        fastest = fmax(fastest, fabs(g_array_index(stretches, struct stretch, i).speed));
    struct support best = {0};
    for (guint i = 0; i < stretches->len; i += 1 + stretches->len / MOST_TRIED) {
        const struct stretch *stretch = &g_array_index(stretches, struct stretch, i);
        double speed = fabs(stretch->speed);
        double least = LEAST_SIZES_S * route->points[stretch->first].observation->box.height /
                       route->tick_rate;
        if (speed < fmax(least, fastest / MOST_RUN_RATIO) || is_rest(route, stretch) ||
            is_one_gait(speed, other))
            continue;
        struct support support = support_for(stretches, speed);
        best = support.ground_s > fmax(best.ground_s, LEAST_SHOWN_S) ? support : best;
    }
    return best;
}

// Without pictures, a player who never stands still may be carried all along.
static bool may_be_carried(const struct route *route, const GArray *stretches)
{
    for (guint i = 0; i < stretches->len; i++) {
        const struct stretch *stretch = &g_array_index(stretches, struct stretch, i);
        if (route->points[stretch->first].observation->contacts[SIDE_UNDER] != CONTACT_UNKNOWN ||
            (is_rest(route, stretch) && stretch->ground_s > 0))
            return false;
    }
    return true;
}

static void find_speeds(const struct route *route, const GArray *stretches,
                        struct steering *steering)
{
    struct support first = commonest_speed(route, stretches, 0);
    struct support second = commonest_speed(route, stretches, first.speed.value);
    bool slower = second.speed.value < first.speed.value;
    steering->top_speed = first.speed;
    // One slow stretch may be a lift, a belt or a scene that plays by itself. Several that disagree
    // are steering.
    if (second.ground_s <= LEAST_SECOND_SHARE * first.ground_s ||
        is_one_gait(second.speed.value, first.speed.value) ||
        (slower && (second.count < 2 || !is_one_gait(second.speed.low, second.speed.high))))
        return;
    steering->top_speed = slower ? second.speed : first.speed;
    steering->run_speed = slower ? first.speed : second.speed;
}

// A player keeps to the game's speeds. Where most steady movement is at others, the world has been
// misread, or the speed was that of something that carried the player.
static bool is_kept_to(const GArray *stretches, const struct route *route,
                       const struct steering *steering)
{
    double lead_ticks = 0;
    for (guint i = 0; i < stretches->len; i++) {
        const struct stretch *stretch = &g_array_index(stretches, struct stretch, i);
        double speed = fabs(stretch->speed);
        bool keeps = is_one_gait(speed, steering->top_speed.value) ||
                     is_one_gait(speed, steering->run_speed.value);
        if (!is_rest(route, stretch) && speed * MOST_RUN_RATIO > steering->top_speed.value)
            lead_ticks += (keeps ? 1 : -1) * ticks_between(route, stretch->first, stretch->last);
    }
    return lead_ticks > 0;
}

GArray *paces_find(const struct route *route, struct steering *steering)
{
    g_autoptr(GArray) stretches = find_stretches(route);
    if (!may_be_carried(route, stretches))
        find_speeds(route, stretches, steering);
    if (!is_kept_to(stretches, route, steering))
        steering->top_speed = steering->run_speed = (struct estimate){0};
    GArray *paces = g_array_new(FALSE, FALSE, sizeof(struct pace));
    for (guint i = 0; i < stretches->len; i++) {
        const struct stretch *stretch = &g_array_index(stretches, struct stretch, i);
        struct pace pace = {stretch->first, stretch->last, is_rest(route, stretch) ? 0 : NAN};
        for (int run = 0; run < 2 && pace.speed != 0; run++)
            if (has_speed(stretch, steering_target(steering, 1, run)))
                pace.speed = steering_target(steering, stretch->speed > 0 ? 1 : -1, run);
        g_array_append_val(paces, pace);
    }
    return paces;
}
