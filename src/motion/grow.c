#include "motion/grow.h"

#include <math.h>

#include "motion/numeric.h"
#include "motion/search.h"

static const double FIRST_LOOSENESS = 2.5; // a rule from few jumps misses the others by more
static const double SPOILED_RATIO = 1.7;   // of mean squares
static const double MILD_CUT_SHARE = 0.55; // of the full height
enum { MOST_PEERS = 4, LAUNCH_STEPS = 20, INSTANT_RELEASE = 3 };

static double top_px(const struct bench *bench, const struct trial *trial)
{
    return bench->trace->spots[trial->arc->top].body_px;
}

static double deepest_drop_px(const struct bench *bench, const struct fit *fit)
{
    double deepest_px = 0;
    for (const struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++)
        deepest_px =
            fmax(deepest_px, top_px(bench, trial) - bench->trace->spots[trial->last].body_px);
    return deepest_px;
}

double grow_tolerance_px(const struct bench *bench, const struct fit *fit)
{
    double misses_px[MOST_FITTED];
    for (int i = 0; i < fit->count; i++)
        misses_px[i] = trial_rms_px(&fit->trials[i]);
    double usual_px = fmax(quantile(misses_px, fit->count, 0.4), bench->trace->noise_px);
    return 1.3 * usual_px + ROUNDING_NOISE_PX +
           0.002 * arc_rise_px(bench->trace, fit->trials[0].arc);
}

// The pool placed against the fit, each jump no further down than the fit has seen.
static struct pool place_pool(const struct bench *unposed, const struct fit *fit, struct pool pool,
                              double deepest_px)
{
    struct bench bench = bench_with_poses(unposed, fit->pose_px);
    for (int i = 0; i < pool.count; i++)
        pool.trials[i] = trial_of_arc(&bench, pool.trials[i].arc, deepest_px);
    struct flights flights = flights_new(&bench, &fit->guess, pool.trials, pool.count);
    for (int i = 0; i < pool.count; i++)
        trial_place(&bench, &flights, 1, &pool.trials[i]);
    flights_free(&flights);
    return pool;
}

static struct pool keep_within(struct pool pool, double tolerance_px)
{
    int kept = 0;
    for (int i = 0; i < pool.count; i++)
        if (trial_rms_px(&pool.trials[i]) <= tolerance_px)
            pool.trials[kept++] = pool.trials[i];
    pool.count = kept;
    return pool;
}

static struct pool thin_out(struct pool pool, int most)
{
    for (int i = 1; pool.count > most && i < most; i++)
        pool.trials[i] = pool.trials[i * (pool.count - 1) / (most - 1)];
    pool.count = MIN(pool.count, most);
    return pool;
}

// Makes these the fit's jumps, at their whole length. Returns whether they differ from before.
static bool enlist(const struct bench *bench, struct fit *fit, struct pool pool, int most)
{
    pool = thin_out(pool, most);
    bool changed = pool.count != fit->count;
    for (int i = 0; i < pool.count; i++) {
        changed = changed || pool.trials[i].arc != fit->trials[i].arc;
        fit->trials[i] = pool.trials[i];
        fit->trials[i].last = trial_of_arc(bench, pool.trials[i].arc, INFINITY).last;
    }
    if (pool.count)
        fit->count = pool.count;
    return changed && pool.count;
}

// A dead stop is a cut in some games and a ceiling in all. Stops at one level point to a ceiling.
static struct pool drop_bumps(const struct bench *bench, const struct fit *fit, struct pool pool)
{
    struct flights flights = flights_new(bench, &fit->guess, pool.trials, pool.count);
    struct pool others = {0};
    double lowest_px = INFINITY;
    double highest_px = -INFINITY;
    for (int i = 0; i < pool.count; i++)
        if (trial_stops_dead(bench, &flights, &pool.trials[i])) {
            lowest_px = fmin(lowest_px, top_px(bench, &pool.trials[i]));
            highest_px = fmax(highest_px, top_px(bench, &pool.trials[i]));
        } else {
            others.trials[others.count++] = pool.trials[i];
        }
    flights_free(&flights);
    return highest_px - lowest_px > 2 + 2 * bench->trace->noise_px ? pool : others;
}

