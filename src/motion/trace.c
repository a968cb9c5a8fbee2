#include "motion/trace.h"

#include <math.h>

#include "motion/numeric.h"
#include "motion/poses.h"

static const double LONGEST_GAP_S = 0.35; // longer than a blink after a hit
static const double LEAST_VIDEO_NOISE_PX = 0.35;
static const double LARGE_SPRITE_PX = 40;
static const double STRAY_NOISES = 5.5;
static const double SMOOTH_STRAY_NOISES = 4;
static const double TELEPORT_SPEED_RATIO = 3;
static const double STEADY_RATE = 30; // from which neighbouring steps are alike
enum { NEIGHBOURS = 4, SHARED_POSE = 0 };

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
    return trace->pose_offset_px[pose] - (screen_y + observation->camera_y);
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

static double mean_tick(const struct trace *trace, int first, int last)
{
    double sum = 0;
    for (int i = first; i <= last; i++)
        sum += trace->points[i].time_ticks;
    return sum / (last - first + 1);
}

double trace_speed(const struct trace *trace, int first, int last)
{
    if (last <= first)
        return 0;
    double middle = mean_tick(trace, first, last);
    double moment = 0;
    double spread = 0;
    for (int i = first; i <= last; i++) {
        double time = trace->points[i].time_ticks - middle;
        moment += time * (trace->points[i].body_px - trace->points[first].body_px);
        spread += time * time;
    }
    return moment / spread;
}

double trace_speed_x(const struct trace *trace, int first, int last)
{
    const struct trace_point *points = trace->points;
    return last <= first ? 0
                         : (points[last].x_px - points[first].x_px) /
                               (points[last].time_ticks - points[first].time_ticks);
}

struct bend trace_bend(const struct trace *trace, int first, int last)
{
    if (last - first < 2)
        return (struct bend){0};
    double middle = mean_tick(trace, first, last);
    double spread = 0;
    double skew = 0;
    for (int i = first; i <= last; i++) {
        double time = trace->points[i].time_ticks - middle;
        spread += time * time;
        skew += time * time * time;
    }
    double moment = 0;
    double norm = 0;
    for (int i = first; i <= last; i++) {
        // The square of time, less the part of it that a straight line could stand in for.
        double time = trace->points[i].time_ticks - middle;
        double curve = time * time - time * skew / spread - spread / (last - first + 1);
        moment -= curve * trace->points[i].body_px;
        norm += curve * curve;
    }
    return (struct bend){2 * moment / norm, moment / sqrt(norm) / trace->noise_px};
}

// A GIF or a screen recorder saves one long picture in place of many equal ones. If the player was
// at rest in it, it was there until just before the next.
static bool stood_through(const struct trace *trace, int observation)
{
    const struct trace_point *last = &trace->points[trace->count - 1];
    return last->observation + 1 == observation &&
           (last->starts || fabs(last->body_px - last[-1].body_px) < 1);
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
        bool long_gap = gap > 1 && gap > LONGEST_GAP_S * trace->tick_rate;
        if (long_gap && !cut && stood_through(trace, i)) {
            struct trace_point *copy = &trace->points[trace->count++];
            *copy = copy[-1];
            copy->time_ticks = copy->tick = observation->tick - 1;
            long_gap = copy->starts = false;
        }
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
            .starts = cut || long_gap,
        };
        cut = false;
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

static double usual_sprite_height_px(const struct trace *trace)
{
    g_autofree double *heights_px = g_new(double, trace->count);
    for (int i = 0; i < trace->count; i++)
        heights_px[i] = trace->points[i].sprite_height_px;
    return trace->count ? median(heights_px, trace->count) : 0;
}

// The third divided difference of four points, scaled so that it has the noise of one.
static double jerk_px(const struct trace_point *points)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 4; i++) {
        double share = 1;
        for (int other = 0; other < 4; other++)
            share /= other == i ? 1 : points[i].time_ticks - points[other].time_ticks;
        sum += share * (points[i].body_px - points[0].body_px);
        squares += share * share;
    }
    return fabs(sum) / sqrt(squares);
}

