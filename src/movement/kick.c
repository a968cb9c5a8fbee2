// The keys are not seen. So after each wall jump the kick fades towards a speed of that jump's own,
// and the path counts for as long as the fading follows it.
#include "movement/kick.h"

#include "base/numeric.h"

#include <math.h>

static const double PATH_S = 0.6, LONGEST_HOLD_S = 0.3;
// The outline shifts about this much when the player turns or changes its pose.
static const double LEAST_NOISE_PX = 0.5, NOISE_WIDTHS = 0.06;
// In squared standard errors: what each explained point earns, what a hold costs, and how much
// worse a fit may be within the interval.
static const double POINT_GAIN = 2, HOLD_PRICE = 10, INTERVAL_COST = 4;
// Speeds that differ by this share are told apart.
static const double OTHER_SPEED_SHARE = 0.2;
enum { MOST_PATHS = 6, MOST_HOLDS = 18, MOST_TICKS = 150, OPENING_TICKS = 3, TARGET_ROUNDS = 7 };

// Speeds and rates of fading around a middle, so many steps to either side.
struct grid {
    double speed_ratio, rate_ratio;
    int speed_steps, rate_steps;
};
static const struct grid COARSE = {1.06, 1.25, 6, 11}, FINE = {1.01, 1.025, 10, 20};
static const double MIDDLE_RATE = 0.07;

// From the takeoff, and away from the wall.
struct kick_path {
    double ticks[MOST_TICKS], x_px[MOST_TICKS];
    int count;
    double noise_px;
};

struct kick_problem {
    struct kick_path paths[MOST_PATHS];
    int count;
    const struct steering *steering;
};

struct kick_trial {
    double speed;
    double rate; // of the fading: the share of the speed for drag, or of the first speed
    enum law law;
    int hold_ticks;
    double gain;
    bool shows_stop, shows_turn;
};

static bool read_path(const struct track *track, const struct move *move, double tick_rate,
                      struct kick_path *path)
{
    int first = move->start_frame - track->observations[0].frame;
    const struct observation *start = &track->observations[first];
    *path = (struct kick_path){.noise_px = fmax(LEAST_NOISE_PX, NOISE_WIDTHS * start->box.width)};
    for (int i = first; i < track->count && track->observations[i].frame < move->end_frame; i++) {
        const struct observation *now = &track->observations[i];
        double ticks = now->tick + now->phase_ticks - start->tick - start->phase_ticks;
        if (ticks > fmin(PATH_S * tick_rate, MOST_TICKS - 2) || path->count == MOST_TICKS ||
            (i > first && now->cut))
            break;
        if (now->sighting != SIGHTING_SEEN || ticks < 0 ||
            (path->count > 0 && ticks <= path->ticks[path->count - 1]))
            continue;
        path->ticks[path->count] = ticks;
        path->x_px[path->count++] = now->body_x + now->camera_x;
    }
    if (path->count <= OPENING_TICKS)
        return false;
    double way = path->x_px[OPENING_TICKS] < path->x_px[0] ? -1 : 1;
    for (int i = path->count - 1; i >= 0; i--)
        path->x_px[i] = (path->x_px[i] - path->x_px[0]) * way;
    return true;
}

static struct easing easing_of(struct kick_trial trial)
{
    double value = trial.law == LAW_DRAG ? trial.rate : trial.rate * trial.speed;
    return (struct easing){.law = trial.law,
                           .estimate = {.value = value, .low = value, .high = value}};
}

// The start of a path that a fading explains best.
struct course {
    double gain;
    double target, speed; // that it fades to, and that it has reached
};

static struct course follow(const struct kick_path *path, struct kick_trial trial, double target)
{
    struct steering fading = {0};
    fading.easings[PHASE_START] = easing_of(trial); // which stands in for every phase
    struct course best = {0, target, trial.speed};
    double speed = trial.speed;
    double x_px = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0, tick = 0; i < path->count; i++) {
        for (; tick < path->ticks[i]; tick++) {
            speed = tick > trial.hold_ticks ? steering_step(&fading, speed, target, true) : speed;
            x_px += speed;
        }
        double error = (path->x_px[i] - x_px + (tick - path->ticks[i]) * speed) / path->noise_px;
        sum += error;
        squares += squared(error);
        double misfit = squares - squared(sum) / (i + 1);
        if (POINT_GAIN * (i + 1) - misfit > best.gain)
            best = (struct course){POINT_GAIN * (i + 1) - misfit, target, speed};
        if (POINT_GAIN * path->count - misfit < best.gain)
            break;
    }
    return best;
}

// Narrows the target down by halves, from either way at the kick's own speed.
static struct course explain(const struct kick_path *path, struct kick_trial trial)
{
    struct course best = follow(path, trial, 0);
    for (int round = 0; round < TARGET_ROUNDS; round++) {
        double middle = best.target;
        for (int way = -1; way <= 1; way += 2) {
            struct course other = follow(path, trial, middle + way * trial.speed / (1 << round));
            best = other.gain > best.gain ? other : best;
        }
    }
    return best;
}

