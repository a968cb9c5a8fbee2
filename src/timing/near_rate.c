#include "timing/near_rate.h"

#include "timing/kalman.h"

#include <math.h>

// A slip bears on this many frames after it.
enum { WINDOW_FRAMES = 12 };
// Lattices are laid through pairs of the plainest slips, with so many periods between at most.
enum { ANCHORS = 6, MOST_PERIODS = 60 };
static const double ANCHOR_SAVING = 2;
// One frame of bad tracking must neither make a lattice nor break one.
static const double MOST_SAVING = 10;
// Any two slips lie on some lattice, so the others must bear it out by this much.
static const double LEAST_FURTHER_SAVING = 14;
// In frames: the doubt in the moment of a slip, and how far that may wander in each frame.
static const double SLIP_JITTER = 0.3;
static const double SLIP_DRIFT = 0.03;

// What a slip in one frame would save.
struct evidence {
    double from_beat, to_beat;
    double saving;
};

struct lattice {
    double beat, period_beats; // of one slip, and between slips
    int gain;                  // 1 where a slip is an extra tick, and -1 where it is a repeat
    double saving;
};

// Of the frames from `first` on, when the first two have so many ticks more than their beats.
static double window_cost(const struct series *series, const struct noise *noise,
                          struct player_filter filter, int first, int gain, int next_gain)
{
    double cost = 0;
    for (int i = first; i < MIN(first + WINDOW_FRAMES, series->count); i++) {
        const struct sample *sample = &series->samples[i];
        int ticks = sample->beats + (i == first ? gain : i == first + 1 ? next_gain : 0);
        cost += player_filter_follow(&filter, series, sample, noise, ticks / series->fps);
    }
    return cost;
}

// A slip also mends the filter's lag where a hold ends or gravity changes, which is no evidence.
static double slip_saving(const struct series *series, const struct noise *noise,
                          struct player_filter filter, int frame, int gain, double plain)
{
    double slipped = window_cost(series, noise, filter, frame, gain, 0);
    if (slipped >= plain)
        return plain - slipped;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct player_filter bent = filter;
        kalman_forget_acceleration(&bent.axes[axis], series);
        plain = MIN(plain, window_cost(series, noise, bent, frame, 0, 0));
        slipped = MIN(slipped, window_cost(series, noise, bent, frame, gain, 0));
    }
    return plain - slipped;
}

static void add_evidence(GArray *all, const struct series *series, int frame, double saving)
{
    const struct sample *sample = &series->samples[frame];
    double beat = round(sample->time_s * series->fps);
    struct evidence evidence = {beat - sample->beats, beat,
                                CLAMP(saving, -MOST_SAVING, MOST_SAVING)};
    g_array_append_val(all, evidence);
}

// A repeat that the next frame makes up for is the recorder's stutter, and speaks for neither.
static void gather_evidence(const struct series *series, const struct noise *noise, GArray *repeats,
                            GArray *extras)
{
    struct player_filter filter = {0};
    double stutter = 0;
    for (int i = 0; i < series->count; i++) {
        const struct sample *sample = &series->samples[i];
        if (i > 0 && !sample->idle) {
            double plain = window_cost(series, noise, filter, i, 0, 0);
            add_evidence(extras, series, i,
                         slip_saving(series, noise, filter, i, 1, plain) - stutter);
            bool may_repeat = !sample->moved || sample->beats > 1;
            stutter = may_repeat ? MAX(plain - window_cost(series, noise, filter, i, -1, 1), 0) : 0;
            add_evidence(repeats, series, i,
                         may_repeat ? slip_saving(series, noise, filter, i, -1, plain) - stutter
                                    : -MOST_SAVING);
        }
        player_filter_follow(&filter, series, sample, noise, sample->beats / series->fps);
    }
}

// Without its two plainest slips. `all` is in order of falling saving.
static double further_saving(const struct lattice *lattice, const GArray *all)
{
    double saving = 0;
    for (guint i = 0, slips = 0; i < all->len; i++) {
        const struct evidence *each = &g_array_index(all, struct evidence, i);
        double last = floor((each->to_beat - lattice->beat) / lattice->period_beats);
        if (lattice->beat + last * lattice->period_beats > each->from_beat && slips++ >= 2)
            saving += each->saving;
    }
    return saving;
}

// The clocks pass each other at some moment within the frame that shows the slip.
static void try_anchors(const GArray *all, const struct evidence *first,
                        const struct evidence *second, int gain, struct lattice *best)
{
    static const double EARLIER_BEATS[] = {0.2, 0.8};
    double apart_beats = fabs(second->to_beat - first->to_beat);
    for (int periods = 1; periods <= MIN(NEAR_RATIO * apart_beats, MOST_PERIODS); periods++) {
        for (size_t i = 0; i < 4; i++) {
            struct lattice lattice = {.beat = first->to_beat - EARLIER_BEATS[i / 2], .gain = gain};
            lattice.period_beats =
                fabs(second->to_beat - EARLIER_BEATS[i % 2] - lattice.beat) / periods;
            lattice.saving = further_saving(&lattice, all);
            *best = lattice.saving > best->saving ? lattice : *best;
        }
    }
}

static int by_falling_saving(const void *a, const void *b)
{
    const struct evidence *first = a;
    const struct evidence *second = b;
    return (first->saving < second->saving) - (first->saving > second->saving);
}

static void try_lattices(GArray *all, int gain, struct lattice *best)
{
    g_array_sort(all, by_falling_saving);
    const struct evidence *plainest = (const struct evidence *)all->data;
    for (guint i = 1; i < MIN(all->len, ANCHORS) && plainest[i].saving >= ANCHOR_SAVING; i++)
        for (guint j = 0; j < i; j++)
            try_anchors(all, &plainest[j], &plainest[i], gain, best);
}

bool near_rate_find(const struct series *series, struct clock_model *model)
{
    g_autoptr(GArray) repeats = g_array_new(FALSE, FALSE, sizeof(struct evidence));
    g_autoptr(GArray) extras = g_array_new(FALSE, FALSE, sizeof(struct evidence));
    gather_evidence(series, &model->noise, repeats, extras);
    struct lattice best = {.saving = LEAST_FURTHER_SAVING};
    try_lattices(repeats, -1, &best);
    try_lattices(extras, 1, &best);
    if (best.gain == 0)
        return false;
    double excess = best.gain / best.period_beats;
    model->rate = series->fps * (1 + excess);
    model->jitter_ticks = SLIP_JITTER / best.period_beats;
    model->drift_ticks = SLIP_DRIFT / best.period_beats;
    model->tick_time_s = excess * best.beat / model->rate;
    model->phase_known = true;
    return true;
}
