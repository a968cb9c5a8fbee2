#include "motion/grow.h"

#include <math.h>

#include "motion/numeric.h"
#include "motion/search.h"

static const double FIRST_LOOSENESS = 2.5;     // a rule from few jumps residuals the others by more
static const double SPOILED_RATIO = 1.7;       // of mean squares
static const double MILD_RELEASE_SHARE = 0.55; // of the full height
enum { MOST_PEERS = 4, LAUNCH_STEPS = 20, INSTANT_RELEASE = 3 };

static double top_px(const struct fit_context *context, const struct alignment *alignment)
{
    return context->trace->points[alignment->arc->top].body_px;
}

static double deepest_drop_px(const struct fit_context *context, const struct fit *fit)
{
    double deepest_px = 0;
    for (const struct alignment *alignment = fit->alignments;
         alignment < fit->alignments + fit->count; alignment++)
        deepest_px = fmax(deepest_px, top_px(context, alignment) -
                                          context->trace->points[alignment->last].body_px);
    return deepest_px;
}

double grow_tolerance_px(const struct fit_context *context, const struct fit *fit)
{
    double residuals_px[MOST_FITTED];
    for (int i = 0; i < fit->count; i++)
        residuals_px[i] = alignment_rms_px(&fit->alignments[i]);
    double usual_px = fmax(quantile(residuals_px, fit->count, 0.4), context->trace->noise_px);
    return 1.3 * usual_px + ROUNDING_NOISE_PX +
           0.002 * arc_rise_px(context->trace, fit->alignments[0].arc);
}

// The pool placed against the fit, each jump no further down than the fit has seen.
static struct pool place_pool(const struct fit_context *unposed, const struct fit *fit,
                              struct pool pool, double deepest_px)
{
    g_auto(posed_context) context = context_with_poses(unposed, &fit->shifts);
    for (int i = 0; i < pool.count; i++)
        pool.alignments[i] = alignment_of_arc(&context, pool.alignments[i].arc, deepest_px);
    struct flights flights = flights_new(&context, &fit->hypothesis, pool.alignments, pool.count);
    for (int i = 0; i < pool.count; i++)
        alignment_place(&context, &flights, 1, &pool.alignments[i]);
    flights_free(&flights);
    return pool;
}

static struct pool keep_within(struct pool pool, double tolerance_px)
{
    int kept = 0;
    for (int i = 0; i < pool.count; i++)
        if (alignment_rms_px(&pool.alignments[i]) <= tolerance_px)
            pool.alignments[kept++] = pool.alignments[i];
    pool.count = kept;
    return pool;
}

static struct pool thin_out(struct pool pool, int most)
{
    for (int i = 1; pool.count > most && i < most; i++)
        pool.alignments[i] = pool.alignments[i * (pool.count - 1) / (most - 1)];
    pool.count = MIN(pool.count, most);
    return pool;
}

// Makes these the fit's jumps, at their whole length. Returns whether they differ from before.
static bool adopt_pool(const struct fit_context *context, struct fit *fit, struct pool pool,
                       int most)
{
    pool = thin_out(pool, most);
    bool changed = pool.count != fit->count;
    for (int i = 0; i < pool.count; i++) {
        changed = changed || pool.alignments[i].arc != fit->alignments[i].arc;
        fit->alignments[i] = pool.alignments[i];
        fit->alignments[i].last = alignment_of_arc(context, pool.alignments[i].arc, INFINITY).last;
    }
    if (pool.count)
        fit->count = pool.count;
    return changed && pool.count;
}

// A dead stop is a release in some games and a ceiling in all. Stops at one level point to a
// ceiling.
static struct pool drop_bumps(const struct fit_context *context, const struct fit *fit,
                              struct pool pool)
{
    struct flights flights = flights_new(context, &fit->hypothesis, pool.alignments, pool.count);
    struct pool others = {0};
    double lowest_px = INFINITY;
    double highest_px = -INFINITY;
    for (int i = 0; i < pool.count; i++)
        if (alignment_stops_dead(context, &flights, &pool.alignments[i])) {
            lowest_px = fmin(lowest_px, top_px(context, &pool.alignments[i]));
            highest_px = fmax(highest_px, top_px(context, &pool.alignments[i]));
        } else {
            others.alignments[others.count++] = pool.alignments[i];
        }
    flights_free(&flights);
    return highest_px - lowest_px > 2 + 2 * context->trace->noise_px ? pool : others;
}