static double sigma_of(const struct trace *trace, int point)
{
    return trace->track->observations[trace->points[point].observation].sigma_px;
}

// The tracker's own doubt, while the player moves up or down.
static double usual_sigma_px(const struct trace *trace)
{
    g_autofree double *sigmas_px = g_new(double, trace->count + 1);
    int count = 0;
    for (int i = 1; i < trace->count; i++)
        if (fabs(trace->points[i].body_px - trace->points[i - 1].body_px) > 1)
            sigmas_px[count++] = sigma_of(trace, i);
    return count ? median(sigmas_px, count) : 0;
}

// From third differences, which are 0 on the ground and in flight alike.
static double measure_noise(const struct trace *trace)
{
    if (!trace->track->noisy)
        return ROUNDING_NOISE_PX;
    g_autofree double *jerks = g_new(double, trace->count + 1);
    int count = 0;
    for (int i = 0; i + 3 < trace->count; i++) {
        const struct trace_point *s = &trace->points[i];
        if (s[3].tick - s[0].tick <= 4 && fabs(s[3].body_px - s[0].body_px) > 2)
            jerks[count++] = jerk_px(s);
    }
    const double median_per_noise = 0.6745; // of a normal distribution
    double noise_px =
        count && !trace_is_sparse(trace) ? median(jerks, count) / median_per_noise : 0;
    // A large sprite bobs and stretches by whole pixels that say nothing of its body.
    double least_px = LEAST_VIDEO_NOISE_PX * fmax(trace->sprite_height_px / LARGE_SPRITE_PX, 1);
    return fmax(CLAMP(noise_px, least_px, 3 * least_px), usual_sigma_px(trace));
}

// A doubt in the moment is a doubt in the height, by the speed at which that changes.
static void weigh_points(struct trace *trace)
{
    g_autofree double *sigmas = g_new0(double, trace->count + 1);
    trace->is_locked = true;
    for (int i = 0; i < trace->count; i++) {
        struct trace_point *point = &trace->points[i];
        const struct observation *observation = &trace->track->observations[point->observation];
        int before = trace_connects(trace, i - 1, i) ? i - 1 : i;
        int after = trace_connects(trace, i, i + 1) ? i + 1 : i;
        double late_px = trace_speed(trace, before, after) * observation->time_sigma_ticks;
        point->weight = squared(trace->noise_px) /
                        (squared(fmax(trace->noise_px, observation->sigma_px)) + squared(late_px));
        sigmas[i] = observation->time_sigma_ticks;
        trace->is_locked &= observation->phase_ticks == 0;
    }
    trace->time_sigma_ticks = median(sigmas, MAX(trace->count, 1));
    trace->is_locked &= trace->time_sigma_ticks == 0;
}

// How far a point lies from the line through two others.
static double off_line(const struct trace_point *point, const struct trace_point *a,
                       const struct trace_point *b)
{
    double speed = (b->body_px - a->body_px) / (b->time_ticks - a->time_ticks);
    return point->body_px - a->body_px - speed * (point->time_ticks - a->time_ticks);
}

// A point at a takeoff or a landing follows from the points on one side of it, and one at an apex
// lies below what both sides lead to. A stray one does neither: returns by how much.
static double stray_px(const struct trace *trace, int index)
{
    if (!trace_connects(trace, index - 2, index + 2))
        return 0;
    const struct trace_point *point = &trace->points[index];
    double before = off_line(point, point - 2, point - 1);
    double after = off_line(point, point + 1, point + 2);
    double between = off_line(point, point - 1, point + 1);
    bool same_side = before * between > 0 && after * between > 0;
    return same_side ? fmin(fabs(between), fmin(fabs(before), fabs(after))) : 0;
}

