#include "events/poses.h"

#include "base/quantile.h"

#include <math.h>
#include <string.h>

static const double WHOLE_PIXEL_AT = 0.7; // a smaller change is more likely rounding than an offset
static const double FOOT_LEAD_PX = 1.5;   // by which lining a pose up by its looks must be smoother
enum { MOST_CHANGES = 16, LEAST_SMOOTH_CHANGES = 3 };

static void raise_poses(struct trace *trace, const double *change_px)
{
    for (int pose = 0; pose < trace->pose_count; pose++)
        trace->pose_offset_px[pose] += change_px[pose];
    for (int i = 0; i < trace->count; i++)
        trace->points[i].body_px += change_px[trace->points[i].pose];
}

void poses_shift(struct trace *trace, const double *change_px)
{
    if (trace->track->deforms) {
        trace->stretch_share = change_px[trace->pose_count > 1];
        for (struct trace_point *point = trace->points; point < trace->points + trace->count;
             point++)
            point->body_px +=
                trace->stretch_share * trace_offset_lever(trace, point->sprite_height_px);
        return;
    }
    g_autofree double *whole_px = g_new(double, trace->pose_count);
    for (int pose = 0; pose < trace->pose_count; pose++)
        whole_px[pose] = trunc(change_px[pose] + copysign(1 - WHOLE_PIXEL_AT, change_px[pose]));
    raise_poses(trace, trace->track->noisy ? change_px : whole_px);
}

static double step_speed(const struct trace *trace, const double *offset_px, int to)
{
    const struct trace_point *point = &trace->points[to];
    double step_px =
        point->body_px + offset_px[point->pose] - point[-1].body_px - offset_px[point[-1].pose];
    return step_px / (point->tick - point[-1].tick);
}

// How far the steps into and out of a pose lie outside the steps before and after them.
struct roughness {
    double mean_px; // beyond those, either way
    // Of the changes in smooth motion, where nothing else makes a step: how much too low the pose
    // lies at each.
    double low_px[MOST_CHANGES];
    int smooth_count;
};

static struct roughness roughness_of(const struct trace *trace, const double *offset_px,
                                     const bool *placed, int pose)
{
    struct roughness roughness = {0};
    int count = 0;
    for (int i = 2; i + 1 < trace->count && count < MOST_CHANGES; i++) {
        int from = trace->points[i - 1].pose;
        int to = trace->points[i].pose;
        if (!((to == pose && placed[from]) || (from == pose && placed[to])))
            continue;
        double speed = step_speed(trace, offset_px, i);
        double before = step_speed(trace, offset_px, i - 1);
        double after = step_speed(trace, offset_px, i + 1);
        double beyond_px = speed - CLAMP(speed, fmin(before, after), fmax(before, after));
        roughness.mean_px += (fabs(beyond_px) - roughness.mean_px) / ++count;
        if (fabs(before - after) <= 1)
            roughness.low_px[roughness.smooth_count++] =
                (from == pose ? 1 : -1) * (speed - (before + after) / 2);
    }
    return roughness;
}

// Returns whether the steps showed it to lie elsewhere than by its own foot.
static bool line_up_pose(const struct trace *trace, const double *foot_px, const bool *placed,
                         int point, double *offset_px)
{
    int pose = trace->points[point].pose;
    struct roughness by_foot = roughness_of(trace, offset_px, placed, pose);
    offset_px[pose] = offset_px[trace->points[point - 1].pose];
    struct roughness least = roughness_of(trace, offset_px, placed, pose);
    if (by_foot.mean_px <= least.mean_px + FOOT_LEAD_PX) {
        offset_px[pose] = foot_px[pose];
        least = by_foot;
    }
    // A step that comes at every such change shows feet that hang, or are drawn up.
    if (least.smooth_count >= LEAST_SMOOTH_CHANGES && !trace->track->deforms) {
        double low_px = median(least.low_px, least.smooth_count);
        offset_px[pose] += fabs(low_px) > 1 ? round(low_px) : 0;
    }
    return offset_px[pose] != foot_px[pose];
}

void poses_line_up(struct trace *trace)
{
    g_autofree double *foot_px = g_new0(double, trace->pose_count);
    g_autofree int *seen = g_new0(int, trace->pose_count);
    for (int i = 0; i < trace->count; i++) {
        const struct trace_point *point = &trace->points[i];
        foot_px[point->pose] +=
            (point->foot_px - point->body_px - foot_px[point->pose]) / ++seen[point->pose];
    }
    g_autofree double *offset_px = g_memdup2(foot_px, trace->pose_count * sizeof *foot_px);
    g_autofree bool *placed = g_new0(bool, trace->pose_count);
    // Between pictures that are far apart, gravity changes the steps by more than a pose does.
    for (int i = 0; i < trace->count && !trace_is_sparse(trace); i++) {
        int pose = trace->points[i].pose;
        if (!placed[pose] && !trace->points[i].starts)
            trace->pose_is_shown[pose] = line_up_pose(trace, foot_px, placed, i, offset_px);
        placed[pose] = true;
    }
    raise_poses(trace, offset_px);
}