static void find_release(const struct fit_context *context, struct fit *fit, struct pool placed)
{
    g_auto(posed_context) posed = context_with_poses(context, &fit->shifts);
    double tolerance_px = grow_tolerance_px(context, fit);
    struct pool others = {0};
    for (int i = 0; i < placed.count; i++)
        if (alignment_rms_px(&placed.alignments[i]) > tolerance_px)
            others.alignments[others.count++] = placed.alignments[i];
    others = thin_out(others, MOST_FITTED);
    if (others.count)
        search_release(&posed, &fit->hypothesis, others.alignments, others.count,
                       FIRST_LOOSENESS * tolerance_px);
}

static void take_in_within(const struct fit_context *context, struct fit *fit, struct pool pool,
                           double deepest_px, double tolerance_px)
{
    struct pool placed = place_pool(context, fit, pool, deepest_px);
    if (adopt_pool(context, fit, keep_within(placed, tolerance_px), MOST_FITTED))
        search_parts(context, fit);
}

// Takes in the jumps that the rule explains, and then those that come close, if they can be
// explained too without spoiling the fit.
static void take_in(const struct fit_context *context, struct fit *fit, struct pool pool)
{
    double deepest_px = deepest_drop_px(context, fit);
    take_in_within(context, fit, pool, deepest_px, grow_tolerance_px(context, fit));
    double tolerance_px = grow_tolerance_px(context, fit);
    struct fit wider = *fit;
    take_in_within(context, &wider, pool, deepest_px, FIRST_LOOSENESS * tolerance_px);
    take_in_within(context, &wider, pool, INFINITY, tolerance_px);
    if (wider.mean_square <
        SPOILED_RATIO * fmax(fit->mean_square, squared(context->trace->noise_px)))
        *fit = wider;
    else
        take_in_within(context, fit, pool, INFINITY, tolerance_px);
}

// A lower launch flies just like an instant release with a mild release. No game asks for a tap
// that brief and gives so little for it.
static bool release_mimics_a_launch(const struct fit *fit)
{
    int latest = HELD;
    for (int i = 0; i < fit->count; i++)
        latest = MAX(latest, fit->alignments[i].release_step);
    return latest != HELD && latest <= INSTANT_RELEASE &&
           hypothesis_apex(&fit->hypothesis, latest).height_px >
               MILD_RELEASE_SHARE * hypothesis_apex(&fit->hypothesis, HELD).height_px;
}

struct fit grow_afresh(const struct fit_context *context, struct pool pool)
{
    struct fit fit = {.hypothesis = search_parabola(context, pool.alignments[0].arc),
                      .alignments = {pool.alignments[0]},
                      .count = 1};
    search_parts(context, &fit);
    struct pool placed = place_pool(context, &fit, pool, deepest_drop_px(context, &fit));
    if (adopt_pool(context, &fit, keep_within(placed, grow_tolerance_px(context, &fit)),
                   MOST_PEERS))
        search_parts(context, &fit);
    pool = drop_bumps(context, &fit, pool);
    if (!pool.count)
        return fit;
    struct fit release = fit;
    find_release(context, &release,
                 place_pool(context, &fit, pool, deepest_drop_px(context, &fit)));
    take_in(context, &release, pool);
    if (!release_mimics_a_launch(&release))
        return release;
    take_in(context, &fit, pool);
    return fit;
}

bool grow_from_parent(const struct fit_context *context, const struct fit *parent, struct pool pool,
                      struct fit *fit)
{
    struct pool seed = {.alignments = {pool.alignments[0]}, .count = 1};
    struct fit scanned = {.hypothesis = parent->hypothesis, .count = 1};
    scanned.hypothesis.launch_only = true;
    double least_cost = INFINITY;
    for (int step = -LAUNCH_STEPS; step <= LAUNCH_STEPS; step++) {
        scanned.hypothesis.value[PART_LAUNCH] =
            parent->hypothesis.value[PART_LAUNCH] * pow(2, (double)step / LAUNCH_STEPS);
        scanned.alignments[0] = place_pool(context, &scanned, seed, INFINITY).alignments[0];
        if (scanned.alignments[0].cost < least_cost) {
            least_cost = scanned.alignments[0].cost;
            *fit = scanned;
        }
    }
    if (least_cost == INFINITY)
        return false;
    search_parts(context, fit);
    if (alignment_rms_px(&fit->alignments[0]) > grow_tolerance_px(context, parent))
        return false;
    take_in(context, fit, pool);
    struct fit freed = *fit;
    freed.hypothesis.launch_only = false;
    if (fit->count > 1 && fit->mean_square > 2 * parent->mean_square) {
        search_parts(context, &freed);
        if (freed.score < fit->score) {
            *fit = freed;
            take_in(context, fit, pool);
        }
    }
    return true;
}
