#include "motion/replay.h"

#include <math.h>

#include "motion/numeric.h"

// The rule's height at takeoff in the world, which the pixels give only to within a pixel.
static double base_px(const struct bench *bench, const struct trial *trial, const double *flown_px)
{
    double sum = 0;
    for (int spot = trial->first; spot <= trial->last; spot++)
        sum += bench->trace->spots[spot].body_px - flown_px[trial_step(bench, trial, spot)];
    return sum / trial_spots(trial);
}

struct replay replay_member(const struct families *families, const struct member *member,
                            double zero_px, struct heights *heights)
{
    const struct bench *bench = &families->bench;
    const struct trace *trace = bench->trace;
    const struct guess *guess = &families->items[member->family].fit.guess;
    struct trial trial = member->trial;
    if (member->bumped)
        trial.last = MAX(trial.first, MIN(trial.last, trial.arc->top - 1));
    int last_observation = trace->spots[trial.last].observation;
    if (!member->bumped && trial.last + 1 == trial.arc->end)
        last_observation = trace->spots[trial.arc->end].observation - 1;
    int steps =
        MAX(trace->track->observations[last_observation].tick * bench->stride - trial.takeoff, 1);
    g_autofree double *flown_px = g_new(double, steps + 1);
    guess_fly(guess, trial.release, 0, steps, flown_px);
    double ground_px = base_px(bench, &trial, flown_px);

    struct replay replay = {.spots = trial_spots(&trial)};
    double seen_top_px = 0;
    for (int spot = trial.first; spot <= trial.last; spot++) {
        double height_px = flown_px[trial_step(bench, &trial, spot)];
        double error_px = fabs(trace->spots[spot].body_px - ground_px - height_px);
        replay.max_error_px = fmax(replay.max_error_px, error_px);
        replay.squared_errors += squared(error_px);
        seen_top_px = fmax(seen_top_px, height_px);
    }
    for (int observation = last_observation; observation >= 0; observation--) {
        int step = trace->track->observations[observation].tick * bench->stride - trial.takeoff;
        if (step <= 0)
            break;
        heights[observation].model_px = ground_px + flown_px[step] - zero_px;
        replay.unseen_px = fmax(replay.unseen_px, flown_px[step] - seen_top_px);
    }
    int step = 1;
    while (step < steps && flown_px[step] < seen_top_px + replay.unseen_px - 0.5)
        step++;
    replay.apex_tick = (trial.takeoff + step + bench->stride - 1) / bench->stride;
    double top_px = guess_apex(guess, trial.release).height_px;
    replay.top_px = top_px;
    replay.lost_px = guess_apex(guess, HELD).height_px - top_px;
    if (trial.release != HELD)
        replay.released_rise_px = top_px - flown_px[MIN(trial.release - 1, steps)];
    replay.reaches_apex = !member->bumped && top_px - seen_top_px - replay.unseen_px < 1;
    return replay;
}
