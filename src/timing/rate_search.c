#include "timing/rate_search.h"

#include "timing/near_rate.h"
#include "timing/stretches.h"
#include "timing/tick_search.h"

#include <math.h>

// Rates that many games have, and those that an editor or a mislabelled file makes of the frame
// rate. They need less evidence than others.
static const double USUAL_RATES[] = {60, 30, 50, 25, 20, 15,        70.086, 35.043,
                                     75, 40, 24, 12, 10, 200.0 / 3, 100,    120};
static const double USUAL_RATIOS[] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 5.0 / 6, 6.0 / 5};
static const double USUAL_RATE_COST = 7;
static const double ODD_RATE_COST = 13;
static const double ROUNDING_REACH = 0.04;
// In ticks for each frame. Beyond the most, steps are too even to count ticks in.
static const double LEAST_RATIO = 0.12;
static const double MOST_RATIO = 2.6;
// Nor do they show near two ticks for each frame, where an odd one would only be fitted to noise.
static const double EVEN_RATIO = 0.1;
// Near the frame rate, the pattern is a rare slip, which some rate will always put
// on a few badly tracked frames. So slips that owe nothing to any rate must show this share of it.
static const double SHOWN_SHARE = 0.3;
static const double NEAR_RATE_COST = 12;
// Nearer than this, only a lattice of slips tells a rate from the frame rate.
static const double LEAST_EXCESS = 0.015;
// With fewer uneven frames than this share, there is no pattern to look for among all rates.
static const double UNEVEN_SHARE = 0.05;
// Each pass looks around the best rate so far. The phase may drift enough to bridge its step.
static const struct {
    double step, reach;
} PASSES[] = {{0.04, MOST_RATIO}, {0.008, 0.056}, {0.001, 0.01}};
static const double DRIFT_PER_STEP = 1.5;
static const double DRIFT_TICKS = 0.004;

static const double JITTERS_TICKS[] = {0.02, 0.2, 0.5};
static const double JITTER_COST = 4;
static const double ODD_AND_UNEVEN_COST = 30;
static const double REPEAT_COST = 9;
static const double SKIP_COST = 12;

// Rates are tried on a part of the clip with this many moving frames.
enum { EXCERPT_MOVES = 200, FEWEST_SLIPS = 2 };

struct rate_search {
    struct series excerpt;
    struct clock_candidate candidates[MOST_CANDIDATES]; // the known ones, then the one on trial
    int known_count;
    struct noise noise;
    int moves, gained_ticks; // in the excerpt; the ticks are those that slips gain for good
    struct clock_model best;
    double least_cost;
};

static bool can_be_told(const struct rate_search *search, const struct clock_model *model)
{
    double ratio = model->rate / search->excerpt.fps;
    if (model->source == RATE_FROM_LATTICE)
        return true;
    // A sprite and a camera that are each rounded make a rough stride too, but no clear slip.
    if (fabs(ratio - 1) >= (model_is_uneven(model) ? 1 : 2) * NEAR_RATIO)
        return ratio >= LEAST_RATIO && ratio <= MOST_RATIO && fabs(ratio - 2) >= EVEN_RATIO;
    if (ratio == 1)
        return model_is_uneven(model);
    double expected_ticks = (ratio - 1) * search->moves;
    return fabs(ratio - 1) >= LEAST_EXCESS && abs(search->gained_ticks) >= FEWEST_SLIPS &&
           search->gained_ticks / expected_ticks >= SHOWN_SHARE;
}

static double prior_cost(const struct clock_model *model, double fps)
{
    double ratio = model->rate / fps;
    double jitter_cost = model_is_uneven(model) ? JITTER_COST : 0;
    double near_cost = ratio != 1 && fabs(ratio - 1) < NEAR_RATIO ? NEAR_RATE_COST : 0;
    switch (model->source) {
    case RATE_GIVEN:
        return jitter_cost;
    case RATE_USUAL:
        return USUAL_RATE_COST + jitter_cost + near_cost;
    case RATE_FROM_LATTICE:
        return ODD_RATE_COST;
    case RATE_ODD:
        break;
    }
    // Many ticks to a frame can be laid over a few noisy frames in many ways. So can jittery ones,
    // and a wall clock is then the plainer account.
    return ODD_RATE_COST * MAX(ratio, 1) + near_cost +
           (model_is_uneven(model) ? ODD_AND_UNEVEN_COST : 0);
}

