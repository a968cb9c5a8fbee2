#include "motion/table.h"

#include <math.h>

#include "base/numeric.h"

static const double MISFIT_NOISES = 2;
static const double MISFIT_SHARE = 0.004; // of the jump's height
// A sprite that changes its shape in the same way in every jump must not pass for a table.
static const double SHAPE_SHARE = 0.04; // of its height
static const double AGREEMENT_RATIO = 2.5;

double table_misfit_px(const struct trace *trace, double height_px)
{
    return MISFIT_NOISES * trace->noise_px + MISFIT_SHARE * height_px;
}

// An exact track has no noise but rounding. What else passes for noise there is the jump's shape.
static double least_misfit_px(const struct trace *trace, double height_px)
{
    return trace->track->noisy
               ? table_misfit_px(trace, height_px) + SHAPE_SHARE * trace->sprite_height_px
               : hypot(MISFIT_NOISES * ROUNDING_NOISE_PX, MISFIT_SHARE * height_px);
}

// Sums over the held jumps, by tick.
struct sums {
    double heights_px[LONGEST_FLIGHT_STEPS], squares[LONGEST_FLIGHT_STEPS],
        counts[LONGEST_FLIGHT_STEPS];
    double misfit; // the mean square against the formula
    int jumps;
};

static void add_jump(const struct fit_context *context, const struct alignment *alignment,
                     struct sums *sums)
{
    sums->jumps += alignment->repeats;
    sums->misfit += (squared(alignment->rms_px) - sums->misfit) * alignment->repeats / sums->jumps;
    for (int point = alignment->first; point <= alignment->last; point++) {
        int row = context->trace->points[point].tick - alignment->arc->takeoff_tick - 1;
        if (row < 0 || row >= LONGEST_FLIGHT_STEPS)
            continue;
        double height_px = alignment_height_px(context, alignment, point);
        sums->heights_px[row] += alignment->repeats * height_px;
        sums->squares[row] += alignment->repeats * squared(height_px);
        sums->counts[row] += alignment->repeats;
    }
}

static void set_table(const struct fit_context *context, struct fit *fit, const double *table_px,
                      int ticks, double tolerance_px)
{
    fit->hypothesis.table_px = table_px;
    fit->hypothesis.table_ticks = ticks;
    fit->shifts.count = 0; // they made up for the formula
    fit->tolerance_px = tolerance_px;
    fit_align(context, fit);
}

static bool uses_release(const struct fit *fit)
{
    for (int i = 0; i < fit->pool.count; i++)
        if (fit->pool.alignments[i].release_step != HELD &&
            fit_explains(fit, &fit->pool.alignments[i]))
            return true;
    return false;
}

static struct search refit_as_held(const struct fit_context *context, struct hypothesis formula,
                                   struct pool pool)
{
    formula.table_ticks = 0;
    formula.release = RELEASE_NONE;
    formula.has[PART_RELEASE] = false;
    for (int i = 0; i < pool.count; i++)
        pool.alignments[i].release_step = HELD;
    struct search search = {{formula, pool, .tolerance_px = INFINITY}, .rival.score = INFINITY};
    fit_settle(context, &search.best, false, INFINITY);
    return search;
}

double *table_adopt(const struct fit_context *context, struct search *search)
{
    if (context->stride > 1)
        return NULL;
    g_autofree struct sums *sums = g_new0(struct sums, 1);
    struct pool pool = search->best.pool;
    pool.count = pool_gather_peers(&pool, context);
    for (int i = pool.count; i-- > 0;)
        add_jump(context, &pool.alignments[i], sums);
    int ticks = 0;
    double scatter = 0;
    for (; ticks < LONGEST_FLIGHT_STEPS && sums->counts[ticks] >= 2; ticks++) {
        sums->heights_px[ticks] /= sums->counts[ticks];
        scatter += (sums->squares[ticks] - sums->counts[ticks] * squared(sums->heights_px[ticks])) /
                   (sums->counts[ticks] - 1);
    }
    const struct trace *trace = context->trace;
    const struct arc *arc = pool.alignments[0].arc;
    double least_px = least_misfit_px(trace, arc_rise_px(arc));
    if (ticks <= trace_ticks_between(trace, arc->start, arc->top) ||
        sums->misfit < squared(least_px) ||
        sums->misfit < squared(AGREEMENT_RATIO) * scatter / ticks)
        return NULL;

    double *table_px = g_memdup2(sums->heights_px, ticks * sizeof(double));
    set_table(context, &search->best, table_px, ticks, least_px);
    // The formula may have bent itself to the full jumps by a release, or to flights that are none.
    if (!uses_release(&search->best)) {
        *search = refit_as_held(context, search->best.hypothesis, pool);
        set_table(context, &search->best, table_px, ticks, least_px);
    }
    return table_px;
}
