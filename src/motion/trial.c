#include "motion/trial.h"

#include <math.h>

#include "motion/numeric.h"

static const double RELEASE_PENALTY = 12; // squared noises that a release must explain
static const double SHIFT_PENALTY = 4;    // and a takeoff one step from where it was seen
static const double LEAST_BUMP_LOSS_PX = 3;
enum { MOST_REACH = 2 };

struct bench bench_with_poses(const struct bench *bench, const double *more_px)
{
    struct bench posed = *bench;
    for (int pose = 0; pose < bench->trace->pose_count; pose++)
        posed.pose_px[pose] += more_px[pose];
    return posed;
}

int trial_seen_takeoff(const struct bench *bench, const struct arc *arc)
{
    return bench->stride == 1 ? arc->takeoff_tick : (int)lround(arc->crossing_tick * bench->stride);
}

struct trial trial_of_arc(const struct bench *bench, const struct arc *arc, double deepest_px)
{
    const struct spot *spots = bench->trace->spots;
    struct trial trial = {
        .arc = arc, .first = arc->start + 1, .takeoff = trial_seen_takeoff(bench, arc)};
    int last = arc->lands ? arc->end - 1 : arc->end;
    trial.last = trial.first;
    while (trial.last < last && trial_step(bench, &trial, trial.last + 1) <= LONGEST_FLIGHT_STEPS &&
           (trial.last < arc->top ||
            spots[arc->top].body_px - spots[trial.last + 1].body_px <= deepest_px))
        trial.last++;
    return trial;
}

double trial_rms_px(const struct trial *trial)
{
    return sqrt(trial->cost / trial_spots(trial));
}

double robust_square(double miss_px, double noise_px)
{
    double limit_px = BAD_FRAME_NOISES * noise_px;
    return fabs(miss_px) <= limit_px ? miss_px * miss_px
                                     : limit_px * (2 * fabs(miss_px) - limit_px);
}

struct flights flights_new(const struct bench *bench, const struct guess *guess,
                           const struct trial *trials, int count)
{
    struct flights flights = {0};
    for (int i = 0; i < count; i++) {
        int earliest = MIN(trials[i].takeoff,
                           trial_seen_takeoff(bench, trials[i].arc) - MOST_REACH * bench->stride);
        flights.steps =
            MAX(flights.steps, bench->trace->spots[trials[i].last].tick * bench->stride - earliest);
    }
    struct rule rule = guess_rule(guess);
    struct apex apex = guess_apex(guess, HELD);
    flights.top_px = apex.height_px;
    bool bends_fall = rule.cut == CUT_GRAVITY_TO_LANDING && rule.cut_value != rule.gravity_fall;
    if (rule.cut != CUT_NONE)
        flights.last_release = MIN(flights.steps, bends_fall ? 3 * apex.step : apex.step);

    flights.heights_px = g_new(double, (size_t)(flights.last_release + 1) * (flights.steps + 1));
    for (int release = HELD; release <= flights.last_release; release++)
        guess_fly(guess, release, 0, flights.steps,
                  flights.heights_px + (ptrdiff_t)release * (flights.steps + 1));
    return flights;
}

void flights_free(struct flights *flights)
{
    g_clear_pointer(&flights->heights_px, g_free);
}

static void score_robustly(const struct bench *bench, const struct flights *flights,
                           struct trial *trial)
{
    const double *heights_px = flights_for(flights, trial->release);
    trial->cost = OFFSET_WEIGHT * squared(trial->offset_px);
    for (int spot = trial->first; spot <= trial->last; spot++) {
        double miss_px =
            trial_height_px(bench, trial, spot) - heights_px[trial_step(bench, trial, spot)];
        trial->cost += robust_square(miss_px - trial->offset_px, bench->trace->noise_px);
    }
}

// Replaces `best` if some release does better with this trial's takeoff.
static void try_releases(const struct bench *bench, const struct flights *flights,
                         struct trial trial, struct trial *best)
{
    double seen_px[LONGEST_FLIGHT_STEPS + 1];
    int steps[LONGEST_FLIGHT_STEPS + 1];
    int count = MIN(trial_spots(&trial), LONGEST_FLIGHT_STEPS + 1);
    for (int i = 0; i < count; i++) {
        seen_px[i] = trial_height_px(bench, &trial, trial.first + i);
        steps[i] = trial_step(bench, &trial, trial.first + i);
    }
    double shift_cost =
        SHIFT_PENALTY *
        squared(bench->trace->noise_px * (trial.takeoff - trial_seen_takeoff(bench, trial.arc)));
    // Backwards, since of two releases that give one flight the later is the real one.
    for (int release = flights->last_release; release >= HELD; release--) {
        const double *heights_px = flights_for(flights, release);
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double miss_px = seen_px[i] - heights_px[steps[i]];
            sum += miss_px;
            squares += miss_px * miss_px;
        }
        trial.release = release;
        trial.offset_px = sum / (count + OFFSET_WEIGHT);
        trial.cost = squares - sum * trial.offset_px;
        if (release != HELD)
            trial.cost +=
                RELEASE_PENALTY * fmax(squared(bench->trace->noise_px), trial.cost / count);
        trial.cost += shift_cost;
        if (trial.cost < best->cost)
            *best = trial;
    }
}

void trial_place(const struct bench *bench, const struct flights *flights, int reach,
                 struct trial *trial)
{
    struct trial best = *trial;
    best.release = HELD;
    best.cost = INFINITY;
    int seen = trial_seen_takeoff(bench, trial->arc);
    bool exact = trial->arc->exact && bench->stride == 1;
    int steps = exact ? 0 : MIN(reach, MOST_REACH) * bench->stride;
    for (trial->takeoff = seen - steps; trial->takeoff <= seen + steps; trial->takeoff++)
        try_releases(bench, flights, *trial, &best);
    *trial = best;
    score_robustly(bench, flights, trial);
}

bool trial_stops_dead(const struct bench *bench, const struct flights *flights,
                      const struct trial *trial)
{
    const struct arc *arc = trial->arc;
    struct trial rise = trial_of_arc(bench, arc, 0);
    if (arc->top - 1 < rise.first || arc->top > rise.last || arc->end <= arc->top + 1 ||
        trial_step(bench, &rise, arc->top) > flights->steps)
        return false;
    const double *held_px = flights_for(flights, HELD);
    double slack_px = 1 + 2 * bench->trace->noise_px;
    double first_miss_px =
        trial_height_px(bench, &rise, rise.first) - held_px[trial_step(bench, &rise, rise.first)];
    for (int spot = rise.first; spot < arc->top; spot++) {
        double miss_px =
            trial_height_px(bench, &rise, spot) - held_px[trial_step(bench, &rise, spot)];
        if (fabs(miss_px - CLAMP(first_miss_px, -1, 1)) > slack_px)
            return false;
    }
    return flights->top_px - trial_height_px(bench, &rise, arc->top) >
           LEAST_BUMP_LOSS_PX + slack_px;
}
