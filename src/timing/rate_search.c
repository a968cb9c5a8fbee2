#include "timing/rate_search.h"

#include "timing/near_rate.h"
#include "timing/stretches.h"

#include <math.h>

// Rates that many games have, and those that an editor or a mislabelled file makes of the frame
// rate. They need less evidence than others.
static const double USUAL_RATES[] = {60, 30, 50, 25, 20, 15,        70.086, 35.043,
                                     75, 40, 24, 12, 10, 200.0 / 3, 100,    120};
static const double USUAL_RATIOS[] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 5.0 / 6, 6.0 / 5};
static const double USUAL_RATE_COST = 7;
static const double OTHER_RATE_COST = 13;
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
static const double ODD_AND_UNEVEN_COST = 25;
static const double REPEAT_COST = 9;
static const double SKIP_COST = 12;

// Rates are tried on a part of the clip with this many moving frames.
enum { EXCERPT_MOVES = 200, FEWEST_SLIPS = 2 };

struct search {
    struct series excerpt;
    struct candidate candidates[MOST_CANDIDATES]; // the known ones, then the one on trial
    int known_count;
    int moves, gained_ticks; // in the excerpt; the ticks are those that slips gain for good
    struct clock_model best;
    size_t jitter; // of the best
    double least_cost;
};

static bool can_be_told(const struct search *search, const struct clock_model *model)
{
    double ratio = model->rate / search->excerpt.fps;
    if (model->from_lattice)
        return true;
    if (fabs(ratio - 1) >= NEAR_RATIO)
        return ratio >= LEAST_RATIO && ratio <= MOST_RATIO && fabs(ratio - 2) >= EVEN_RATIO;
    if (ratio == 1)
        return model_is_uneven(model);
    double expected_ticks = (ratio - 1) * search->moves;
    return fabs(ratio - 1) >= LEAST_EXCESS && abs(search->gained_ticks) >= FEWEST_SLIPS &&
           search->gained_ticks / expected_ticks >= SHOWN_SHARE;
}

static bool try_model(struct search *search, struct clock_model model)
{
    if (!can_be_told(search, &model))
        return false;
    // Many ticks to a frame can be laid over a few noisy frames in many ways.
    if (model.prior_cost >= OTHER_RATE_COST)
        model.prior_cost *= MAX(model.rate / search->excerpt.fps, 1);
    if (!model.from_lattice && model.rate != search->excerpt.fps &&
        fabs(model.rate / search->excerpt.fps - 1) < NEAR_RATIO)
        model.prior_cost += NEAR_RATE_COST;
    // So can an odd rate with jitter, and a wall clock is then the plainer account.
    if (model.prior_cost >= OTHER_RATE_COST && model_is_uneven(&model))
        model.prior_cost += ODD_AND_UNEVEN_COST;
    struct candidate *trial = &search->candidates[search->known_count];
    trial->model = model;
    double alone = tick_search(&search->excerpt, &model, trial->timings) + model.prior_cost;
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

static struct clock_model ticking(const struct clock_model *locked, double rate, size_t jitter,
                                  double drift_ticks, double prior_cost)
{
    return (struct clock_model){
        .kind = CLOCK_TICKING,
        .rate = rate,
        .jitter_ticks = JITTERS_TICKS[jitter],
        .drift_ticks = drift_ticks,
        .repeat_cost = REPEAT_COST,
        .skip_cost = SKIP_COST,
        .prior_cost = prior_cost + (jitter ? JITTER_COST : 0),
        .noise = locked->noise,
    };
}

static void try_any_rate(struct search *search)
{
    double fps = search->excerpt.fps;
    search->best.rate = fps;
    for (size_t pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        double middle = search->best.rate;
        double step = PASSES[pass].step;
        int steps = (int)lround(PASSES[pass].reach / step);
        double drift_ticks = MAX(DRIFT_PER_STEP * step, DRIFT_TICKS);
        // The first pass drifts too much for jitter to matter, and the last keeps the best.
        size_t first = pass == 0 ? 1 : pass == 1 ? 0 : search->jitter;
        size_t end = pass == 1 ? G_N_ELEMENTS(JITTERS_TICKS) : first + 1;
        search->least_cost = INFINITY;
        for (size_t jitter = first; jitter < end; jitter++)
            for (int i = -steps; i <= steps; i++)
                if (try_model(search,
                              ticking(&search->candidates[STRICT].model, middle + i * step * fps,
                                      jitter, drift_ticks, OTHER_RATE_COST)))
                    search->jitter = jitter;
    }
}

// Where frames are two or three ticks apart in turn, a locked clock takes that for noise. The wall
// clock does not, so its noise is tried as well.
static void try_usual_rate(struct search *search, double rate, size_t jitter, double prior_cost)
{
    struct clock_model model =
        ticking(&search->candidates[STRICT].model, rate, jitter, DRIFT_TICKS, prior_cost);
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

static void try_usual_rates(struct search *search, size_t jitters)
{
    for (size_t jitter = 0; jitter < jitters; jitter++) {
        for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++)
            try_usual_rate(search, USUAL_RATES[i], jitter, USUAL_RATE_COST);
        for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATIOS); i++)
            try_usual_rate(search, USUAL_RATIOS[i] * search->excerpt.fps, jitter,
                           USUAL_RATE_COST + 1);
    }
}