static void find_cut(const struct bench *bench, struct fit *fit, struct pool placed)
{
    struct bench posed = bench_with_poses(bench, fit->pose_px);
    double tolerance_px = grow_tolerance_px(bench, fit);
    struct pool others = {0};
    for (int i = 0; i < placed.count; i++)
        if (trial_rms_px(&placed.trials[i]) > tolerance_px)
            others.trials[others.count++] = placed.trials[i];
    others = thin_out(others, MOST_FITTED);
    if (others.count)
        search_cut(&posed, &fit->guess, others.trials, others.count,
                   FIRST_LOOSENESS * tolerance_px);
}

static void take_in_within(const struct bench *bench, struct fit *fit, struct pool pool,
                           double deepest_px, double tolerance_px)
{
    struct pool placed = place_pool(bench, fit, pool, deepest_px);
    if (enlist(bench, fit, keep_within(placed, tolerance_px), MOST_FITTED))
        search_parts(bench, fit);
}

// Takes in the jumps that the rule explains, and then those that come close, if they can be
// explained too without spoiling the fit.
static void take_in(const struct bench *bench, struct fit *fit, struct pool pool)
{
    double deepest_px = deepest_drop_px(bench, fit);
    take_in_within(bench, fit, pool, deepest_px, grow_tolerance_px(bench, fit));
    double tolerance_px = grow_tolerance_px(bench, fit);
    struct fit wider = *fit;
    take_in_within(bench, &wider, pool, deepest_px, FIRST_LOOSENESS * tolerance_px);
    take_in_within(bench, &wider, pool, INFINITY, tolerance_px);
    if (wider.mean_square < SPOILED_RATIO * fmax(fit->mean_square, squared(bench->trace->noise_px)))
        *fit = wider;
    else
        take_in_within(bench, fit, pool, INFINITY, tolerance_px);
}

// A lower launch flies just like an instant release with a mild cut. No game asks for a tap that
// brief and gives so little for it.
static bool cut_mimics_a_launch(const struct fit *fit)
{
    int latest = HELD;
    for (int i = 0; i < fit->count; i++)
        latest = MAX(latest, fit->trials[i].release);
    return latest != HELD && latest <= INSTANT_RELEASE &&
           guess_apex(&fit->guess, latest).height_px >
               MILD_CUT_SHARE * guess_apex(&fit->guess, HELD).height_px;
}

struct fit grow_afresh(const struct bench *bench, struct pool pool)
{
    struct fit fit = {.guess = search_first_guess(bench, pool.trials[0].arc),
                      .trials = {pool.trials[0]},
                      .count = 1};
    search_parts(bench, &fit);
    struct pool placed = place_pool(bench, &fit, pool, deepest_drop_px(bench, &fit));
    if (enlist(bench, &fit, keep_within(placed, grow_tolerance_px(bench, &fit)), MOST_PEERS))
        search_parts(bench, &fit);
    pool = drop_bumps(bench, &fit, pool);
    if (!pool.count)
        return fit;
    struct fit cut = fit;
    find_cut(bench, &cut, place_pool(bench, &fit, pool, deepest_drop_px(bench, &fit)));
    take_in(bench, &cut, pool);
    if (!cut_mimics_a_launch(&cut))
        return cut;
    take_in(bench, &fit, pool);
    return fit;
}

bool grow_from_parent(const struct bench *bench, const struct fit *parent, struct pool pool,
                      struct fit *fit)
{
    struct pool seed = {.trials = {pool.trials[0]}, .count = 1};
    struct fit scanned = {.guess = parent->guess, .count = 1};
    scanned.guess.launch_only = true;
    double least_cost = INFINITY;
    for (int step = -LAUNCH_STEPS; step <= LAUNCH_STEPS; step++) {
        scanned.guess.value[PART_LAUNCH] =
            parent->guess.value[PART_LAUNCH] * pow(2, (double)step / LAUNCH_STEPS);
        scanned.trials[0] = place_pool(bench, &scanned, seed, INFINITY).trials[0];
        if (scanned.trials[0].cost < least_cost) {
            least_cost = scanned.trials[0].cost;
            *fit = scanned;
        }
    }
    if (least_cost == INFINITY)
        return false;
    search_parts(bench, fit);
    if (trial_rms_px(&fit->trials[0]) > grow_tolerance_px(bench, parent))
        return false;
    take_in(bench, fit, pool);
    struct fit freed = *fit;
    freed.guess.launch_only = false;
    if (fit->count > 1 && fit->mean_square > 2 * parent->mean_square) {
        search_parts(bench, &freed);
        if (freed.score < fit->score) {
            *fit = freed;
            take_in(bench, fit, pool);
        }
    }
    return true;
}
