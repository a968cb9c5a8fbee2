// The keys are not seen, and may change at any moment after a kick. So each path is explained by
// the likeliest movements of the stick, and the fit is the one that explains the paths best.
#include "movement/kick.h"

#include <math.h>

static const double PATH_S = 0.6, LONGEST_HOLD_S = 0.3, DIRECTION_S = 0.1;
// The outline shifts about this much when the player turns or changes its pose.
static const double LEAST_NOISE_PX = 0.5, NOISE_WIDTHS = 0.04;
// In squared standard errors: what each explained point earns, what a hold and a change of the
// stick cost, and how much worse a fit may be within the interval.
static const double POINT_GAIN = 2, HOLD_PRICE = 10, CHANGE_PRICE = 6, INTERVAL_COST = 4;
static const double MOST_SPEED_RATIO = 2, SPEED_STEP = 1.03, RATE_STEP = 1.12;
static const double LEAST_RATE = 0.005; // as a share of the speed in each tick
static const double FADED_SHARE = 0.25;
static const double OTHER_SPEED_SHARE = 0.15;
enum { MOST_PATHS = 6, MOST_TICKS = 150, MOST_TARGETS = 5 };
enum { MOST_HOLDS = 18, OPENING_TICKS = 3, REFINEMENTS = 3, INTERVAL_STEPS = 20 };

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
    int most_hold_ticks;
};

struct kick_trial {
    double speed;
    double rate; // of the fading: the share of the speed for drag, or of the first speed
    enum law law;
    int hold_ticks;
    double gain;
    bool shows_stop, shows_turn;
    double explained_ticks; // of the longest path
};

static bool read_path(const struct track *track, const struct move *move, double tick_rate,
                      struct kick_path *path)
{
    int first = move->start_frame - track->observations[0].frame;
    const struct observation *start = &track->observations[first];
    double way = 0;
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
        if (ticks <= DIRECTION_S * tick_rate || way == 0)
            way = path->x_px[path->count - 1] - path->x_px[0];
    }
    for (int i = path->count - 1; i >= 0; i--)
        path->x_px[i] = (path->x_px[i] - path->x_px[0]) * (way < 0 ? -1 : 1);
    return path->count > 3;
}

static struct easing easing_of(struct kick_trial trial, double rate)
{
    double value = trial.law == LAW_DRAG ? rate : rate * trial.speed;
    return (struct easing){trial.law, {.value = value, .low = value, .high = value}};
}

// The speeds that the keys may ask for. Of two that fit alike, the first is taken.
static int list_targets(const struct steering *steering, double speed, double *targets)
{
    double top = steering->top_speed.value > 0 ? steering->top_speed.value : speed / 3;
    double run = steering->top_speed.value > 0 ? steering->run_speed.value : speed;
    const double all[MOST_TARGETS] = {0, top, -top, run, -run};
    int count = run > 0 ? MOST_TARGETS : MOST_TARGETS - 2;
    for (int i = 0; i < count; i++)
        targets[i] = all[i];
    return count;
}

// One way in which the stick may have been held so far.
struct course {
    double speed, x_px;
    double sum, squares;    // of the errors, in standard errors
    double price;           // of its changes of the stick
    double stopped, turned; // the speed that it has lost in each way
    int points;
};

static double gain_of(const struct course *course)
{
    double misfit = course->squares - course->sum * course->sum / MAX(course->points, 1);
    return POINT_GAIN * course->points - misfit - course->price;
}

// Takes in the path's points up to this tick.
static void compare_points(struct course *course, const struct kick_path *path, int tick)
{
    for (int i = course->points; i < path->count && path->ticks[i] <= tick; i = ++course->points) {
        double x_px = course->x_px - (tick - path->ticks[i]) * course->speed;
        double error = (path->x_px[i] - x_px) / path->noise_px;
        course->sum += error;
        course->squares += error * error;
    }
}