static struct kick_trial judged(const struct kick_problem *problem, struct kick_trial trial)
{
    trial.gain = trial.hold_ticks > 0 ? -HOLD_PRICE : 0;
    trial.shows_stop = trial.shows_turn = false;
    for (int i = 0; i < problem->count; i++) {
        struct course course = explain(&problem->paths[i], trial);
        bool turns = course.target < -OTHER_SPEED_SHARE * trial.speed;
        bool fades = course.speed < (1 - OTHER_SPEED_SHARE) * trial.speed;
        trial.gain += course.gain;
        trial.shows_stop |= fades && !turns;
        trial.shows_turn |= fades && turns;
    }
    return trial;
}

// Returns the best trial of the grid. `interval` is widened to all that are nearly as good as the
// middle, or is NULL.
static struct kick_trial search(const struct kick_problem *problem, struct kick_trial middle,
                                struct grid grid, struct estimate *interval)
{
    struct kick_trial best = {.gain = -INFINITY};
    for (int speed = -grid.speed_steps; speed <= grid.speed_steps; speed++) {
        for (int rate = -grid.rate_steps; rate <= grid.rate_steps; rate++) {
            struct kick_trial trial = middle;
            trial.speed *= pow(grid.speed_ratio, speed);
            trial.rate = fmin(trial.rate * pow(grid.rate_ratio, rate), 1);
            trial = judged(problem, trial);
            best = trial.gain > best.gain ? trial : best;
            if (interval && trial.gain >= middle.gain - INTERVAL_COST) {
                double value = easing_of(trial).estimate.value;
                interval->low = fmin(interval->low, value / grid.rate_ratio);
                interval->high = fmax(interval->high, value * grid.rate_ratio);
            }
        }
    }
    return best;
}

// The mean over all the paths, up to that tick.
static double opening_speed(const struct kick_problem *problem, int last_tick)
{
    double px = 0;
    double ticks = 0;
    for (int i = 0; i < problem->count; i++) {
        const struct kick_path *path = &problem->paths[i];
        int last = 1;
        while (last + 1 < path->count && path->ticks[last + 1] <= last_tick)
            last++;
        px += path->x_px[last];
        ticks += path->ticks[last] - path->ticks[0];
    }
    return px / ticks;
}

// A kick at a speed that the keys can give may last just because they are held.
static bool is_own_speed(const struct steering *steering, double speed)
{
    return fabs(speed - steering->top_speed.value) > OTHER_SPEED_SHARE * speed &&
           fabs(speed - steering->run_speed.value) > OTHER_SPEED_SHARE * speed;
}

static struct kick_trial best_trial(const struct kick_problem *problem, double tick_rate)
{
    struct kick_trial best = {.gain = -INFINITY};
    int most_hold_ticks = (int)fmin(LONGEST_HOLD_S * tick_rate, MOST_TICKS);
    for (int hold = 0; hold <= most_hold_ticks; hold += MAX(most_hold_ticks / MOST_HOLDS, 1)) {
        double speed = opening_speed(problem, MAX(hold + 1, OPENING_TICKS));
        if (speed <= 0 || (hold > 0 && !is_own_speed(problem->steering, speed)))
            continue;
        // A hold shows its speed. Without one, the first step may be far longer than the next few.
        struct grid grid = COARSE;
        grid.speed_steps *= hold == 0;
        for (enum law law = LAW_LINEAR; law <= LAW_DRAG; law++) {
            struct kick_trial middle = {speed * pow(grid.speed_ratio, grid.speed_steps),
                                        MIDDLE_RATE, law, hold, .gain = 0};
            struct kick_trial found = search(problem, middle, grid, NULL);
            best = found.gain > best.gain ? found : best;
        }
    }
    return best;
}

struct kick kick_fit(const struct track *track, const struct analysis *analysis,
                     const struct steering *steering, double tick_rate)
{
    g_autofree struct kick_problem *problem = g_new0(struct kick_problem, 1);
    problem->steering = steering;
    for (int i = 0; i < analysis->move_count && problem->count < MOST_PATHS; i++)
        if (analysis->moves[i].kind == MOVE_WALL_JUMP)
            problem->count +=
                read_path(track, &analysis->moves[i], tick_rate, &problem->paths[problem->count]);
    struct kick_trial best =
        problem->count > 0 ? best_trial(problem, tick_rate) : (struct kick_trial){0};
    // Each kick alone may hide a fast first step, but not a slow one: that is a pose that turns.
    double alone =
        moves_figure(analysis->moves, analysis->move_count, MOVE_WALL_JUMP, MOVE_LAUNCH_X);
    if (best.speed == 0 || best.speed < (1 - OTHER_SPEED_SHARE) * alone)
        return (struct kick){0};
    best = search(problem, best, FINE, NULL);
    struct kick kick = {.speed = best.speed};
    if (best.shows_stop || best.shows_turn) {
        struct easing easing = easing_of(best);
        search(problem, best, FINE, &easing.estimate);
        kick.hold_ticks = best.hold_ticks;
        kick.stop = best.shows_stop ? easing : kick.stop;
        kick.turn = best.shows_turn ? easing : kick.turn;
    } else if (steering->top_speed.value > 0 && is_own_speed(steering, best.speed)) {
        kick.stop.law = LAW_LINEAR; // by nothing
    }
    return kick;
}
