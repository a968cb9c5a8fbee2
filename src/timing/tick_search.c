// Counts the ticks in each frame by beam search. Each path carries its own Kalman filters
// (per-survivor processing), and its own estimates of the clock's phase and of how often pictures
// are repeated.
#include "timing/tick_search.h"

#include "base/numeric.h"
#include "timing/kalman.h"

#include <math.h>
#include <stdint.h>

// Paths that cost this much more than the best are dropped. It is less than a slip costs, so that
// none is tried where the picture came on time.
static const double BEAM_COST = 9;
// Timestamps do not give the edge of a tick exactly, and two clocks drift apart in each frame.
static const double LEAST_JITTER_TICKS = 0.02;
static const double DRIFT_TICKS = 0.004;
static const double UNKNOWN_PHASE_VARIANCE = 0.15;
// Repeats are rare until some have been seen. Each frame moves their share this far.
static const double LEAST_REPEAT_SHARE = 0.001;
static const double REPEAT_SHARE_GAIN = 0.05;
// Of losing the time of a repeat, as a game that lags does, and of any other slip.
static const double LAG_COST = 3;
static const double SLIP_COST = 10;
// With a stride of fewer standard deviations of the noise, a slip cannot be told from it.
static const double TELLING_STRIDE = 4;

enum { BEAM_WIDTH = 6, MOST_SLIPPED_TICKS = 2, MOST_LAG_TICKS = 16 };

struct path {
    struct player_filter filter;
    double cost;
    double phase, phase_variance; // how far the game's clock is past the tick that is shown
    double repeated_ticks;        // that were due in the repeats just before
    double repeat_share;
    uint32_t history; // a byte for each recent frame; paths that agree in them are merged
};

struct link {
    struct moment moment;
    int parent;
};

struct beam {
    struct path paths[BEAM_WIDTH]; // cheapest first
    struct link *links;            // one for each path
    int count;
};

struct frame {
    const struct series *series;
    const struct clock_model *model;
    const struct sample *sample;
    double due_ticks;
    struct beam *next;
};

static double cutoff(const struct beam *beam)
{
    double widest = beam->count ? beam->paths[0].cost + BEAM_COST : INFINITY;
    return beam->count < BEAM_WIDTH ? widest : MIN(widest, beam->paths[BEAM_WIDTH - 1].cost);
}

static void offer(struct beam *beam, const struct path *path, struct link link)
{
    int place = 0;
    while (place < beam->count && (beam->paths[place].history != path->history ||
                                   fabs(beam->paths[place].phase - path->phase) > 0.5))
        place++;
    place = MIN(place, BEAM_WIDTH - 1);
    if (place < beam->count && beam->paths[place].cost <= path->cost)
        return;
    beam->count = MAX(beam->count, place + 1);
    for (; place > 0 && beam->paths[place - 1].cost > path->cost; place--) {
        beam->paths[place] = beam->paths[place - 1];
        beam->links[place] = beam->links[place - 1];
    }
    beam->paths[place] = *path;
    beam->links[place] = link;
}

static double phase_scale(const struct clock_model *model, const struct path *path)
{
    double jitter = MAX(model->jitter_ticks, LEAST_JITTER_TICKS);
    return sqrt(3 * (squared(jitter) + path->phase_variance)) / G_PI;
}

// Returns the cost of showing a picture `ticks` on, and learns the phase from it by assumed density
// filtering. The logistic distribution stands in for the normal one: its tails allow for a stray
// late picture.
static double phase_cost(const struct clock_model *model, struct path *path, double ticks)
{
    double variance = path->phase_variance;
    double scale = phase_scale(model, path);
    path->phase -= ticks;
    // The chances that the clock has reached this tick, and the next.
    double reached = ticks == 0 ? 1 : 1 / (1 + exp(-path->phase / scale));
    double passed = 1 / (1 + exp((1 - path->phase) / scale));
    double curvature = (reached * (1 - reached) + passed * (1 - passed)) / squared(scale);
    path->phase += variance * (1 - reached - passed) / scale;
    path->phase_variance = variance / (1 + variance * curvature);
    return -log(MAX(reached - passed, 1e-12));
}

static bool is_telling(const struct frame *frame, const struct path *path)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (fabs(path->filter.axes[axis].speed) / frame->model->rate >
            TELLING_STRIDE * frame->model->noise.px[axis])
            return true;
    return false;
}

// Adds the cost of the movement to a path that has paid for its timing, and offers it.
static void extend(const struct frame *frame, struct path *path, struct link link, bool repeats)
{
    const struct clock_model *model = frame->model;
    if (!frame->sample->idle) {
        // In a sparse recording a halt is rather a short rest: a game is seldom drawn more slowly.
        double share = path->repeat_share * squared(MIN(frame->series->fps / USUAL_FPS, 1));
        path->cost -= log(repeats ? share : 1 - share);
        path->repeat_share += REPEAT_SHARE_GAIN * (repeats - path->repeat_share);
        path->repeat_share = MAX(path->repeat_share, LEAST_REPEAT_SHARE);
    }
    if (path->cost >= cutoff(frame->next))
        return;
    // Every clock pays once for coming to a halt.
    double ticks = frame->sample->idle ? MAX(link.moment.ticks, 1) : link.moment.ticks;
    double sigma_s = model->kind == CLOCK_WALL ? model->jitter_ticks / model->rate : 0;
    double cost = player_filter_follow(&path->filter, frame->series, frame->sample, &model->noise,
                                       ticks / model->rate, sigma_s);
    // Only smooth movement across a slip or a repeat bears it out.
    if ((link.moment.slipped_ticks != 0 || path->repeated_ticks > 0) &&
        cost > frame->series->impulse_cost + 2)
        cost += frame->series->impulse_cost;
    path->cost += cost;
    path->repeated_ticks =
        repeats ? MIN(path->repeated_ticks + frame->due_ticks, MOST_LAG_TICKS) : 0;
    path->history = path->history << 8 | (uint8_t)(int64_t)ceil(link.moment.ticks);
    if (path->cost < cutoff(frame->next))
        offer(frame->next, path, link);
}