static void steer(struct course *course, const struct steering *fading, double target)
{
    double speed = steering_step(fading, course->speed, target, true);
    double lost = fmax(fmax(course->speed, 0) - fmax(speed, 0), 0);
    *(target < 0 ? &course->turned : &course->stopped) += lost;
    course->speed = speed;
}

// Keeps the best course for each direction of the stick, as the Viterbi algorithm does. The path
// may end early, at a wall or in a move that this does not know.
static struct course explain(const struct kick_path *path, struct kick_trial trial,
                             const double *targets, int count)
{
    struct steering fading = {0};
    fading.easings[PHASE_START] = easing_of(trial, trial.rate); // which stands in for every phase
    struct course best = {.speed = trial.speed};
    struct course leader = best;
    struct course courses[MOST_TARGETS];
    for (int i = 0; i < count; i++)
        courses[i] = best;
    for (int tick = 1; leader.points < path->count; tick++) {
        struct course changed = leader;
        changed.price += CHANGE_PRICE;
        for (int i = 0; i < count; i++) {
            struct course *course = &courses[i];
            *course = gain_of(&changed) > gain_of(course) ? changed : *course;
            if (tick > 1 + trial.hold_ticks)
                steer(course, &fading, targets[i]);
            course->x_px += course->speed;
            compare_points(course, path, tick);
            leader = i == 0 || gain_of(course) > gain_of(&leader) ? *course : leader;
        }
        best = gain_of(&leader) > gain_of(&best) ? leader : best;
        if (gain_of(&leader) + POINT_GAIN * (path->count - leader.points) < gain_of(&best))
            break;
    }
    return best;
}

// A kick at a speed that the keys can give may last just because they are held.
static bool is_own_speed(const struct steering *steering, double speed)
{
    return steering->top_speed.value > 0 &&
           fabs(speed / steering->top_speed.value - 1) > OTHER_SPEED_SHARE &&
           fabs(speed - steering->run_speed.value) > OTHER_SPEED_SHARE * speed;
}

static struct kick_trial judged(const struct kick_problem *problem, struct kick_trial trial)
{
    trial = (struct kick_trial){trial.speed, CLAMP(trial.rate, LEAST_RATE / 2, 1), trial.law,
                                trial.hold_ticks, .gain = 0};
    if (!is_own_speed(problem->steering, trial.speed) && problem->steering->top_speed.value > 0)
        trial.hold_ticks = 0;
    trial.gain = trial.hold_ticks > 0 ? -HOLD_PRICE : 0;
    double targets[MOST_TARGETS];
    int target_count = list_targets(problem->steering, trial.speed, targets);
    for (int i = 0; i < problem->count; i++) {
        const struct kick_path *path = &problem->paths[i];
        struct course course = explain(path, trial, targets, target_count);
        trial.gain += gain_of(&course);
        trial.shows_stop |= course.stopped > FADED_SHARE * trial.speed;
        trial.shows_turn |= course.turned > FADED_SHARE * trial.speed;
        trial.explained_ticks = fmax(trial.explained_ticks, path->ticks[MAX(course.points - 1, 0)]);
    }
    return trial;
}

static void keep_better(const struct kick_problem *problem, struct kick_trial trial,
                        struct kick_trial *best)
{
    trial = judged(problem, trial);
    *best = trial.gain > best->gain ? trial : *best;
}

