#include "motion/search.h"

#include <math.h>

#include "motion/intervals.h"
#include "motion/score.h"
#include "motion/variants.h"

enum { MOST_ROUNDS = 6, STEPS_TO_DOUBLE = 20, GRAVITY_STEPS = 4 };
// A part that one jump alone speaks for must cut that jump's residuals by this factor, or far down
// to the noise.
static const double PLAIN_RATIO = 2;

static struct search search_of(struct fit fit)
{
    return (struct search){.best = fit, .rival.score = INFINITY};
}

// It takes the place of one with the same parts and shift, or else of the worst.
static void note_alternative(struct search *search, const struct fit *fit, enum shift shift)
{
    struct alternative *all = search->alternatives;
    int place = 0;
    while (place < search->alternative_count &&
           !(all[place].shift == shift &&
             hypothesis_has_same_parts(&all[place].hypothesis, &fit->hypothesis)))
        place++;
    if (place == MOST_ALTERNATIVES) {
        for (int i = place = 0; i < MOST_ALTERNATIVES; i++)
            place = all[i].score > all[place].score ? i : place;
    } else if (place == search->alternative_count) {
        all[search->alternative_count++].score = INFINITY;
    }
    if (fit->score < all[place].score)
        all[place] = (struct alternative){fit->hypothesis, fit->score, shift};
}

static void enter(struct search *search, const struct fit *fit)
{
    note_alternative(search, fit, SHIFT_NONE);
    bool same = hypothesis_has_same_parts(&fit->hypothesis, &search->best.hypothesis);
    if (fit->score < search->best.score) {
        if (!same)
            search->rival = search->best;
        search->best = *fit;
    } else if (!same && fit->score < search->rival.score) {
        search->rival = *fit;
    }
}

// A rule that starts a tick later and slower fits nearly as well, and so does a later release with
// a stronger effect. No small change leads from one to the other, so whole ticks are tried.
static void try_shifts(const struct fit_context *context, struct search *search)
{
    for (enum shift shift = SHIFT_NONE + 1; shift < SHIFT_COUNT; shift++) {
        int by = shift == SHIFT_EARLIER_TAKEOFF || shift == SHIFT_LATER_RELEASE ? 1 : -1;
        bool of_release = shift >= SHIFT_EARLIER_RELEASE;
        struct fit fit = search->best;
        bool moved = false;
        for (struct alignment *each = fit.pool.alignments;
             each < fit.pool.alignments + fit.pool.count; each++) {
            bool takeoff = !of_release && context->stride == 1 && !each->arc->exact;
            bool release = (takeoff || of_release) && each->release_step != HELD;
            each->takeoff -= takeoff ? by : 0;
            each->release_step = release ? MAX(each->release_step + by, 2) : each->release_step;
            moved |= takeoff || release;
        }
        if (moved) {
            fit_settle(context, &fit, false, search->best.score);
            note_alternative(search, fit.score < search->best.score ? &search->best : &fit, shift);
            enter(search, &fit);
        }
    }
}

// Whether the rule explains a shortened jump, but only roughly.
static bool has_rough_release(const struct fit_context *context, const struct fit *fit)
{
    double close_px = fit_close_px(context, fit);
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        if (each->release_step != HELD && each->rms_px > close_px &&
            each->rms_px < 2 * fit->tolerance_px)
            return true;
    return false;
}

// Returns whether one of them is clearly better.
static bool try_variants(const struct fit_context *context, struct search *search,
                         const struct variants *variants)
{
    const struct fit start = search->best;
    for (const struct variant *each = variants->items; each < variants->items + variants->count;
         each++) {
        // One that cannot win may still widen the intervals, if it fits perfectly.
        struct alternative perfect = {each->hypothesis, score_of_parts(&each->hypothesis),
                                      SHIFT_NONE};
        if (!search_allows(search, &perfect))
            continue;
        struct search own = search_of(variant_settled(context, start, each, search->best.score));
        bool new_release = each->hypothesis.release != start.hypothesis.release;
        for (double before = INFINITY;
             new_release && own.best.score < before - 1 &&
             score_evidence(context, &own.best) < search->best.score + 2 * PART_PENALTY &&
             has_rough_release(context, &own.best);) {
            before = own.best.score;
            try_shifts(context, &own);
        }
        enter(search, &own.best);
    }
    return search->best.score < start.score - 1;
}