static struct clock_model ticking(struct noise noise, enum rate_source source, double rate,
                                  size_t jitter)
{
    return (struct clock_model){
        .kind = CLOCK_TICKING,
        .source = source,
        .rate = rate,
        .jitter_ticks = JITTERS_TICKS[jitter],
        .drift_ticks = DRIFT_TICKS,
        .repeat_cost = REPEAT_COST,
        .skip_cost = SKIP_COST,
        .noise = noise,
    };
}

// Sets the model's prior, and returns the cost with it.
static double total_cost(const struct series *series, struct clock_model *model,
                         struct timing *timings)
{
    model->prior_cost = prior_cost(model, series->fps);
    return tick_search(series, model, timings) + model->prior_cost;
}

static bool try_model(struct rate_search *search, struct clock_model model)
{
    if (!can_be_told(search, &model))
        return false;
    struct clock_candidate *trial = &search->candidates[search->known_count];
    double alone = total_cost(&search->excerpt, &model, trial->timings);
    trial->model = model;
    double cost =
        stretches_choose(search->candidates, search->known_count + 1, search->excerpt.count, NULL);
    // Among clocks that add nothing yet, the nearest miss is the one to refine.
    cost += 1e-6 * alone;
    if (cost >= search->least_cost)
        return false;
    search->least_cost = cost;
    search->best = model;
    return true;
}

static void try_any_rate(struct rate_search *search)
{
    double fps = search->excerpt.fps;
    search->best.rate = fps;
    size_t best_jitter = 0;
    for (size_t pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        double middle = search->best.rate;
        double step = PASSES[pass].step;
        int steps = (int)lround(PASSES[pass].reach / step);
        // The first pass drifts too much for jitter to matter, and the last keeps the best.
        size_t first = pass == 0 ? 1 : pass == 1 ? 0 : best_jitter;
        size_t end = pass == 1 ? G_N_ELEMENTS(JITTERS_TICKS) : first + 1;
        search->least_cost = INFINITY;
        for (size_t jitter = first; jitter < end; jitter++) {
            for (int i = -steps; i <= steps; i++) {
                struct clock_model model =
                    ticking(search->noise, RATE_ODD, middle + i * step * fps, jitter);
                model.drift_ticks = MAX(DRIFT_PER_STEP * step, DRIFT_TICKS);
                best_jitter = try_model(search, model) ? jitter : best_jitter;
            }
        }
    }
}

// Where frames are two or three ticks apart in turn, a locked clock takes that for noise. The wall
// clock does not, so its noise is tried as well.
static void try_usual_rate(struct rate_search *search, double rate, size_t jitter)
{
    struct clock_model model = ticking(search->noise, RATE_USUAL, rate, jitter);
    try_model(search, model);
    bool is_less = false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double wall_px = search->candidates[WALL].model.noise.px[axis];
        is_less |= wall_px < model.noise.px[axis];
        model.noise.px[axis] = MIN(model.noise.px[axis], wall_px);
    }
    if (is_less && jitter == 0 && rate > search->excerpt.fps)
        try_model(search, model);
}

static bool is_usual(double rate)
{
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++)
        if (fabs(rate / USUAL_RATES[i] - 1) < 1e-6)
            return true;
    return false;
}

static void try_usual_rates(struct rate_search *search, size_t jitters)
{
    for (size_t jitter = 0; jitter < jitters; jitter++) {
        for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++)
            try_usual_rate(search, USUAL_RATES[i], jitter);
        for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATIOS); i++)
            if (!is_usual(USUAL_RATIOS[i] * search->excerpt.fps))
                try_usual_rate(search, USUAL_RATIOS[i] * search->excerpt.fps, jitter);
    }
}

// A frame whose ticks are unaccounted for: it took a slip, or a clock with no ticks.
static bool is_uneven(const struct series *series, const struct clock_candidate *candidate,
                      int frame)
{
    const struct timing *timing = &candidate->timings[frame];
    return timing->slipped || (candidate->model.kind == CLOCK_WALL && series->samples[frame].moved);
}