// Every rate, at speeds from the start's up to `most_speed`, and then finer steps around the best.
static struct kick_trial search(const struct kick_problem *problem, struct kick_trial start,
                                double most_speed)
{
    struct kick_trial best = {.gain = -INFINITY};
    struct kick_trial trial = start;
    int speeds = (int)(log(most_speed / start.speed) / log(SPEED_STEP));
    int rates = (int)(-log(LEAST_RATE) / log(RATE_STEP));
    for (int speed = 0; speed <= speeds; speed++) {
        for (int rate = 0; rate <= rates; rate++) {
            trial.speed = start.speed * pow(SPEED_STEP, speed);
            trial.rate = pow(RATE_STEP, -rate);
            keep_better(problem, trial, &best);
        }
    }
    for (int round = 1; round <= REFINEMENTS; round++) {
        const struct kick_trial middle = best;
        for (int speed = -2; speed <= 2; speed++) {
            for (int rate = -2; rate <= 2; rate++) {
                trial.speed = middle.speed * pow(SPEED_STEP, speed / exp2(round));
                trial.rate = middle.rate * pow(RATE_STEP, rate / exp2(round));
                keep_better(problem, trial, &best);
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

// A hold shows its speed. Without one, the first step may be far longer than the next few.
static struct kick_trial best_trial(const struct kick_problem *problem)
{
    struct kick_trial best = {.gain = -INFINITY};
    int hold_step = MAX(problem->most_hold_ticks / MOST_HOLDS, 1);
    for (int hold = 0; hold <= problem->most_hold_ticks; hold += hold_step) {
        double speed = opening_speed(problem, MAX(hold + 1, OPENING_TICKS));
        for (enum law law = LAW_LINEAR; law <= LAW_DRAG && speed > 0; law++) {
            struct kick_trial start = {speed / SPEED_STEP, .law = law, .hold_ticks = hold};
            struct kick_trial found =
                search(problem, start, speed * (hold > 0 ? SPEED_STEP : MOST_SPEED_RATIO));
            best = found.gain > best.gain ? found : best;
        }
    }
    return best;
}

// A quicker fading from a higher speed gives much the same path, so the interval tries both.
static struct easing with_interval(const struct kick_problem *problem, struct kick_trial best)
{
    const double rate_step = 1.02;
    const double speed_step = 1.01;
    struct easing easing = easing_of(best, best.rate);
    for (int rate = -INTERVAL_STEPS; rate <= INTERVAL_STEPS; rate++) {
        for (int speed = -INTERVAL_STEPS / 2; speed <= INTERVAL_STEPS / 2; speed++) {
            struct kick_trial trial = best;
            trial.rate *= pow(rate_step, rate);
            trial.speed *= pow(speed_step, speed);
            trial = judged(problem, trial);
            if (trial.gain < best.gain - INTERVAL_COST)
                continue;
            double value = easing_of(trial, trial.rate).estimate.value;
            easing.estimate.low = fmin(easing.estimate.low, value / rate_step);
            easing.estimate.high = fmax(easing.estimate.high, value * rate_step);
        }
    }
    return easing;
}

struct kick kick_fit(const struct track *track, const struct analysis *analysis,
                     const struct steering *steering, double tick_rate)
{
    g_autofree struct kick_problem *problem = g_new0(struct kick_problem, 1);
    problem->steering = steering;
    problem->most_hold_ticks = (int)fmin(LONGEST_HOLD_S * tick_rate, MOST_TICKS);
    for (int i = 0; i < analysis->move_count && problem->count < MOST_PATHS; i++)
        if (analysis->moves[i].kind == MOVE_WALL_JUMP)
            problem->count +=
                read_path(track, &analysis->moves[i], tick_rate, &problem->paths[problem->count]);
    struct kick_trial best = problem->count > 0 ? best_trial(problem) : (struct kick_trial){0};
    struct kick kick = {.speed = best.speed};
    if (best.shows_stop || best.shows_turn) {
        struct easing easing = with_interval(problem, best);
        kick.hold_ticks = best.hold_ticks;
        kick.stop = best.shows_stop ? easing : kick.stop;
        kick.turn = best.shows_turn ? easing : kick.turn;
    } else if (is_own_speed(steering, best.speed) &&
               best.explained_ticks > problem->most_hold_ticks) {
        kick.stop.law = LAW_LINEAR; // by nothing
    }
    return kick;
}