static void improve_flight(const struct fit_context *context, struct search *search)
{
    bool improved = true;
    for (int round = 0; round < MOST_ROUNDS && improved; round++) {
        struct variants variants = variants_of_flight(context, &search->best);
        improved = try_variants(context, search, &variants);
    }
}

static void improve_all(const struct fit_context *context, struct search *search)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        struct variants variants = variants_of_release(context, &search->best);
        if (!try_variants(context, search, &variants) && round > 0)
            break;
        double score = search->best.score;
        improve_flight(context, search);
        if (search->best.score > score - 1)
            break;
    }
    try_shifts(context, search);
}

static struct search search_from(const struct fit_context *context, struct fit fit)
{
    fit_settle(context, &fit, true, INFINITY);
    return search_of(fit);
}

// It is wider where the game's rule is only nearly ours, or the track is rough.
static double tolerance_px(const struct fit_context *context, const struct fit *fit)
{
    return 1.4 * fit_usual_rms_px(context, fit) + ROUNDING_NOISE_PX +
           0.003 * arc_rise_px(fit->pool.alignments[0].arc);
}

// A single gravity that gives the arc's height and time.
static struct hypothesis parabola_of(const struct fit_context *context, const struct arc *arc)
{
    double steps = alignment_rise_steps(context, arc);
    double speed = 2 * arc_rise_px(arc) / steps;
    return (struct hypothesis){
        .has = {[PART_LAUNCH] = true, [PART_GRAVITY_RISE] = true},
        .value = {[PART_LAUNCH] = speed, [PART_GRAVITY_RISE] = speed / steps},
    };
}

static struct fit first_parabola(const struct fit_context *context, struct pool pool)
{
    struct fit rough = {parabola_of(context, pool.alignments[0].arc), pool,
                        .tolerance_px = INFINITY};
    rough.pool.count = 1;
    struct fit fit = rough;
    fit_settle(context, &fit, false, INFINITY);
    if (score_prior(context, &fit) < IMPOSSIBLE)
        return fit;
    // Something holds up its fall.
    rough.pool.alignments[0] = alignment_of_rise(context, pool.alignments[0].arc);
    fit_settle(context, &rough, false, INFINITY);
    return rough;
}

// From a fit to the seed alone, to its peers, to the whole pool. A tolerance of 0 is found there.
static struct search grow(const struct fit_context *context, struct fit fit, int peers, int count,
                          double within_px)
{
    fit.pool.count = peers;
    fit = search_from(context, fit).best;
    // The seed alone is overfitted. How well its peers follow shows what to ask of the rest.
    fit.tolerance_px = within_px > 0 ? within_px : tolerance_px(context, &fit);
    fit.pool.count = count;
    struct search search = search_from(context, fit);
    improve_all(context, &search);
    return search;
}

struct search search_afresh(const struct fit_context *context, struct pool pool)
{
    int peers = pool_gather_peers(&pool, context);
    const struct fit parabola = first_parabola(context, pool);
    struct search seed = search_of(parabola);
    improve_flight(context, &seed);
    struct search search = grow(context, seed.best, peers, pool.count, 0);
    if (!hypothesis_shapes_rise(&search.best.hypothesis))
        return search;

    // One jump seldom settles the shape of the rise, and its release may pass for one. So the
    // runner-up is grown as well, and so is the best rule that has no such part.
    struct search plain = search_of(parabola);
    struct variants variants = variants_of_flight(context, &parabola);
    for (int i = 0; i < variants.count; i++)
        if (!hypothesis_shapes_rise(&variants.items[i].hypothesis)) {
            struct fit fit = variant_settled(context, parabola, &variants.items[i], INFINITY);
            enter(&plain, &fit);
        }
    const struct fit *others[] = {&plain.best, &seed.rival};
    for (size_t i = 0; i < G_N_ELEMENTS(others) && isfinite(others[i]->score); i++) {
        struct search grown =
            grow(context, *others[i], peers, pool.count, search.best.tolerance_px);
        enter(&search, &grown.best);
        enter(&search, &grown.rival);
    }
    return search;
}

