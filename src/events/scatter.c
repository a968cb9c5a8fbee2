#include "events/scatter.h"

#include "base/numeric.h"
#include "base/trend.h"

static const double LEAST_VIDEO_NOISE_PX = 0.35;
static const double LARGE_SPRITE_PX = 40;
static const double BOB_S = 0.4, MOST_BOB_SIZES = 0.2;
static const double GRID_RATIO = 1.25; // between the values that are tried
static const double LEAST_TIME_SIGMA_TICKS = 0.03;
static const double TIME_SIGMA_PRICE = 12; // twice the log-likelihood that it must gain
// With less doubt than this, a picture still shows a whole tick.
static const double LOCKED_SIGMA_TICKS = 0.1;
enum { GRID_STEPS = 14, MOST_JERKS = 300 };

struct jerk {
    double px; // the third difference of four points, which is all noise
    double speed;
};

static struct jerk jerk_at(const struct trace *trace, int first)
{
    double ticks[4];
    double heights_px[4];
    for (int i = 0; i < 4; i++) {
        ticks[i] = trace->points[first + i].time_ticks;
        heights_px[i] = trace->points[first + i].body_px;
    }
    return (struct jerk){
        third_difference(ticks, heights_px),
        hypot(trace_speed(trace, first, first + 2), trace_speed(trace, first + 1, first + 3)) /
            G_SQRT2};
}

// Whether the points from `first` on go up, over a top or down, with a step to spare at each end:
// that step may be the part of one into a landing.
static bool is_in_mid_air(const struct trace *trace, int first)
{
    if (!trace_connects(trace, first - 1, first + 4))
        return false;
    bool has_fallen = false;
    for (int i = first - 1; i < first + 4; i++) {
        double step_px = trace->points[i + 1].body_px - trace->points[i].body_px;
        bool is_outer = i < first || i == first + 3;
        if ((has_fallen && step_px > 1) || (is_outer && fabs(step_px) < 1))
            return false;
        has_fallen |= step_px < -1;
    }
    return fabs(trace->points[first + 4].body_px - trace->points[first + 2].body_px) +
               fabs(trace->points[first + 1].body_px - trace->points[first - 1].body_px) >
           4;
}

// By Student's t with five degrees of freedom, since releases and changes of pose make outliers.
static double misfit(const struct jerk *jerks, int count, double sigma_px, double sigma_ticks)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        double variance = squared(sigma_px) + squared(jerks[i].speed * sigma_ticks);
        sum += log(variance * pow(1 + squared(jerks[i].px) / (5 * variance), 6));
    }
    return sum / 2; // neighbours share their points
}

struct scatter {
    double sigma_px, sigma_ticks;
};

static struct scatter scatter_of(const struct trace *trace, double least_px)
{
    g_autofree struct jerk *jerks = g_new(struct jerk, trace->count + 1);
    int found = 0;
    for (int i = 0; i < trace->count; i++)
        if (is_in_mid_air(trace, i))
            jerks[found++] = jerk_at(trace, i);
    int count = MIN(found, MOST_JERKS);
    for (int i = 0; i < count; i++)
        jerks[i] = jerks[(gint64)i * found / count];

    struct scatter best = {least_px, 0};
    double least = INFINITY;
    for (int across = 0; across < GRID_STEPS; across++)
        for (int along = 0; along <= GRID_STEPS; along++) {
            struct scatter tried = {least_px * pow(GRID_RATIO, across),
                                    along ? LEAST_TIME_SIGMA_TICKS * pow(GRID_RATIO, along) : 0};
            double cost = misfit(jerks, count, tried.sigma_px, tried.sigma_ticks) +
                          (along ? TIME_SIGMA_PRICE : 0) + across;
            best = cost < least ? tried : best;
            least = fmin(least, cost);
        }
    return best;
}

// The tracker's own doubt, while the player moves up or down.
static double usual_sigma_px(const struct trace *trace)
{
    g_autofree double *sigmas_px = g_new(double, trace->count + 1);
    int count = 0;
    for (int i = 1; i < trace->count; i++)
        if (fabs(trace->points[i].body_px - trace->points[i - 1].body_px) > 1)
            sigmas_px[count++] = trace->track->observations[trace->points[i].observation].sigma_px;
    return count ? median(sigmas_px, count) : 0;
}

// The usual scatter of the stretches in which the player runs on one level.
static double measure_bob_px(const struct trace *trace)
{
    int length = MAX((int)(BOB_S * trace->tick_rate), 4);
    g_autofree double *scatters_px = g_new(double, trace->count + 1);
    g_autofree double *heights_px = g_new(double, length);
    int count = 0;
    for (int first = 0; first + length <= trace->count; first += length / 2) {
        const struct trace_point *points = &trace->points[first];
        for (int i = 0; i < length; i++)
            heights_px[i] = points[i].body_px;
        double level_px = median(heights_px, length);
        double squares = 0;
        for (int i = 0; i < length; i++)
            squares += squared(heights_px[i] - level_px);
        if (fabs(points[0].x_px - points[length - 1].x_px) > 1 &&
            heights_px[length - 1] - heights_px[0] <= MOST_BOB_SIZES * trace->sprite_height_px)
            scatters_px[count++] = sqrt(squares / length);
    }
    return count ? median(scatters_px, count) : 0;
}

void scatter_measure(struct trace *trace)
{
    // A large sprite bobs and stretches by whole pixels that say nothing of its body.
    double least_px = trace->track->noisy ? LEAST_VIDEO_NOISE_PX *
                                                fmax(trace->sprite_height_px / LARGE_SPRITE_PX, 1)
                                          : ROUNDING_NOISE_PX;
    struct scatter scatter = scatter_of(trace, least_px);
    trace->noise_px = fmax(scatter.sigma_px, trace->track->noisy ? usual_sigma_px(trace) : 0);
    trace->bob_px = measure_bob_px(trace);

    g_autofree double *sigmas_ticks = g_new0(double, trace->count + 1);
    trace->is_locked = scatter.sigma_ticks < LOCKED_SIGMA_TICKS;
    for (int i = 0; i < trace->count; i++) {
        struct trace_point *point = &trace->points[i];
        const struct observation *observation = &trace->track->observations[point->observation];
        int before = trace_connects(trace, i - 1, i) ? i - 1 : i;
        int after = trace_connects(trace, i, i + 1) ? i + 1 : i;
        point->sigma_px = fmax(trace->noise_px, observation->sigma_px);
        point->time_sigma_ticks = fmax(scatter.sigma_ticks, observation->time_sigma_ticks);
        // A doubt in the moment is a doubt in the height, by the speed at which that changes.
        double late_px = trace_speed(trace, before, after) * point->time_sigma_ticks;
        point->weight = squared(trace->noise_px) / (squared(point->sigma_px) + squared(late_px));
        sigmas_ticks[i] = observation->time_sigma_ticks;
        trace->is_locked &= observation->phase_ticks == 0;
    }
    trace->time_sigma_ticks = median(sigmas_ticks, MAX(trace->count, 1));
    trace->is_locked &= trace->time_sigma_ticks == 0;
    if (!trace->is_locked)
        trace->time_sigma_ticks = fmax(trace->time_sigma_ticks, scatter.sigma_ticks);
}
