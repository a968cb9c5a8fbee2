#include "motion/corners.h"

#include <math.h>

enum { FIRST_REACH = 32, SPEED_POINTS = 4, NO_CORNER = -1 };
static const double REST_S = 0.3;
static const double REST_DRIFT_PX = 1;

double corners_tolerance_px(const struct trace *trace)
{
    return 1 + 3 * trace->noise_px;
}

static double depth_below(const struct trace_point *point, const struct trace_point *a,
                          const struct trace_point *b)
{
    double share = (point->time_ticks - a->time_ticks) / (b->time_ticks - a->time_ticks);
    return a->body_px + share * (b->body_px - a->body_px) - point->body_px;
}

// The point deepest under the upper convex hull (Andrew's monotone chain). `hull` is room to work
// in.
static int deepest_corner(const struct trace *trace, int first, int last, int *hull)
{
    const struct trace_point *points = trace->points;
    int count = 0;
    for (int i = first; i <= last; i++) {
        while (count >= 2 &&
               depth_below(&points[hull[count - 1]], &points[hull[count - 2]], &points[i]) >= 0)
            count--;
        hull[count++] = i;
    }
    int corner = NO_CORNER;
    double deepest_px = corners_tolerance_px(trace);
    for (int edge = 1; edge < count; edge++)
        for (int i = hull[edge - 1] + 1; i < hull[edge]; i++) {
            double depth_px = depth_below(&points[i], &points[hull[edge - 1]], &points[hull[edge]]);
            if (depth_px > deepest_px) {
                deepest_px = depth_px;
                corner = i;
            }
        }
    return corner;
}

// Looks no further ahead than it must, which keeps the whole search linear.
static int next_corner(const struct trace *trace, int first, int last, int *hull)
{
    int corner = NO_CORNER;
    for (int reach = FIRST_REACH; corner == NO_CORNER; reach *= 2) {
        int end = MIN(first + reach, last);
        corner = deepest_corner(trace, first, end, hull);
        if (corner == NO_CORNER && end == last)
            return last;
    }
    for (int earlier = corner; earlier != NO_CORNER;
         earlier = deepest_corner(trace, first, corner, hull))
        corner = earlier;
    return corner;
}

static bool is_rest(const struct trace *trace, int first, int last)
{
    int middle = (first + last) / 2;
    double slowest = REST_DRIFT_PX / MAX(middle - first, 1);
    return fabs(trace_speed(trace, first, middle)) < slowest &&
           fabs(trace_speed(trace, middle, last)) < slowest;
}

// A slip of the tracker or the camera shifts a flight without adding to its upward speed.
static bool is_slip(const struct trace *trace, int first, int corner, int last)
{
    if (trace_is_sparse(trace) || corner - first < SPEED_POINTS || last - corner < SPEED_POINTS)
        return false;
    double speed_in = trace_speed(trace, corner - SPEED_POINTS, corner - 1);
    double speed_out = trace_speed(trace, corner + 1, corner + SPEED_POINTS);
    if (speed_out - speed_in > 0.2 * fabs(speed_in) + trace->noise_px)
        return false;
    int reach = MAX((int)(REST_S * trace->tick_rate), SPEED_POINTS);
    return !is_rest(trace, MAX(corner - reach, first), corner - 1) &&
           !is_rest(trace, corner + 1, MIN(corner + reach, last));
}

GArray *corners_find(const struct trace *trace, int first, int last)
{
    g_autofree int *hull = g_new(int, last - first + 1);
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(corners, first);
    for (int corner = first; corner < last;) {
        corner = next_corner(trace, corner, last, hull);
        if (!is_slip(trace, first, corner, last))
            g_array_append_val(corners, corner);
    }
    return corners;
}
