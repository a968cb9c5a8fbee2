#include "timing/steps.h"

#include <math.h>
#include <stdlib.h>

static const double ROUNDING_PX = 1;
static const double NOISE_PX = 0.2;
static const double POSE_PX = 0.7;
static const double STILL_PX = 0.5;

static long common_divisor(long a, long b)
{
    while (b != 0) {
        long rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// An enlarged game that is measured in video pixels is rounded to its own, larger ones.
static void count_in_smallest_moves(struct step *steps, int count)
{
    long unit_px = 0;
    for (int i = 0; i < count && unit_px != 1; i++) {
        if (steps[i].x_px != round(steps[i].x_px) || steps[i].y_px != round(steps[i].y_px))
            return;
        unit_px = common_divisor(unit_px, labs(lround(steps[i].x_px)));
        unit_px = common_divisor(unit_px, labs(lround(steps[i].y_px)));
    }
    for (int i = 0; i < count && unit_px > 1; i++) {
        steps[i].x_px /= (double)unit_px;
        steps[i].y_px /= (double)unit_px;
    }
}

struct step *steps_of(const struct track *track)
{
    struct step *steps = g_new0(struct step, track->count);
    for (int i = 1; i < track->count; i++) {
        const struct observation *before = &track->observations[i - 1];
        const struct observation *now = &track->observations[i];
        if (before->sighting != SIGHTING_SEEN || now->sighting != SIGHTING_SEEN || now->cut ||
            now->camera_in_doubt || now->fixed || before->fixed)
            continue;
        bool same_pose = now->pose == before->pose && now->mirrored == before->mirrored;
        steps[i] = (struct step){
            .known = true,
            .new_pose = !same_pose,
            .x_px = now->body_x + now->camera_x - before->body_x - before->camera_x,
            .y_px = now->body_y + now->camera_y - before->body_y - before->camera_y,
            .slack_px = ROUNDING_PX + (track->noisy ? NOISE_PX : 0) + (same_pose ? 0 : POSE_PX),
        };
    }
    count_in_smallest_moves(steps, track->count);
    return steps;
}

double step_length_px(struct step step)
{
    return MAX(fabs(step.x_px), fabs(step.y_px));
}

int steps_count_moves(const struct step *steps, int count)
{
    int moves = 0;
    for (int i = 0; i < count; i++)
        moves += step_length_px(steps[i]) > steps[i].slack_px;
    return moves;
}

bool step_is_still(struct step step)
{
    return step.known && step_length_px(step) < STILL_PX;
}

struct step step_per_tick(struct step step, int ticks)
{
    step.x_px /= ticks;
    step.y_px /= ticks;
    return step;
}

static double outside(double value, double one, double other)
{
    return MAX(value - MAX(one, other), MIN(one, other) - value);
}

double step_misfit_px(struct step step, int ticks, struct step speed_before,
                      struct step speed_after)
{
    if (!step.known || !speed_before.known || !speed_after.known)
        return 0;
    double x_px = outside(step.x_px, ticks * speed_before.x_px, ticks * speed_after.x_px);
    double y_px = outside(step.y_px, ticks * speed_before.y_px, ticks * speed_after.y_px);
    return MAX(MAX(x_px, y_px) - step.slack_px, 0);
}

struct parabola steps_parabola(const struct step *steps, const int *passed, int count)
{
    struct parabola fit = {.known = true};
    double n = count + 1, t = 0, y = 0;
    double st = 0, st2 = 0, st3 = 0, st4 = 0, sy = 0, sty = 0, st2y = 0, sy2 = 0;
    for (int i = 0; i < count; i++) {
        fit.known &= steps[i].known;
        t += passed[i], y += steps[i].y_px;
        st += t, st2 += t * t, st3 += t * t * t, st4 += t * t * t * t;
        sy += y, sty += t * y, st2y += t * t * y, sy2 += y * y;
        fit.travel_px = MAX(fit.travel_px, fabs(y));
    }
    // Gram-Schmidt: the mean goes first, then the line. q is the square of t.
    double tt = MAX(st2 - st * st / n, 1e-9), tq = st3 - st * st2 / n, ty = sty - st * sy / n;
    double qq = st4 - st2 * st2 / n - tq * tq / tt, qy = st2y - st2 * sy / n - tq * ty / tt;
    double bend = qq > 1e-6 ? qy / qq : 0;
    fit.gravity = 2 * bend;
    fit.first_speed = (ty - bend * tq) / tt;
    fit.last_speed = fit.first_speed + fit.gravity * t;
    fit.residual_px2 = (sy2 - sy * sy / n - ty * ty / tt - bend * qy) / (n - 3);
    return fit;
}