// A part is shown if it predicts, so that it gains enough without the jump that speaks most for it,
// or if it is plain in that jump. One that is repeated exactly, and that the part explains fully,
// was no mishap.
static bool is_shown(const struct fit_context *context, const struct fit *with,
                     const struct fit *without)
{
    double gain = score_prior(context, without) - score_prior(context, with);
    double most = 0;
    bool plain = false;
    for (int i = 0; i < with->pool.count; i++) {
        double own = score_of_jump(context, without, i) - score_of_jump(context, with, i);
        gain += own;
        const struct alignment *alignment = &with->pool.alignments[i];
        bool is_close = alignment->rms_px <= context->trace->noise_px;
        most = fmax(most, is_close ? own / alignment->repeats : own);
        plain |= is_close && own > 2 * PART_PENALTY;
        plain |= fit_explains(with, alignment) &&
                 without->pool.alignments[i].rms_px >
                     PLAIN_RATIO * fmax(alignment->rms_px, context->trace->noise_px);
    }
    return plain || gain - most > PART_PENALTY / 2;
}

static bool drop_unshown_part(const struct fit_context *context, struct search *search)
{
    const struct fit *fit = &search->best;
    double margins[PART_COUNT];
    intervals_find_margins(context, fit, margins);
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONAL_PARTS); i++) {
        struct variant variant;
        if (!variant_without(fit, OPTIONAL_PARTS[i], &variant))
            continue;
        struct fit without = variant_settled(context, *fit, &variant, INFINITY);
        bool possible = score_prior(context, &without) < score_prior(context, fit) + IMPOSSIBLE / 2;
        if (possible && isfinite(without.score) &&
            (!is_shown(context, fit, &without) ||
             !intervals_show_part(&fit->hypothesis, margins, OPTIONAL_PARTS[i]))) {
            note_alternative(search, fit, SHIFT_NONE);
            search->best = without;
            return true;
        }
    }
    return false;
}

struct search search_again(const struct fit_context *context, const struct fit *fit,
                           struct pool pool)
{
    struct fit start = *fit;
    start.pool = pool;
    struct search search = search_from(context, start);
    start = search.best;
    start.tolerance_px = tolerance_px(context, &start);
    search = search_from(context, start);
    improve_all(context, &search);
    while (drop_unshown_part(context, &search))
        continue;
    return search;
}

// A grid search for the seed's launch, and for one factor on all the gravities.
static struct fit scaled_to_seed(const struct fit_context *context, const struct fit *start,
                                 int gravity_steps)
{
    struct fit best = *start;
    double least_px = INFINITY;
    for (int heavier = -gravity_steps; heavier <= gravity_steps; heavier++)
        for (int faster = -STEPS_TO_DOUBLE; faster <= STEPS_TO_DOUBLE; faster++) {
            struct fit fit = *start;
            double *values = fit.hypothesis.value;
            for (enum part part = 0; part < PART_COUNT; part++)
                if (parameter_of(part, fit.hypothesis.release)->unit == UNIT_GRAVITY)
                    values[part] *= exp2(2.0 * heavier / STEPS_TO_DOUBLE);
            values[PART_LAUNCH] *= exp2((double)faster / STEPS_TO_DOUBLE);
            fit_align(context, &fit);
            if (fit.pool.alignments[0].rms_px < least_px) {
                least_px = fit.pool.alignments[0].rms_px;
                best = fit;
            }
        }
    return best;
}

struct search search_inherited(const struct fit_context *context, const struct fit *parent,
                               struct pool pool)
{
    struct fit fit = {parent->hypothesis, pool, .tolerance_px = INFINITY};
    fit.hypothesis.inherited = true;
    for (enum part part = PART_LAUNCH + 1; part < PART_COUNT; part++)
        fit.hypothesis.fixed[part] = true;
    fit.pool.count = 1;
    struct fit seed = fit;

    struct search search = search_of((struct fit){.score = INFINITY});
    for (int freed = 0; freed < 3; freed++) {
        if (freed < 2)
            fit = scaled_to_seed(context, &seed, freed ? GRAVITY_STEPS : 0);
        for (enum part part = PART_LAUNCH + 1; part < PART_COUNT && freed > 0; part++)
            fit.hypothesis.fixed[part] =
                freed == 1 && parameter_of(part, fit.hypothesis.release)->unit != UNIT_GRAVITY;
        struct search tried = search_from(context, fit);
        try_shifts(context, &tried);
        tried.best.pool.count = pool.count;
        tried.best.tolerance_px = parent->tolerance_px;
        tried = search_from(context, tried.best);
        try_shifts(context, &tried);
        search.alternatives[search.alternative_count++] =
            (struct alternative){tried.best.hypothesis, tried.best.score, SHIFT_NONE};
        if (tried.best.score < search.best.score)
            search.best = tried.best;
    }
    return search;
}