// The window with most uneven frames, or the first. Returns how many it has.
static int find_excerpt(const struct series *series, const struct clock_candidate *known,
                        const int *choices, int *first, int *count)
{
    int most = -1;
    int most_moves = 0;
    for (int end = 0, start = 0, moves = 0, uneven = 0; end < series->count; end++) {
        moves += series->samples[end].moved;
        uneven += is_uneven(series, &known[choices[end]], end);
        for (; moves > EXCERPT_MOVES || (start + 1 < end && series->samples[start + 1].idle);
             start++) {
            moves -= series->samples[start].moved;
            uneven -= is_uneven(series, &known[choices[start]], start);
        }
        if (uneven > most || (uneven == most && moves > most_moves)) {
            most = uneven;
            most_moves = moves;
            *first = start;
            *count = end + 1 - start;
        }
    }
    return most;
}

// An excerpt can favour a rate that is a tick out in each jump, so the whole series decides between
// it and a usual one nearby.
static struct clock_model round_rate(const struct series *series, struct clock_model found)
{
    g_autofree struct timing *timings = g_new(struct timing, series->count);
    struct clock_model best = found;
    double least = total_cost(series, &best, timings);
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++) {
        if (fabs(USUAL_RATES[i] / found.rate - 1) > ROUNDING_REACH)
            continue;
        struct clock_model usual = found;
        usual.source = RATE_USUAL;
        usual.rate = USUAL_RATES[i];
        double cost = total_cost(series, &usual, timings);
        best = cost < least ? usual : best;
        least = MIN(cost, least);
    }
    return best;
}

bool rate_search(const struct series *series, const struct clock_candidate *known, int known_count,
                 const int *choices, struct clock_model *found)
{
    struct rate_search search = {.excerpt = *series,
                                 .known_count = known_count,
                                 .noise = known[STRICT].model.noise,
                                 .least_cost = INFINITY};
    int first = 0;
    int uneven = find_excerpt(series, known, choices, &first, &search.excerpt.count);
    search.excerpt.samples += first;
    for (int i = 0; i < known_count; i++)
        search.candidates[i] = (struct clock_candidate){known[i].model, known[i].timings + first};
    g_autofree struct timing *timings = g_new0(struct timing, search.excerpt.count);
    search.candidates[known_count].timings = timings;

    for (int i = 0; i < search.excerpt.count; i++) {
        const struct sample *sample = &search.excerpt.samples[i];
        search.moves += sample->moved;
        search.gained_ticks += (int)known[SLIPPING].timings[first + i].ticks - sample->beats;
    }

    bool is_rough = uneven >= MAX(UNEVEN_SHARE * search.moves, FEWEST_SLIPS);
    bool is_first = known[known_count - 1].model.kind != CLOCK_TICKING;
    size_t jitters = is_rough ? G_N_ELEMENTS(JITTERS_TICKS) : 1;
    if (is_rough)
        try_any_rate(&search);
    struct clock_model near = ticking(search.noise, RATE_FROM_LATTICE, 0, 0);
    if (is_first && near_rate_find(&search.excerpt, &near))
        try_model(&search, near);
    // A slow player shows no single slip, so the usual rates are always worth a try.
    if (is_rough || is_first)
        try_usual_rates(&search, jitters);
    if (search.least_cost + 1 >=
        stretches_choose(search.candidates, known_count, search.excerpt.count, NULL))
        return false;
    *found = search.best.source == RATE_ODD ? round_rate(series, search.best) : search.best;
    tick_search_learn_phase(series, found);
    return true;
}

struct clock_model rate_assume(const struct series *series, struct noise noise, double rate)
{
    g_autofree struct timing *timings = g_new(struct timing, series->count);
    struct clock_model best = {0};
    double least = INFINITY;
    for (size_t jitter = 0; jitter < G_N_ELEMENTS(JITTERS_TICKS); jitter++) {
        struct clock_model model = ticking(noise, RATE_GIVEN, rate, jitter);
        double cost = total_cost(series, &model, timings);
        best = cost < least ? model : best;
        least = MIN(cost, least);
    }
    tick_search_learn_phase(series, &best);
    return best;
}
