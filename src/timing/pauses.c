#include "timing/pauses.h"

#include "timing/kalman.h"

#include <math.h>

// A halt is a pause when the flight goes on across it so smoothly that this much is saved, against
// a landing and a new start.
static const double PAUSE_COST = 6;
// Ticks may pass unseen at either end: under a menu, or while the player rests on its top row.
static const double MOST_UNSEEN_S = 0.25;
static const double UNSEEN_COST = 1;
// How much of the flight after the halt is weighed.
static const double ONWARD_S = 0.15;
// Slower than this share of its fast speed, and with no gravity, a player may be on a ladder.
static const double FLYING_SHARE = 0.4;
// A shorter rest at the top of a jump may be the rule's own.
static const double LONGEST_HANG_S = 0.35;
static const double LEAST_FAST_PX = 1.5; // a tick; slower, rounding alone brings halts
enum { FEWEST_ONWARD = 3 };

struct halt {
    const struct series *series;
    struct moment *moments;
    const struct noise *noise;
    double rate;
    int first, end; // its frames, the end being the first that moved again
};

static double follow(const struct halt *halt, struct kalman *filter, int frame, double ticks)
{
    const struct sample *sample = &halt->series->samples[frame];
    kalman_predict(filter, halt->series, ticks / halt->rate);
    if (!sample->seen || (filter->elapsed_s == 0 && !sample->restarts))
        return 0;
    return kalman_update(filter, halt->series, sample, AXIS_Y, halt->noise,
                         halt->moments[frame].sigma_ticks / halt->rate);
}

static bool feels_gravity(const struct kalman *filter)
{
    return filter->acceleration > sqrt(filter->aa);
}

static bool is_fast(const struct halt *halt, const struct kalman *filter)
{
    return fabs(filter->speed) >
           MAX(FLYING_SHARE * halt->series->fast_px_s, LEAST_FAST_PX * halt->rate);
}

static double seen_ticks(const struct halt *halt)
{
    double ticks = 0;
    for (int i = halt->first; i < halt->end; i++)
        ticks += halt->series->samples[i].seen ? halt->moments[i].ticks : 0;
    return ticks;
}

static bool is_hidden(const struct halt *halt)
{
    for (int i = halt->first; i < halt->end; i++)
        if (!halt->series->samples[i].seen)
            return true;
    return false;
}

// A fast player in view would show any tick that passed. A slow one may rest on its top row, but
// is taken to do so in view.
static double most_ticks(const struct halt *halt, const struct kalman *before)
{
    double most = MOST_UNSEEN_S * halt->rate;
    return !is_fast(halt, before) ? MIN(most, seen_ticks(halt)) : is_hidden(halt) ? most : 0;
}

// Of the flight after the halt, when it starts `ticks` on. A menu that opens may pass for a cut.
static double onward_cost(const struct halt *halt, struct kalman *filter, double ticks,
                          bool seamless)
{
    struct sample resumed = halt->series->samples[halt->end];
    resumed.restarts = false;
    kalman_predict(filter, halt->series, ticks / halt->rate);
    double cost = kalman_update(filter, halt->series, &resumed, AXIS_Y, halt->noise,
                                halt->moments[halt->end].sigma_ticks / halt->rate);
    double most = cost;
    const struct kalman start = *filter;
    double onward_ticks = 0;
    for (int i = halt->end + 1; i < halt->series->count && (i < halt->end + FEWEST_ONWARD ||
                                                            onward_ticks < ONWARD_S * halt->rate);
         i++) {
        onward_ticks += halt->moments[i].ticks;
        double more = follow(halt, filter, i, halt->moments[i].ticks);
        most = i < halt->end + FEWEST_ONWARD ? MAX(most, more) : most;
        cost += more;
    }
    bool flies_on = is_fast(halt, filter) || feels_gravity(filter) || is_fast(halt, &start);
    return !seamless || (most < halt->series->impulse_cost && flies_on) ? cost : INFINITY;
}

// The ticks that pass in the halt if it is a pause, or -1. `before` has followed the flight so far.
static int ticks_if_paused(const struct halt *halt, const struct kalman *before, double pause_cost)
{
    double last_ticks = MAX(halt->moments[halt->end].ticks, 1);
    double halt_ticks = 0;
    struct kalman filter = *before;
    double least = -pause_cost;
    for (int i = halt->first; i < halt->end; i++) {
        halt_ticks += halt->moments[i].ticks;
        double cost = follow(halt, &filter, i, halt->moments[i].ticks);
        least += i < halt->first + FEWEST_ONWARD || cost > 1 ? cost : 0;
    }
    least += onward_cost(halt, &filter, last_ticks, false);
    int best = -1;
    for (int ticks = 0; ticks <= MIN(most_ticks(halt, before), halt_ticks / 2); ticks++) {
        filter = *before;
        double cost =
            onward_cost(halt, &filter, ticks + last_ticks, true) + (ticks ? UNSEEN_COST : 0);
        if (cost < least) {
            least = cost;
            best = ticks;
        }
    }
    return best;
}

static bool keeps_pose(const struct halt *halt)
{
    int changes = 0;
    for (int i = halt->first; i < halt->end; i++)
        changes += halt->series->samples[i].new_pose;
    return changes == 0;
}

static bool is_long(const struct halt *halt)
{
    return halt->end - halt->first >= LONGEST_HANG_S * halt->series->fps;
}

// Something else went on moving while the player was out of sight.
static bool is_lost(const struct halt *halt)
{
    int changes = 0;
    for (int i = halt->first; i < halt->end; i++)
        changes += !halt->series->samples[i].seen && halt->series->samples[i].new_picture;
    return 2 * changes > halt->end - halt->first;
}