// A new picture, `ticks` on: either the clock has got there, or it has slipped.
static void count_ticks(const struct frame *frame, const struct path *parent, int place,
                        double ticks)
{
    double slipped = ticks - floor(MAX(parent->phase, 0));
    bool lags = slipped < 0 && -slipped <= ceil(parent->repeated_ticks);
    double slip = (lags ? LAG_COST : SLIP_COST) + 2 * (fabs(slipped) - 1);
    double off_ticks = MAX(ticks > 0 ? ticks - parent->phase : 0, parent->phase - ticks - 1);
    double room = cutoff(frame->next) - parent->cost;
    if (slip >= room && off_ticks >= room * phase_scale(frame->model, parent))
        return; // neither could stay in the beam
    struct path path = *parent;
    struct link link = {{.ticks = ticks}, place};
    double on_time = phase_cost(frame->model, &path, ticks);
    if (slipped != 0 && slip < on_time && is_telling(frame, parent)) {
        link.moment.slipped_ticks = slipped;
        link.moment.mark = slipped < 0 ? MARK_LOST_TIME : MARK_GAINED_TIME;
        path.phase = parent->phase + slipped - ticks;
        path.phase_variance = frame->model->kind == CLOCK_LOCKED ? 0 : UNKNOWN_PHASE_VARIANCE;
        on_time = slip;
    }
    path.cost += on_time;
    extend(frame, &path, link, false);
}

// The ticks that are due go first, as they set the cutoff for the rest.
static void branch(const struct frame *frame, struct path parent, int place)
{
    const struct sample *sample = frame->sample;
    enum clock_kind kind = frame->model->kind;
    parent.phase += frame->due_ticks;
    if (kind == CLOCK_TICKING)
        parent.phase_variance =
            MIN(parent.phase_variance + squared(DRIFT_TICKS), UNKNOWN_PHASE_VARIANCE);
    double due = kind == CLOCK_WALL ? parent.phase : floor(MAX(parent.phase, 0));
    struct path path = parent;
    if (sample->idle || kind == CLOCK_WALL) {
        path.phase -= due;
        extend(frame, &path, (struct link){{.ticks = due}, place}, false);
    } else {
        double first = MAX(due, sample->moved);
        count_ticks(frame, &parent, place, first);
        double fewest = MAX(due - ceil(parent.repeated_ticks) - MOST_SLIPPED_TICKS, sample->moved);
        for (int more = (int)(fewest - first); first + more <= due + MOST_SLIPPED_TICKS; more++)
            if (more != 0)
                count_ticks(frame, &parent, place, first + more);
    }
    bool shows_repeat = is_telling(frame, &parent) || parent.repeat_share > REPEAT_SHARE_GAIN;
    if (shows_repeat && sample->seen && !sample->idle && !sample->moved && due > 0)
        extend(frame, &parent, (struct link){.parent = place}, true);
}

double tick_search(const struct series *series, const struct clock_model *model, double most_cost,
                   struct moment *moments)
{
    g_autofree struct link *links = g_new0(struct link, (size_t)series->count * BEAM_WIDTH);
    struct beam beams[2] = {{.count = 1}};
    beams[0].paths[0] =
        (struct path){.phase = model->kind == CLOCK_WALL ? 0 : 0.5,
                      .phase_variance = model->kind == CLOCK_TICKING ? UNKNOWN_PHASE_VARIANCE : 0,
                      .repeat_share = LEAST_REPEAT_SHARE};
    for (int i = 0; i < series->count; i++) {
        const struct sample *sample = &series->samples[i];
        const struct beam *beam = &beams[i % 2];
        double due_ticks =
            model->kind == CLOCK_LOCKED ? sample->periods : sample->interval_s * model->rate;
        struct frame frame = {series, model, sample, MIN(due_ticks, G_MAXINT / 2),
                              &beams[(i + 1) % 2]};
        frame.next->count = 0;
        frame.next->links = links + (size_t)i * BEAM_WIDTH;
        for (int place = 0; place < (sample->idle ? 1 : beam->count); place++)
            branch(&frame, beam->paths[place], place);
        if (frame.next->paths[0].cost > most_cost)
            return INFINITY;
    }
    for (int i = series->count - 1, place = 0; moments && i >= 0; i--) {
        moments[i] = links[(size_t)i * BEAM_WIDTH + place].moment;
        place = links[(size_t)i * BEAM_WIDTH + place].parent;
    }
    return beams[series->count % 2].paths[0].cost;
}
