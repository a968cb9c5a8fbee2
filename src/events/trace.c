#include "events/trace.h"

#include <math.h>

#include "base/numeric.h"
#include "base/trend.h"
#include "events/poses.h"

static const double LONGEST_GAP_S = 0.35; // longer than a blink after a hit
static const double LONGEST_HIDDEN_TOP_S = 1.5;
static const double USUAL_LAUNCH_SIZES_S = 10; // a size is the sprite's height
enum { SHARED_POSE = 0 };
enum { KEPT_REPEATS = 60 }; // at each end of a long rest

// The poses of a sprite that deforms go with the phases of a jump, so offsets of their own would
// bend the rule. They count as one.
static int pose_of(const struct trace *trace, const struct observation *observation)
{
    if (observation->pose < 0 || observation->pose + 1 >= trace->pose_count)
        return SHARED_POSE;
    return trace->track->deforms ? 1 : observation->pose + 1;
}

double trace_body_px(const struct trace *trace, const struct observation *observation)
{
    int pose = pose_of(trace, observation);
    double screen_y = pose == SHARED_POSE ? observation->foot_y : observation->body_y;
    double stretch_px = observation->box.height - trace->sprite_height_px;
    return trace->pose_offset_px[pose] + trace->stretch_share * stretch_px -
           (screen_y + observation->camera_y);
}