// Nobody lands on the way up, so a rise that goes on in the same pose needs no smoothness.
static bool rises_on(const struct halt *halt, const struct kalman *before)
{
    const struct sample *resumed = &halt->series->samples[halt->end];
    double step_px = resumed->px[AXIS_Y] - before->px;
    return before->speed < -2 * sqrt(before->vv) && step_px < 0 &&
           step_px > 2 * before->speed * MAX(halt->moments[halt->end].ticks, 1) / halt->rate &&
           !resumed->new_pose && keeps_pose(halt) && is_long(halt) && !is_lost(halt);
}

// A player who vanishes in flight behind a still picture, and comes back nearby, was paused.
static double pause_prior_cost(const struct halt *halt, bool at_top)
{
    if (is_lost(halt) || (!keeps_pose(halt) && !at_top && !is_hidden(halt)))
        return 2 * PAUSE_COST;
    return is_hidden(halt) ? 0 : PAUSE_COST;
}

static bool falls_on(const struct halt *halt, const struct kalman *before)
{
    const struct sample *samples = halt->series->samples;
    double ticks = 0;
    for (int i = halt->end; i < MIN(halt->end + FEWEST_ONWARD, halt->series->count); i++) {
        ticks += halt->moments[i].ticks;
        double fallen_px = samples[i].px[AXIS_Y] - samples[halt->first - 1].px[AXIS_Y];
        if (samples[i].seen &&
            fallen_px + 2 * halt->noise->px[AXIS_Y] < before->speed * ticks / halt->rate / 3)
            return false;
    }
    return true;
}

// Whether the player leaves the halt as no flight would: from elsewhere, or with its fall broken.
static bool starts_anew(const struct halt *halt, const struct kalman *before)
{
    const struct sample *samples = halt->series->samples;
    double aside_px = samples[halt->end].px[AXIS_X] - samples[halt->first - 1].px[AXIS_X];
    return fabs(aside_px) > MOST_UNSEEN_S * halt->series->fast_px_s ||
           (before->speed > 0 && !falls_on(halt, before));
}

static enum mark judge(const struct halt *halt, const struct kalman *before, int *ticks)
{
    if (is_hidden(halt) && !is_long(halt)) // no menu comes and goes so quickly
        return MARK_NONE;
    // A fall that was just broken is a landing, and leaves the filter ready to believe anything.
    bool landed = before->speed > 0 && sqrt(before->vv) > FLYING_SHARE * halt->series->fast_px_s;
    bool flies =
        !landed && !starts_anew(halt, before) && (is_fast(halt, before) || feels_gravity(before));
    bool at_top = fabs(before->speed) <= LEAST_FAST_PX * halt->rate;
    *ticks = flies ? ticks_if_paused(halt, before, pause_prior_cost(halt, at_top)) : -1;
    if (*ticks < 0) {
        *ticks = 0;
        return rises_on(halt, before) ? MARK_PAUSE : MARK_NONE;
    }
    if (!at_top)
        return MARK_PAUSE;
    // A ledge at the height of the apex looks much the same, but the player changes pose on it.
    if (!is_long(halt))
        return MARK_NONE;
    return !keeps_pose(halt) ? MARK_HANG : MARK_PAUSE_AT_APEX;
}

static void take_out(const struct halt *halt, enum mark mark, double kept_ticks)
{
    for (int i = halt->first; i < halt->end; i++) {
        struct moment *moment = &halt->moments[i];
        if (mark == MARK_HANG) {
            moment->mark = mark;
            continue;
        }
        // The player rests on one row in the ticks that are kept, or else is hidden in them.
        moment->ticks = halt->series->samples[i].seen && mark == MARK_PAUSE_AT_APEX
                            ? MIN(moment->ticks, kept_ticks)
                            : 0;
        kept_ticks -= moment->ticks;
        moment->mark = moment->ticks == 0 ? mark : MARK_NONE;
    }
    if (mark != MARK_HANG)
        halt->moments[halt->end].ticks = MAX(halt->moments[halt->end].ticks, 1) + kept_ticks;
}

// Gravity tells how many ticks passed at the top only if it is the same on the way down.
static void doubt_the_fall(const struct halt *halt)
{
    const struct sample *samples = halt->series->samples;
    for (int i = halt->end; i < halt->series->count && !samples[i].idle; i++) {
        if (i > halt->end && samples[i].seen && samples[i - 1].seen &&
            samples[i].px[AXIS_Y] < samples[i - 1].px[AXIS_Y] - halt->series->pose_shift_px)
            break;
        halt->moments[i].sigma_ticks = MAX(halt->moments[i].sigma_ticks, 1);
    }
}

void pauses_take_out(const struct series *series, struct timeline *timeline)
{
    struct halt halt = {.series = series,
                        .moments = timeline->moments,
                        .rate = timeline->model.rate,
                        .noise = &timeline->model.noise};
    struct kalman filter = {0};
    for (int i = 0; i < series->count; i++) {
        if (i > 0 && series->samples[i].idle && !series->samples[i - 1].idle) {
            halt.first = i;
            for (halt.end = i; halt.end < series->count && series->samples[halt.end].idle;)
                halt.end++;
            int ticks = 0;
            enum mark mark = halt.end < series->count ? judge(&halt, &filter, &ticks) : MARK_NONE;
            if (mark != MARK_NONE)
                take_out(&halt, mark, ticks);
            if (mark == MARK_PAUSE_AT_APEX)
                doubt_the_fall(&halt);
        }
        follow(&halt, &filter, i, halt.moments[i].ticks);
    }
}
