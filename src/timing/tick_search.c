// Counts the ticks in each frame by beam search. Each path carries its own Kalman filters
// (per-survivor processing), and its own estimate of the game clock's phase.
#include "timing/tick_search.h"

#include "timing/kalman.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

// Paths that cost this much more than the best are dropped.
static const double BEAM_COST = 14;
// The logistic distribution stands in for the normal one: its tails allow for a stray late picture.
static const double LOGISTIC_SCALE = 0.5513; // per standard deviation: sqrt(3) / pi
static const double UNKNOWN_PHASE_VARIANCE = 0.15;
// Most slips are the recorder's, and are made up for at once.
static const double LOST_TIME_COST = 3;
// Of each further frame of a freeze. A runner can stop at will, and a player in flight cannot.
static const double FREEZE_IN_FLIGHT_COST = 2;
static const double FREEZE_COST = 5;
// With a stride of fewer standard deviations of the noise, a slip cannot be told from it.
static const double TELLING_STRIDE = 5;
static const double TELLING_REPEAT_STRIDE = 3;

enum {
    BEAM_WIDTH = 6,
    MOST_EXTRA_TICKS = 2,
    MOST_OWED_TICKS = 16,
    PHASE_MOVES = 100,
    HISTORY_BITS = 3,
    HISTORY_MASK = 07777
};

struct path {
    struct player_filter filter;
    double cost;
    double phase, phase_variance; // how far the game's clock is into the tick that is shown
    int64_t tick;
    unsigned history; // the ticks of the last few frames; paths that agree in them are merged
    int owed_ticks;   // lost to the slip that is going on; the next frame may make up for them
};

struct link {
    int ticks;
    float cost;
    uint8_t parent;
    bool slipped;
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
    double no_slip_cost;
};

static double cutoff(const struct beam *beam)
{
    double widest = beam->count ? beam->paths[0].cost + BEAM_COST : INFINITY;
    return beam->count < BEAM_WIDTH ? widest : MIN(widest, beam->paths[BEAM_WIDTH - 1].cost);
}

