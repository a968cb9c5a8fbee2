#include "timing/kalman.h"

#include "base/numeric.h"

#include <math.h>

// A changed picture is seldom the same tick, but an overlay, a tear or a blend can make it so.
static const double CHANGED_REPEAT_COST = 2;
// A jump spends its speed in about this time, which gives the scale of accelerations.
static const double RISE_S = 0.3;
// Between impulses, the acceleration wanders by that much in about this time.
static const double WANDER_S = 1;
// About one change of pose in five moves the body by more than rounding does.
static const double POSE_SHIFT_COST = 1.5;
static const double BOOST_COST = 2;
static const double FAST_STRIDE = 10; // in standard deviations of the noise

static void kalman_predict(struct kalman *filter, const struct series *series, double elapsed_s)
{
    struct kalman *f = filter;
    double t = elapsed_s;
    double half = t * t / 2;
    double jerk = squared(series->fast_px_s / RISE_S) / WANDER_S * t; // white noise, integrated
    f->px += t * f->speed + half * f->acceleration;
    f->speed += t * f->acceleration;
    double pa = f->pa + t * f->va + half * f->aa;
    double pv = f->pv + t * f->vv + half * f->va;
    f->pp += t * (f->pv + pv) + half * (f->pa + pa) + jerk * half * half / 5;
    f->pv = pv + t * pa + jerk * half * t / 4;
    f->pa = pa + jerk * half / 3;
    f->vv += 2 * t * f->va + t * t * f->aa + jerk * t * t / 3;
    f->va += t * f->aa + jerk * t / 2;
    f->aa += jerk;
    f->elapsed_s += t;
}

static void kalman_rest(struct kalman *filter, double px, double noise_px)
{
    *filter = (struct kalman){.px = px, .pp = squared(noise_px)};
}

static void forget_speed(struct kalman *filter, const struct series *series)
{
    double speed_variance = squared(series->fast_px_s);
    double t = filter->elapsed_s;
    // The impulse came at any moment since the last position.
    filter->pp += speed_variance * t * t * 2 / 3 + squared(series->pose_shift_px) / 4;
    filter->pv += speed_variance * t * 3 / 4;
    filter->vv += speed_variance;
    filter->aa += speed_variance / squared(RISE_S);
}

// Of a Gaussian, less that of a perfect prediction that is rounded.
static double cost_of(double error, double variance)
{
    return (error * error / variance + log(variance / squared(ROUNDING_PX))) / 2;
}

static void correct(struct kalman *f, double error, double variance)
{
    double p = f->pp / variance;
    double v = f->pv / variance;
    double a = f->pa / variance;
    f->px += p * error;
    f->speed += v * error;
    f->acceleration += a * error;
    f->aa -= a * f->pa;
    f->va -= v * f->pa;
    f->vv -= v * f->pv;
    f->pa *= 1 - p;
    f->pv *= 1 - p;
    f->pp *= 1 - p;
    f->elapsed_s = 0;
}

// An impulse starts, stops or turns the player. One that drives it on is a move with its own pose.
static double impulse_cost(const struct kalman *filter, const struct series *series,
                           const struct sample *sample, double error, double noise_px)
{
    double stride_px = filter->speed * filter->elapsed_s;
    bool drives_on = stride_px * error > 0 && fabs(stride_px) > FAST_STRIDE * noise_px;
    return series->impulse_cost + (drives_on && !sample->new_pose ? BOOST_COST : 0);
}

// Returns the cost of a sample that was seen.
static double kalman_update(struct kalman *filter, const struct series *series,
                            const struct sample *sample, int axis, const struct noise *noise,
                            double time_sigma_s)
{
    double least = squared(noise->px[axis]);
    if (sample->restarts || filter->pp == 0) {
        *filter = (struct kalman){.px = sample->px[axis], .pp = least};
        forget_speed(filter, series);
        return 0;
    }
    // At rest there is no noise to pay for, or else a clock would gain by showing fewer ticks.
    if (filter->speed == 0 && filter->acceleration == 0 &&
        fabs(sample->px[axis] - filter->px) < STILL_PX) {
        kalman_rest(filter, filter->px, noise->px[axis]);
        return 0;
    }
    bool may_shift = sample->new_pose && !noise->steady_poses;
    double scatter = least + squared(sample->sigma_px) + squared(filter->speed * time_sigma_s);
    double error = sample->px[axis] - filter->px;
    filter->pp += may_shift ? 2 * least : 0;

    double cost = cost_of(error, filter->pp + scatter);
    if (may_shift && cost > POSE_SHIFT_COST) {
        double shifted_pp = filter->pp + squared(series->pose_shift_px);
        double shifted = POSE_SHIFT_COST + cost_of(error, shifted_pp + scatter);
        filter->pp = shifted < cost ? shifted_pp : filter->pp;
        cost = MIN(cost, shifted);
    }
    if (cost > series->impulse_cost) {
        struct kalman struck = *filter;
        forget_speed(&struck, series);
        // A teleport costs no more than any large impulse, so that it cannot outvote the rest.
        double reach = 3 * sqrt(struck.pp + scatter);
        double struck_cost = impulse_cost(filter, series, sample, error, noise->px[axis]) +
                             cost_of(MIN(fabs(error), reach), struck.pp + scatter);
        *filter = struck_cost < cost ? struck : *filter;
        cost = MIN(cost, struck_cost);
    }
    correct(filter, error, filter->pp + scatter);
    return cost;
}

double player_filter_follow(struct player_filter *filter, const struct series *series,
                            const struct sample *sample, const struct noise *noise,
                            double elapsed_s, double time_sigma_s)
{
    if (elapsed_s == 0 && filter->axes[AXIS_X].elapsed_s == 0 && !sample->moved &&
        !sample->restarts)
        return sample->new_picture ? CHANGED_REPEAT_COST : 0;
    double cost = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        kalman_predict(&filter->axes[axis], series, elapsed_s);
        if (sample->seen && sample->rests)
            kalman_rest(&filter->axes[axis], sample->px[axis], noise->px[axis]);
        else if (sample->seen)
            cost += kalman_update(&filter->axes[axis], series, sample, axis, noise, time_sigma_s);
    }
    return cost;
}
