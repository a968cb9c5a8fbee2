#include "motion/fuller.h"

#include <math.h>

#include "motion/intervals.h"
#include "motion/variants.h"

static const enum part FALL_PARTS[] = {PART_GRAVITY_FALL, PART_TERMINAL};
// A flaw of the track repeats in every jump, and a spare part takes up some of it, but seldom half.
static const double LEAST_VARIANCE_RATIO = 2;

// How many parts `with` adds to the fall; 0 if it differs in any other way.
static int count_added(struct hypothesis with, const struct hypothesis *without)
{
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(FALL_PARTS); i++)
        if (with.has[FALL_PARTS[i]] && !without->has[FALL_PARTS[i]]) {
            with.has[FALL_PARTS[i]] = false;
            count++;
        }
    return hypothesis_has_same_parts(&with, without) ? count : 0;
}

static double misfit(const struct fit_context *context, const struct fit *fit)
{
    return score_of_residuals(fit) + score_prior(context, fit);
}

static struct fit with_fuller_fall(const struct fit_context *context, const struct fit *fit,
                                   double part_penalty)
{
    struct fit best = *fit;
    double least = misfit(context, fit);
    struct variants variants = variants_of_flight(context, fit);
    for (int i = 0; i < variants.count; i++) {
        int added = count_added(variants.items[i].hypothesis, &fit->hypothesis);
        if (added == 0)
            continue;
        struct fit tried = variant_settled(context, *fit, &variants.items[i], INFINITY);
        // Poses that change at the apex can be shifted to hide a heavier fall, if frames are few.
        double relief = fit_pose_strain(context, fit) - fit_pose_strain(context, &tried);
        double score = misfit(context, &tried) + added * part_penalty - fmax(relief, 0);
        if (score < least) {
            least = score;
            best = tried;
        }
    }
    return best;
}

static bool shows_its_fall(const struct fit_context *context, const struct fit *fit)
{
    double margins[PART_COUNT];
    intervals_find_margins(context, fit, margins);
    for (size_t i = 0; i < G_N_ELEMENTS(FALL_PARTS); i++)
        if (!intervals_show_part(&fit->hypothesis, margins, FALL_PARTS[i]))
            return false;
    return true;
}

// The release was chosen to suit the plainer fall.
static struct fit with_best_release(const struct fit_context *context, const struct fit *fit)
{
    struct fit best = *fit;
    double least = misfit(context, fit) + score_of_parts(&fit->hypothesis);
    struct variants variants = variants_of_release(context, fit);
    for (int i = 0; i < variants.count; i++) {
        struct fit tried = variant_settled(context, *fit, &variants.items[i], INFINITY);
        double score = misfit(context, &tried) + score_of_parts(&tried.hypothesis);
        if (score < least) {
            least = score;
            best = tried;
        }
    }
    return best;
}

// Over the jumps that `fit` has as held, since one short jump may be too little to show a release.
static double held_variance_ratio(struct fit fit, struct fit closer)
{
    int count = 0;
    for (int i = 0; i < fit.pool.count; i++)
        if (fit.pool.alignments[i].release_step == HELD) {
            fit.pool.alignments[count] = fit.pool.alignments[i];
            closer.pool.alignments[count++] = closer.pool.alignments[i];
        }
    fit.pool.count = closer.pool.count = count;
    return count > 0 ? score_variance_ratio(&fit, &closer) : 1;
}

// A hold can stand in for both a heavier fall and a release, and so wins by having fewer parts.
static void drop_shaped_rise(const struct fit_context *context, struct search *search)
{
    if (!hypothesis_shapes_rise(&search->best.hypothesis))
        return;
    struct apex apex = hypothesis_apex(&search->best.hypothesis, HELD);
    double launch = 2 * apex.height_px / (apex.step + 1);
    struct variant parabola = {
        {.has = {[PART_LAUNCH] = true, [PART_GRAVITY_RISE] = true},
         .value = {[PART_LAUNCH] = launch, [PART_GRAVITY_RISE] = launch / apex.step}},
        true};
    struct fit plain = variant_settled(context, search->best, &parabola, INFINITY);
    for (int round = 0; round < 2; round++) {
        plain = with_fuller_fall(context, &plain, PART_PENALTY);
        plain = with_best_release(context, &plain);
    }
    if (held_variance_ratio(search->best, plain) >= LEAST_VARIANCE_RATIO &&
        score_prior(context, &plain) < IMPOSSIBLE && shows_its_fall(context, &plain))
        *search = (struct search){plain, {.score = INFINITY}};
}

void fuller_adopt(const struct fit_context *context, struct search *search)
{
    drop_shaped_rise(context, search);
    struct fit fuller = with_fuller_fall(context, &search->best, PART_PENALTY);
    if (score_variance_ratio(&search->best, &fuller) < LEAST_VARIANCE_RATIO ||
        !shows_its_fall(context, &fuller))
        return;
    if (fuller.hypothesis.release != RELEASE_NONE)
        fuller = with_best_release(context, &fuller);
    *search = (struct search){fuller, {.score = INFINITY}};
}

struct hypothesis fuller_hypothesis(const struct fit_context *context, const struct fit *fit)
{
    return with_fuller_fall(context, fit, RIVAL_MARGIN).hypothesis;
}
