// A halt is a pause when the flight goes on smoothly across it.
#include "timing/pauses.h"

#include "timing/kalman.h"

#include <math.h>

// Ticks may pass unseen at either end: under a menu, or while the player rests on its top row.
static const double MOST_UNSEEN_S = 0.25;
// How much of the flight after the halt is weighed.
static const double ONWARD_S = 0.15;
// Slower than this share of its fast speed, and with no gravity, a player may be on a ladder.
static const double FLYING_SHARE = 0.4;
// A shorter rest at the top of a jump may be the rule's own, and no menu comes and goes so quickly.
static const double LONG_HALT_S = 0.35;
enum { SMOOTH_FRAMES = 3 }; // after the halt, in which no impulse may come

struct halt {
    const struct series *series;
    struct timeline *timeline;
    int first, end; // its frames, the end being the first that moved again
    struct player_filter before;
};

static double follow(const struct halt *halt, struct player_filter *filter, int frame, double ticks)
{
    const struct clock_model *model = &halt->timeline->model;
    struct sample sample = halt->series->samples[frame];
    sample.restarts &= frame != halt->end; // a menu that opens may pass for a cut
    return player_filter_follow(filter, halt->series, &sample, &model->noise, ticks / model->rate,
                                model->jitter_ticks / model->rate);
}

static bool is_fast(const struct halt *halt, const struct player_filter *filter)
{
    return fabs(filter->axes[AXIS_Y].speed) > FLYING_SHARE * halt->series->fast_px_s;
}

static bool feels_gravity(const struct player_filter *filter)
{
    return filter->axes[AXIS_Y].acceleration > sqrt(filter->axes[AXIS_Y].aa);
}

// Of the flight after the halt, when it starts `ticks` on. Infinite unless it goes on as it was.
static double onward_cost(const struct halt *halt, double ticks)
{
    struct player_filter filter = halt->before;
    int count = MAX((int)(ONWARD_S * halt->series->fps), SMOOTH_FRAMES);
    double cost = 0;
    for (int i = halt->end; i < MIN(halt->end + count, halt->series->count); i++) {
        double more =
            follow(halt, &filter, i, i == halt->end ? ticks : halt->timeline->moments[i].ticks);
        if (i < halt->end + SMOOTH_FRAMES && more > halt->series->impulse_cost)
            return INFINITY;
        cost += more;
    }
    return feels_gravity(&filter) || is_fast(halt, &halt->before) ? cost : INFINITY;
}

// The ticks from the last movement to the next if the halt is a pause, or else 0.
static double ticks_across(const struct halt *halt, bool may_pass_unseen)
{
    double last_ticks = MAX(halt->timeline->moments[halt->end].ticks, 1);
    double least = INFINITY;
    double best = 0;
    for (int unseen = 0; unseen <= may_pass_unseen * MOST_UNSEEN_S * halt->timeline->model.rate;
         unseen++) {
        double cost = onward_cost(halt, last_ticks + unseen);
        best = cost < least ? last_ticks + unseen : best;
        least = MIN(cost, least);
    }
    return best;
}

static bool falls_after(const struct halt *halt)
{
    const struct sample *first = &halt->series->samples[halt->end];
    const struct sample *last =
        halt->series->samples + MIN(halt->end + SMOOTH_FRAMES, halt->series->count - 1);
    return last->seen && last->px[AXIS_Y] > first->px[AXIS_Y];
}

static void judge(const struct halt *halt)
{
    const struct sample *samples = halt->series->samples;
    struct moment *moments = halt->timeline->moments;
    const struct kalman *y = &halt->before.axes[AXIS_Y];
    int hidden = 0;
    int hidden_changes = 0;
    bool new_pose = false;
    double halt_s = 0;
    for (int i = halt->first; i < halt->end; i++) {
        hidden += !samples[i].seen;
        hidden_changes += !samples[i].seen && samples[i].new_picture;
        halt_s += samples[i].interval_s;
        new_pose |= samples[i].new_pose;
    }
    bool at_top = !is_fast(halt, &halt->before);
    bool is_long = halt_s >= LONG_HALT_S;
    // A fall that was just broken is a landing, and leaves the filter ready to believe anything.
    bool landed = y->speed > 0 && sqrt(y->vv) > FLYING_SHARE * halt->series->fast_px_s;
    // The game went on without it, or it went out of sight on the way up and came back falling.
    bool is_lost = 2 * hidden_changes > halt->end - halt->first ||
                   (hidden && !at_top && y->speed < 0 && falls_after(halt));
    if (landed || is_lost || (at_top && !feels_gravity(&halt->before)))
        return;
    if (at_top || hidden ? !is_long : new_pose)
        return;
    double ticks = ticks_across(halt, at_top || hidden);
    if (ticks == 0)
        return;
    // A ledge at the height of the apex looks much the same, but the player changes pose on it.
    for (int i = halt->first; i < halt->end; i++) {
        moments[i].mark = at_top && new_pose ? MARK_HANG : MARK_PAUSE;
        moments[i].ticks *= moments[i].mark == MARK_HANG;
    }
    if (moments[halt->first].mark == MARK_PAUSE)
        moments[halt->end].ticks = ticks;
}

void pauses_take_out(const struct series *series, struct timeline *timeline)
{
    struct halt halt = {.series = series, .timeline = timeline};
    for (int i = 0; i < series->count; i++) {
        if (i > 0 && series->samples[i].idle && !series->samples[i - 1].idle) {
            halt.first = i;
            for (halt.end = i; halt.end < series->count && series->samples[halt.end].idle;)
                halt.end++;
            if (halt.end < series->count)
                judge(&halt);
            halt.end = timeline->moments[i].mark == MARK_PAUSE ? halt.end : 0;
        }
        if (timeline->moments[i].mark != MARK_PAUSE)
            follow(&halt, &halt.before, i, timeline->moments[i].ticks);
    }
}
