#include "events/poses.h"

#include "base/numeric.h"

#include <math.h>
#include <string.h>

static const double WHOLE_PIXEL_AT = 0.7; // a smaller change is more likely rounding than an offset
// The roughness by the feet must exceed that by the looks so many times, and by so much more.
static const double LOOKS_RATIO = 2, LOOKS_PRICE = 5;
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

// Poses with the foot at one distance from the tracker's body, and of one height, are lined up
// alike both by their feet and by their looks. Noise makes several such poses of one drawing.
struct lineup {
    const struct trace *trace;
    double *foot_px, *height_px; // the means for each pose
    double *offset_px;
    bool *placed, *moved; // the poses that are settled, and those that are being tried
};

static double step_speed(const struct lineup *lineup, int to)
{
    const struct trace_point *point =
        &lineup->trace->points[CLAMP(to, 1, lineup->trace->count - 1)];
    double step_px = point->body_px + lineup->offset_px[point->pose] - point[-1].body_px -
                     lineup->offset_px[point[-1].pose];
    return step_px / (point->tick - point[-1].tick);
}

// The next point after `from` at which a moved pose and a placed one take turns, or 0.
static int next_change(const struct lineup *lineup, int from)
{
    const struct trace_point *points = lineup->trace->points;
    for (int i = MAX(from + 1, 2); i + 1 < lineup->trace->count; i++)
        if ((lineup->moved[points[i].pose] && lineup->placed[points[i - 1].pose]) ||
            (lineup->moved[points[i - 1].pose] && lineup->placed[points[i].pose]))
            return i;
    return 0;
}

// The sum of the squared pixels by which the steps at those changes lie outside the steps around
// them.
static double roughness(const struct lineup *lineup)
{
    double squares = 0;
    for (int i = 0, tried = 0; tried < MOST_CHANGES && (i = next_change(lineup, i)); tried++) {
        double speed = step_speed(lineup, i);
        double before = step_speed(lineup, i - 1);
        double after = step_speed(lineup, i + 1);
        // Gravity makes the first step of a flight faster than the next, and likewise the last.
        double least = fmin(before - fmax(step_speed(lineup, i - 2) - before - 1, 0), after);
        double most = fmax(before, after + fmax(after - step_speed(lineup, i + 2) - 1, 0));
        squares += squared((speed - CLAMP(speed, least, most)) *
                           trace_ticks_between(lineup->trace, i - 1, i));
    }
    return squares;
}

static void raise_moved(struct lineup *lineup, double by_px)
{
    for (int pose = 0; pose < lineup->trace->pose_count; pose++)
        lineup->offset_px[pose] += lineup->moved[pose] ? by_px : 0;
}

// A pose and its likes go by their feet, unless their looks make the path clearly smoother.
static void choose_foot_or_looks(struct lineup *lineup, const struct trace_point *point)
{
    int pose = point->pose;
    for (int other = 0; other < lineup->trace->pose_count; other++)
        lineup->moved[other] = !lineup->placed[other] &&
                               fabs(lineup->foot_px[other] - lineup->foot_px[pose]) < 1 &&
                               fabs(lineup->height_px[other] - lineup->height_px[pose]) < 1;
    if (point->starts)
        return;
    double by_foot = roughness(lineup);
    double lift_px = lineup->offset_px[point[-1].pose] - lineup->offset_px[pose];
    raise_moved(lineup, lift_px);
    if (by_foot <= LOOKS_RATIO * roughness(lineup) + LOOKS_PRICE)
        for (int other = 0; other < lineup->trace->pose_count; other++)
            if (lineup->moved[other])
                lineup->offset_px[other] = lineup->foot_px[other];
}

// In smooth motion nothing else makes a step, so one that comes at every change of a pose shows
// feet that hang, or are drawn up.
static void take_out_step(struct lineup *lineup, const struct trace_point *point)
{
    memset(lineup->moved, 0, lineup->trace->pose_count * sizeof *lineup->moved);
    lineup->moved[point->pose] = true;
    double low_px[MOST_CHANGES];
    int count = 0;
    for (int i = 0, tried = 0; tried < MOST_CHANGES && (i = next_change(lineup, i)); tried++) {
        double before = step_speed(lineup, i - 1);
        double after = step_speed(lineup, i + 1);
        if (fabs(before - after) <= 1)
            low_px[count++] = (lineup->moved[lineup->trace->points[i].pose] ? -1 : 1) *
                              (step_speed(lineup, i) - (before + after) / 2);
    }
    double usual_px = count >= LEAST_SMOOTH_CHANGES && !point->starts ? median(low_px, count) : 0;
    raise_moved(lineup, fabs(usual_px) > 1 ? round(usual_px) : 0);
}

// In the order in which the poses first show. `settle` says which it has moved.
static void settle_each(struct lineup *lineup,
                        void (*settle)(struct lineup *, const struct trace_point *))
{
    const struct trace *trace = lineup->trace;
    memset(lineup->placed, 0, trace->pose_count * sizeof *lineup->placed);
    for (int i = 0; i < trace->count; i++) {
        if (lineup->placed[trace->points[i].pose])
            continue;
        settle(lineup, &trace->points[i]);
        for (int pose = 0; pose < trace->pose_count; pose++)
            lineup->placed[pose] |= lineup->moved[pose];
    }
}

void poses_line_up(struct trace *trace)
{
    g_autofree double *foot_px = g_new0(double, trace->pose_count);
    g_autofree double *height_px = g_new0(double, trace->pose_count);
    g_autofree int *seen = g_new0(int, trace->pose_count);
    for (int i = 0; i < trace->count; i++) {
        const struct trace_point *point = &trace->points[i];
        int pose = point->pose;
        foot_px[pose] += (point->foot_px - point->body_px - foot_px[pose]) / ++seen[pose];
        height_px[pose] += (point->sprite_height_px - height_px[pose]) / seen[pose];
    }
    g_autofree double *offset_px = g_memdup2(foot_px, trace->pose_count * sizeof *foot_px);
    g_autofree bool *placed = g_new(bool, trace->pose_count);
    g_autofree bool *moved = g_new(bool, trace->pose_count);
    struct lineup lineup = {trace, foot_px, height_px, offset_px, placed, moved};
    settle_each(&lineup, choose_foot_or_looks);
    // Between pictures that are far apart, gravity changes the steps by more than a pose does.
    if (!trace_is_sparse(trace) && !trace->track->deforms)
        settle_each(&lineup, take_out_step);
    for (int pose = 0; pose < trace->pose_count; pose++)
        trace->pose_is_shown[pose] = offset_px[pose] != foot_px[pose];
    raise_poses(trace, offset_px);
}