// Whether the points around it lie on a parabola that this one misses.
static bool misses_smooth_trace(const struct trace *trace, int index)
{
    if (!trace_connects(trace, index - NEIGHBOURS, index + NEIGHBOURS))
        return false;
    if (trace_speed(trace, index - NEIGHBOURS, index - 1) < -1 &&
        trace_speed(trace, index + 1, index + NEIGHBOURS) > 1)
        return false; // the bottom of a bounce
    const struct trace_point *point = &trace->points[index];
    double normal[3][3] = {0};
    double terms[3] = {0};
    double squares = 0;
    for (const struct trace_point *other = point - NEIGHBOURS; other <= point + NEIGHBOURS;
         other++) {
        if (other == point)
            continue;
        double time = other->time_ticks - point->time_ticks;
        double powers[3] = {1, time, time * time};
        squares += squared(other->body_px - point->body_px);
        for (int i = 0; i < 3; i++) {
            terms[i] += powers[i] * (other->body_px - point->body_px);
            for (int j = 0; j < 3; j++)
                normal[i][j] += powers[i] * powers[j];
        }
    }
    double parabola[3] = {terms[0], terms[1], terms[2]};
    if (!cholesky_factor(&normal[0][0], 3))
        return false;
    cholesky_solve(&normal[0][0], 3, parabola);
    for (int i = 0; i < 3; i++)
        squares -= parabola[i] * terms[i];
    double scatter_px = sqrt(fmax(squares, 0) / (2 * NEIGHBOURS - 3));
    return fabs(parabola[0]) > SMOOTH_STRAY_NOISES * fmax(scatter_px, trace->noise_px);
}

static void drop_points(struct trace *trace, const bool *dropped)
{
    int kept = 0;
    for (int i = 0; i < trace->count; i++)
        if (!dropped[i])
            trace->points[kept++] = trace->points[i];
    trace->count = kept;
}

static void drop_strays(struct trace *trace)
{
    g_autofree bool *stray = g_new(bool, trace->count);
    for (int i = 0; i < trace->count; i++) {
        double noises = stray_px(trace, i) * sqrt(trace->points[i].weight) / trace->noise_px;
        stray[i] =
            !trace->track->observations[trace->points[i].observation].fixed &&
            (noises > STRAY_NOISES || (noises > STRAY_NOISES / 2 && misses_smooth_trace(trace, i)));
    }
    drop_points(trace, stray);
}

// A step of over a tile that the speed on neither side accounts for: a door, a wrap, a respawn.
static void break_at_teleports(struct trace *trace)
{
    for (int i = 1; i < trace->count; i++) {
        double before = trace_connects(trace, i - 2, i - 1) ? trace_speed(trace, i - 2, i - 1) : 0;
        double after = trace_connects(trace, i, i + 1) ? trace_speed(trace, i, i + 1) : 0;
        double reach_px = TELEPORT_SPEED_RATIO * fmax(fabs(before), fabs(after));
        // Between pictures that are far apart, a whole launch may come and go.
        double least_px = fmax(trace->tile_px, trace->points[i].sprite_height_px / 2.0) *
                          fmax(STEADY_RATE / trace->tick_rate, 1);
        if (fabs(trace_speed(trace, i - 1, i)) > least_px + reach_px)
            trace->points[i].starts = true;
    }
}

struct trace trace_from_track(const struct track *track, double tick_rate, double tile_px)
{
    struct trace trace = {
        .track = track,
        .tick_rate = tick_rate,
        .tile_px = tile_px,
        .points = g_new(struct trace_point, 2 * (size_t)track->count),
        .pose_count = track->pose_count + 1,
    };
    trace.pose_offset_px = g_new0(double, trace.pose_count);
    gather_points(&trace);
    poses_line_up(&trace);
    trace.sprite_height_px = usual_sprite_height_px(&trace);
    trace.noise_px = measure_noise(&trace);
    weigh_points(&trace);
    if (!trace_is_sparse(&trace))
        drop_strays(&trace);
    break_at_teleports(&trace);

    return trace;
}

void trace_free(struct trace *trace)
{
    g_free(trace->points);
    g_free(trace->pose_offset_px);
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