static void offer(struct beam *beam, const struct path *path, struct link link)
{
    int place = 0;
    while (place < beam->count &&
           (beam->paths[place].tick != path->tick || beam->paths[place].history != path->history))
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

static double movement_cost(const struct frame *frame, struct path *path, int ticks)
{
    if (frame->sample->idle) // every clock pays once for coming to a halt
        ticks = MAX(ticks, 1);
    return player_filter_follow(&path->filter, frame->series, frame->sample, &frame->model->noise,
                                ticks / frame->model->rate);
}

// Returns the cost of showing a picture `ticks` on, and learns the phase from it by assumed density
// filtering.
static double phase_cost(const struct clock_model *model, struct path *path, int ticks)
{
    double variance = path->phase_variance;
    double scale = LOGISTIC_SCALE * sqrt(model->jitter_ticks * model->jitter_ticks + variance);
    path->phase -= ticks;
    // The chances that the clock has reached this tick, and the next.
    double reached = ticks == 0 ? 1 : 1 / (1 + exp(-path->phase / scale));
    double passed = 1 / (1 + exp((1 - path->phase) / scale));
    double curvature = (reached * (1 - reached) + passed * (1 - passed)) / (scale * scale);
    path->phase += variance * (1 - reached - passed) / scale;
    path->phase_variance = variance / (1 + variance * curvature);
    return -log(MAX(reached - passed, 1e-12));
}

static bool is_telling(const struct frame *frame, const struct path *path, int axis, double stride)
{
    return fabs(path->filter.axes[axis].speed) >
           stride * frame->model->noise.px[axis] * frame->model->rate;
}

static double slip_cost(const struct frame *frame, const struct path *path, int ticks, int due)
{
    if (path->owed_ticks != 0 && ticks == due + path->owed_ticks)
        return 0;
    bool is_repeat = ticks == 0 && !frame->sample->new_picture;
    double stride = is_repeat && path->owed_ticks == 0 ? TELLING_REPEAT_STRIDE : TELLING_STRIDE;
    bool flies = is_telling(frame, path, AXIS_Y, stride);
    if (!flies && !is_telling(frame, path, AXIS_X, stride))
        return INFINITY;
    if (path->owed_ticks > 0 && ticks == 0)
        return flies && is_repeat ? FREEZE_IN_FLIGHT_COST : FREEZE_COST;
    return (is_repeat ? frame->model->repeat_cost : frame->model->skip_cost) +
           2 * (abs(ticks - due) - 1) * (ticks != due);
}

static void extend(const struct frame *frame, const struct path *parent, struct link link,
                   struct beam *next)
{
    const struct clock_model *model = frame->model;
    struct path path = *parent;
    path.phase += frame->due_ticks;
    path.phase_variance =
        MIN(path.phase_variance + model->drift_ticks * model->drift_ticks, UNKNOWN_PHASE_VARIANCE);
    int due = (int)MAX(path.phase, 0);
    if (frame->sample->idle) {
        path.phase -= link.ticks;
    } else {
        double variance = path.phase_variance;
        double on_time = phase_cost(model, &path, link.ticks) + frame->no_slip_cost +
                         (parent->owed_ticks ? LOST_TIME_COST : 0);
        double slip = slip_cost(frame, parent, link.ticks, due);
        link.slipped = slip < on_time;
        path.cost += MIN(slip, on_time);
        if (link.slipped) {
            path.phase = parent->phase + frame->due_ticks - due;
            path.phase_variance =
                model->kind == CLOCK_LOCKED ? 0 : MAX(variance, UNKNOWN_PHASE_VARIANCE / 2);
        }
    }
    if (path.cost >= cutoff(next))
        return;
    path.owed_ticks = link.slipped ? parent->owed_ticks + due - link.ticks : 0;
    double movement = movement_cost(frame, &path, link.ticks);
    // Only smooth movement across a slip bears it out.
    if ((link.slipped || parent->owed_ticks != 0) && movement > frame->series->impulse_cost + 2)
        movement += frame->series->impulse_cost;
    path.cost += movement + frame->sample->moved * model_freedom_cost(model, frame->series);
    path.tick += link.ticks;
    path.history = (path.history << HISTORY_BITS ^ (unsigned)link.ticks) & HISTORY_MASK;
    link.cost = (float)(path.cost - parent->cost);
    if (path.cost < cutoff(next))
        offer(next, &path, link);
}

// The ticks that are due go first, as they set the cutoff for the rest.
static void advance(const struct frame *frame, const struct beam *beam, struct beam *next)
{
    int parents = frame->sample->idle ? 1 : beam->count;
    for (int i = 0; i < parents; i++) {
        const struct path *parent = &beam->paths[i];
        int due = (int)MAX(parent->phase + frame->due_ticks, 0);
        extend(frame, parent,
               (struct link){.ticks = MAX(due, frame->sample->moved), .parent = (uint8_t)i}, next);
        if (frame->sample->idle)
            return;
        int most = due + MAX(MOST_EXTRA_TICKS, MIN(parent->owed_ticks, MOST_OWED_TICKS));
        for (int ticks = MAX(due - MOST_EXTRA_TICKS - 1, frame->sample->moved); ticks <= most;
             ticks++)
            if (ticks != MAX(due, frame->sample->moved))
                extend(frame, parent, (struct link){.ticks = ticks, .parent = (uint8_t)i}, next);
    }
}

static struct path first_path(const struct series *series, const struct clock_model *model)
{
    if (!model->phase_known)
        return (struct path){.phase = 0.5,
                             .phase_variance =
                                 model->kind == CLOCK_LOCKED ? 0 : UNKNOWN_PHASE_VARIANCE};
    const struct sample *first = series->samples;
    double ticks = (first->time_s - first->interval_s - model->tick_time_s) * model->rate;
    return (struct path){.phase = ticks - floor(ticks),
                         .phase_variance = pow(2 * model->jitter_ticks, 2)};
}

// Returns the best path as it ends.
static struct path search(const struct series *series, const struct clock_model *model,
                          struct timing *timings)
{
    g_autofree struct link *links = g_new(struct link, (size_t)series->count * BEAM_WIDTH);
    bool locked = model->kind == CLOCK_LOCKED;
    double no_slip_cost = exp(-model->repeat_cost) + exp(-model->skip_cost);
    struct beam beams[2] = {{.count = 1}};
    beams[0].paths[0] = first_path(series, model);
    for (int i = 0; i < series->count; i++) {
        const struct sample *sample = &series->samples[i];
        double due_ticks = locked ? sample->beats : sample->interval_s * model->rate;
        struct frame frame = {series, model, sample, MIN(due_ticks, G_MAXINT / 2), no_slip_cost};
        struct beam *next = &beams[(i + 1) % 2];
        next->count = 0;
        next->links = links + (size_t)i * BEAM_WIDTH;
        advance(&frame, &beams[i % 2], next);
    }
    for (int i = series->count - 1, place = 0; i >= 0; i--) {
        struct link link = links[(size_t)i * BEAM_WIDTH + place];
        timings[i] = (struct timing){link.ticks, 0, link.cost, link.slipped};
        place = link.parent;
    }
    return beams[series->count % 2].paths[0];
}

double tick_search(const struct series *series, const struct clock_model *model,
                   struct timing *timings)
{
    return search(series, model, timings).cost;
}

void tick_search_learn_phase(const struct series *series, struct clock_model *model)
{
    if (model->phase_known || model_is_uneven(model))
        return;
    struct series start = *series;
    start.count = 0;
    for (int moves = 0; start.count < series->count && moves < PHASE_MOVES; start.count++)
        moves += series->samples[start.count].moved;
    g_autofree struct timing *timings = g_new(struct timing, start.count);
    struct path end = search(&start, model, timings);
    struct clock_model learnt = *model;
    learnt.tick_time_s = series->samples[start.count - 1].time_s - end.phase / model->rate;
    learnt.phase_known = true;
    // Worse by a whole slip, the phase has truly changed on the way.
    if (tick_search(&start, &learnt, timings) < end.cost + model->repeat_cost)
        *model = learnt;
}

// Takes `noise` if that lowers the cost.
static bool try_noise(const struct series *series, struct clock_model *model, struct noise noise,
                      double *least)
{
    g_autofree struct timing *timings = g_new(struct timing, series->count);
    struct clock_model trial = *model;
    trial.noise = noise;
    double cost = tick_search(series, &trial, timings);
    if (cost >= *least)
        return false;
    *least = cost;
    *model = trial;
    return true;
}

void tick_search_lower_noise(const struct series *series, struct clock_model *model)
{
    double least = INFINITY;
    struct noise noise = model->noise;
    try_noise(series, model, noise, &least);
    noise.steady_poses = true;
    try_noise(series, model, noise, &least);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        do {
            noise = model->noise;
            noise.px[axis] /= NOISE_STEP;
        } while (noise.px[axis] > ROUNDING_PX / sqrt(NOISE_STEP) &&
                 try_noise(series, model, noise, &least));
    }
}