int trace_observation_at(const struct trace *trace, int tick)
{
    int low = 0;
    int high = trace->track->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (trace->track->observations[middle].tick <= tick)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static struct trend body_trend(const struct trace *trace, int first, int last)
{
    struct trend_sums sums = {0};
    for (int i = first; i <= last; i++)
        trend_add(&sums, trace->points[i].time_ticks, trace->points[i].body_px);
    return trend_of(&sums);
}

double trace_speed(const struct trace *trace, int first, int last)
{
    return body_trend(trace, first, last).slope;
}

double trace_speed_x(const struct trace *trace, int first, int last)
{
    const struct trace_point *points = trace->points;
    return last <= first ? 0
                         : (points[last].x_px - points[first].x_px) /
                               (points[last].time_ticks - points[first].time_ticks);
}

double trace_usual_step_x(const struct trace *trace, int first, int last)
{
    g_autofree double *steps = g_new0(double, last - first + 1);
    for (int i = first; i < last; i++)
        steps[i - first] = trace_speed_x(trace, i, i + 1);
    return median(steps, MAX(last - first, 1));
}

struct bend trace_bend(const struct trace *trace, int first, int last)
{
    struct trend trend = body_trend(trace, first, last);
    return (struct bend){-2 * trend.curve, -trend.curve * trend.curve_weight / trace->noise_px};
}

static void gather_points(struct trace *trace)
{
    bool cut = true;
    for (int i = 0; i < trace->track->count; i++) {
        const struct observation *observation = &trace->track->observations[i];
        cut |= observation->cut;
        int gap = trace->count ? observation->tick - trace->points[trace->count - 1].tick : 1;
        if (observation->sighting != SIGHTING_SEEN || gap <= 0)
            continue;
        trace->points[trace->count++] = (struct trace_point){
            .tick = observation->tick,
            // Short of half a tick, so that the moments keep their order.
            .time_ticks = observation->tick + CLAMP(observation->phase_ticks, -0.49, 0.49),
            .observation = i,
            .pose = pose_of(trace, observation),
            .sprite_height_px = observation->box.height,
            .x_px = observation->body_x + observation->camera_x,
            .foot_px = -(observation->foot_y + observation->camera_y),
            .body_px = trace_body_px(trace, observation),
            .starts = cut || (gap > 1 && gap > LONGEST_GAP_S * trace->tick_rate),
        };
        cut = false;
    }
}

static int usual_step_ticks(const struct trace *trace)
{
    g_autofree double *steps = g_new(double, trace->count);
    for (int i = 1; i < trace->count; i++)
        steps[i - 1] = trace_ticks_between(trace, i - 1, i);
    return (int)median(steps, trace->count - 1);
}

// A GIF or a screen recorder saves one long picture in place of many equal ones. The player rested
// in it unless it flew on, or went further than a step, so that the recorder missed what it did.
static bool is_held(const struct trace *trace, int index, int step_ticks, double step_px)
{
    const struct trace_point *point = &trace->points[index];
    if (index + 2 >= trace->count || point[1].observation != point->observation + 1 ||
        trace->track->observations[point[1].observation].cut ||
        trace_ticks_between(trace, index, index + 1) < 2 * step_ticks ||
        trace_seconds_between(trace, index, index + 1) < HIDDEN_S / 2)
        return false;
    double before_px = point->starts ? 0 : point->foot_px - point[-1].foot_px;
    double across_px = point[1].foot_px - point->foot_px;
    double after_px = point[2].foot_px - point[1].foot_px;
    bool flies_on = before_px > 1 || (before_px < -1 && fmin(across_px, after_px) < -1);
    return !flies_on && fabs(across_px) <= 1.5 * step_px + 1;
}

static void repeat_held_pictures(struct trace *trace)
{
    if (trace->count < 2)
        return;
    int step_ticks = usual_step_ticks(trace);
    double step_px = trace_fast_rise(trace) * step_ticks;
    GArray *points = g_array_new(FALSE, FALSE, sizeof *trace->points);
    for (int i = 0; i < trace->count; i++) {
        struct trace_point *point = &trace->points[i];
        g_array_append_val(points, *point);
        if (!is_held(trace, i, step_ticks, step_px))
            continue;
        struct trace_point copy = *point;
        copy.starts = point[1].starts = false;
        int count = trace_ticks_between(trace, i, i + 1) / step_ticks - 1;
        for (int left = count; left > 0; left--) {
            if (left == count - KEPT_REPEATS)
                left = MIN(left, KEPT_REPEATS);
            copy.time_ticks = copy.tick = point[1].tick - left * step_ticks;
            g_array_append_val(points, copy);
        }
    }
    g_free(trace->points);
    trace->count = (int)points->len;
    trace->points = (void *)g_array_free(points, FALSE);
}

// One who goes out of sight on the way up, and comes back on the way down, has been in the air.
static void connect_hidden_tops(struct trace *trace)
{
    const struct observation *observations = trace->track->observations;
    for (int i = 3; i + 2 < trace->count; i++) {
        struct trace_point *point = &trace->points[i];
        if (!point->starts || trace_seconds_between(trace, i - 1, i) > LONGEST_HIDDEN_TOP_S ||
            !trace_connects(trace, i - 3, i - 1) || !trace_connects(trace, i, i + 2))
            continue;
        point->starts = trace_speed(trace, i - 3, i - 1) <= 2 * ROUNDING_NOISE_PX ||
                        trace_speed(trace, i, i + 2) >= -2 * ROUNDING_NOISE_PX;
        for (int unseen = point[-1].observation + 1; unseen <= point->observation; unseen++)
            point->starts |= observations[unseen].cut;
    }
}

bool trace_connects(const struct trace *trace, int first, int last)
{
    if (first < 0 || last >= trace->count)
        return false;
    for (int i = first + 1; i <= last; i++)
        if (trace->points[i].starts)
            return false;
    return true;
}

double trace_fast_rise(const struct trace *trace)
{
    g_autofree double *speeds = g_new(double, trace->count + 1);
    int count = 0;
    for (int i = 0; i + 2 < trace->count; i++) {
        // The slower of two steps, since a stair or a change of pose takes only one.
        double speed = fmin(trace_speed(trace, i, i + 1), trace_speed(trace, i + 1, i + 2));
        if (trace_is_sparse(trace)) // and so may a rise
            speed = trace_speed(trace, i, i + 1);
        if (speed > 2 * ROUNDING_NOISE_PX && trace_connects(trace, i, i + 2))
            speeds[count++] = speed;
    }
    if (count == 0 || trace_is_sparse(trace))
        return count ? quantile(speeds, count, 0.9) : 0;
    // Slopes and lifts may take up far more of the time than jumps do.
    g_autofree double *weights = g_new(double, count);
    for (int i = 0; i < count; i++)
        weights[i] = pow(speeds[i], 3);
    return weighted_median(speeds, weights, count);
}

static double usual_sprite_height_px(const struct trace *trace)
{
    g_autofree double *heights_px = g_new(double, trace->count);
    for (int i = 0; i < trace->count; i++)
        heights_px[i] = trace->points[i].sprite_height_px;
    double height_px = trace->count ? median(heights_px, trace->count) : 0;
    return height_px > 0
               ? height_px
               : fmax(trace_fast_rise(trace) * trace->tick_rate / USUAL_LAUNCH_SIZES_S, 1);
}

struct trace trace_from_track(const struct track *track, double tick_rate, double tile_px)
{
    struct trace trace = {
        .track = track,
        .tick_rate = tick_rate,
        .tile_px = tile_px,
        .points = g_new(struct trace_point, track->count),
        .pose_count = track->pose_count + 1,
    };
    trace.pose_offset_px = g_new0(double, trace.pose_count);
    trace.pose_is_shown = g_new0(bool, trace.pose_count);
    gather_points(&trace);
    repeat_held_pictures(&trace);
    poses_line_up(&trace);
    connect_hidden_tops(&trace);
    trace.sprite_height_px = usual_sprite_height_px(&trace);
    return trace;
}

void trace_free(struct trace *trace)
{
    g_free(trace->points);
    g_free(trace->pose_offset_px);
    g_free(trace->pose_is_shown);
    *trace = (struct trace){0};
}

int trace_reach(const struct trace *trace, int point, int count)
{
    int way = count > 0 ? 1 : -1;
    for (int left = trace_scale_points(trace, abs(count)); left > 0; left--, point += way)
        if (!trace_connects(trace, MIN(point, point + way), MAX(point, point + way)))
            break;
    return point;
}

// Dust and flames come with a takeoff, so something must be there in half of the points to count.
enum contact trace_contact(const struct trace *trace, enum side side, int first, int last)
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