// A frame whose ticks are unaccounted for: it took a slip, or a clock with no ticks.
static bool is_uneven(const struct series *series, const struct candidate *candidate, int frame)
{
    const struct timing *timing = &candidate->timings[frame];
    return timing->slipped || (candidate->model.kind == CLOCK_WALL && series->samples[frame].moved);
}

// The window with most uneven frames, or the first. Returns how many it has.
static int find_excerpt(const struct series *series, const struct candidate *known,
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
    double least = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_RATES); i++) {
        struct clock_model usual = found;
        usual.rate = USUAL_RATES[i];
        usual.prior_cost += USUAL_RATE_COST - OTHER_RATE_COST;
        if (found.prior_cost < OTHER_RATE_COST || found.from_lattice ||
            fabs(usual.rate / found.rate - 1) > ROUNDING_REACH)
            continue;
        least = isnan(least) ? tick_search(series, &found, timings) + found.prior_cost : least;
        double cost = tick_search(series, &usual, timings) + usual.prior_cost;
        best = cost < least ? usual : best;
        least = MIN(cost, least);
    }
    return best;
}

bool rate_search(const struct series *series, const struct candidate *known, int known_count,
                 const int *choices, struct clock_model *found)
{
    struct search search = {.excerpt = *series, .known_count = known_count, .least_cost = INFINITY};
    int first = 0;
    int uneven = find_excerpt(series, known, choices, &first, &search.excerpt.count);
    search.excerpt.samples += first;
    for (int i = 0; i < known_count; i++)
        search.candidates[i] = (struct candidate){known[i].model, known[i].timings + first};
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
    struct clock_model near = ticking(&known[STRICT].model, 0, 0, DRIFT_TICKS, OTHER_RATE_COST);
    if (is_first && near_rate_find(&search.excerpt, &near))
        try_model(&search, near);
    // A slow player shows no single slip, so the usual rates are always worth a try.
    if (is_rough || is_first)
        try_usual_rates(&search, jitters);
    if (search.least_cost + 1 >=
        stretches_choose(search.candidates, known_count, search.excerpt.count, NULL))
        return false;
    *found = round_rate(series, search.best);
    tick_search_learn_phase(series, found);
    return true;
}

struct clock_model rate_assume(const struct series *series, const struct clock_model *locked,
                               double rate)
{
    g_autofree struct timing *timings = g_new(struct timing, series->count);
    struct clock_model best = {0};
    double least = INFINITY;
    for (size_t jitter = 0; jitter < G_N_ELEMENTS(JITTERS_TICKS); jitter++) {
        struct clock_model model = ticking(locked, rate, jitter, DRIFT_TICKS, 0);
        double cost = tick_search(series, &model, timings) + model.prior_cost;
        best = cost < least ? model : best;
        least = MIN(cost, least);
    }
    tick_search_learn_phase(series, &best);
    return best;
}
