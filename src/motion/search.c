#include "motion/search.h"

#include <math.h>

#include "motion/numeric.h"

enum { MOST_ROUNDS = 6, MOST_VARIANTS = 24 };
static const double KIND_PENALTY = 20; // squared noises that a release must explain

struct hypothesis search_parabola(const struct fit_context *context, const struct arc *arc)
{
    double steps =
        MAX(context->trace->points[arc->top].tick - arc->takeoff_tick, 1) * context->stride;
    double speed = 2 * arc_rise_px(context->trace, arc) / steps;
    return (struct hypothesis){
        .has = {[PART_LAUNCH] = true, [PART_GRAVITY_RISE] = true},
        .value = {[PART_LAUNCH] = speed, [PART_GRAVITY_RISE] = speed / steps},
    };
}

// The release's value at a strength between 0, the mildest, and 1, a dead stop.
static double release_value_at(const struct hypothesis *hypothesis, double strength)
{
    double launch = hypothesis->value[PART_LAUNCH];
    double gravity = fmax(hypothesis->value[PART_GRAVITY_RISE], launch / LONGEST_FLIGHT_STEPS);
    if (release_changes_gravity(hypothesis->release))
        return gravity * pow(fmax(launch / gravity / 2, 2), strength);
    if (hypothesis->release == RELEASE_SCALE_EACH_TICK)
        return 1 - 0.8 * squared(strength);
    return (1 - strength) * (hypothesis->release == RELEASE_CAP ? launch : 1);
}

// The jumps that a release is tried on. One that it does not explain counts only so much against
// it.
struct release_search {
    const struct fit_context *context;
    const struct alignment *alignments;
    int count;
    double tolerance_px;
};

static double release_cost(const struct release_search *search, const struct hypothesis *hypothesis)
{
    const struct fit_context *context = search->context;
    struct flights flights = flights_new(context, hypothesis, search->alignments, search->count);

    double cost = 0;
    for (int i = 0; i < search->count; i++) {
        struct alignment alignment = search->alignments[i];
        alignment_place(context, &flights, 1, &alignment);
        double limit = alignment_points(&alignment) * squared(search->tolerance_px);
        cost += limit * alignment.cost / (limit + alignment.cost);
    }
    flights_free(&flights);
    return cost;
}

struct scan {
    double strength, cost;
};

// Tries `reach` strengths on each side of the best so far.
static void scan_around(const struct release_search *search, struct hypothesis *hypothesis,
                        int reach, double gap, struct scan *best)
{
    double centre = best->strength;
    for (int step = -reach; step <= reach; step++) {
        double strength = centre + step * gap;
        if (strength <= 0 || strength > 1 || (step == 0 && best->cost < INFINITY))
            continue;
        hypothesis->value[PART_RELEASE] = release_value_at(hypothesis, strength);
        double cost = release_cost(search, hypothesis);
        if (cost < best->cost)
            *best = (struct scan){strength, cost};
    }
    hypothesis->value[PART_RELEASE] = release_value_at(hypothesis, best->strength);
}

// Sets the value of the hypothesis's cut, by a scan since each value has its own best releases. The
// rise changes smoothly with the value and finds it roughly; the fall is touchy and pins it down.
static double scan_release(const struct release_search *search, struct hypothesis *hypothesis)
{
    if (!hypothesis->has[PART_RELEASE])
        return release_cost(search, hypothesis);
    struct alignment rises[MOST_FITTED];
    for (int i = 0; i < search->count; i++)
        rises[i] = alignment_of_arc(search->context, search->alignments[i].arc, 1);
    struct release_search rough = {search->context, rises, search->count, 2 * search->tolerance_px};
    struct scan best = {0.5, INFINITY};
    scan_around(&rough, hypothesis, 4, 1.0 / 8, &best);
    scan_around(&rough, hypothesis, 1, 1.0 / 16, &best);
    scan_around(&rough, hypothesis, 1, 1.0 / 32, &best);
    best.cost = INFINITY;
    scan_around(search, hypothesis, 5, 1.0 / 96, &best);
    return best.cost;
}

// Every release that the hypothesis could have, without its value. Returns how many.
static int list_releases(const struct hypothesis *hypothesis, struct hypothesis *releases)
{
    int count = 0;
    for (enum release release = RELEASE_CAP; release <= RELEASE_HOLD; release++) {
        struct hypothesis variant = *hypothesis;
        variant.release = release;
        variant.has[PART_RELEASE] = false;
        bool needs_no_value = release == RELEASE_HOLD ? hypothesis->has[PART_HOLD]
                                                      : release == RELEASE_GRAVITY_TO_LANDING &&
                                                            hypothesis->has[PART_GRAVITY_FALL];
        if (needs_no_value)
            releases[count++] = variant;
        variant.has[PART_RELEASE] = true;
        if (release != RELEASE_HOLD)
            releases[count++] = variant;
    }
    return count;
}

void search_release(const struct fit_context *context, struct hypothesis *hypothesis,
                    const struct alignment *alignments, int count, double tolerance_px)
{
    struct release_search search = {context, alignments, count, tolerance_px};
    double penalty = KIND_PENALTY * squared(context->trace->noise_px);
    double best_cost = release_cost(&search, hypothesis) - penalty;
    struct hypothesis releases[MOST_VARIANTS];
    int release_count = list_releases(hypothesis, releases);
    for (int i = 0; i < release_count; i++) {
        double cost =
            scan_release(&search, &releases[i]) + releases[i].has[PART_RELEASE] * penalty / 2;
        if (cost < best_cost) {
            best_cost = cost;
            *hypothesis = releases[i];
        }
    }
}

struct variants {
    struct hypothesis items[MOST_VARIANTS];
    int count;
};

static struct hypothesis with_part(struct hypothesis hypothesis, enum part part, double value)
{
    hypothesis.has[part] = true;
    hypothesis.value[part] = value;
    return hypothesis;
}

static struct hypothesis without_part(struct hypothesis hypothesis, enum part part)
{
    if (part == PART_GRAVITY_FALL && release_changes_gravity(hypothesis.release))
        hypothesis =
            with_part(hypothesis, PART_RELEASE, hypothesis_rule(&hypothesis).release_value);
    hypothesis.has[part] = false;
    if (part == PART_APEX_SPEED)
        hypothesis.has[PART_GRAVITY_APEX] = false;
    if (part == PART_RELEASE || (part == PART_HOLD && hypothesis.release == RELEASE_HOLD))
        hypothesis.release = RELEASE_NONE;
    return hypothesis;
}

static double fastest_fall(const struct fit_context *context, const struct fit *fit)
{
    const int points = 4;
    double fastest = 0;
    for (const struct alignment *alignment = fit->alignments;
         alignment < fit->alignments + fit->count; alignment++)
        fastest = fmax(fastest,
                       -trace_speed(context->trace, MAX(alignment->last - points, alignment->first),
                                    alignment->last));
    return fastest / context->stride;
}

static void add_variant(struct variants *variants, struct hypothesis hypothesis)
{
    variants->items[variants->count++] = hypothesis;
}

// Shapes of the rise to start from, as multiples of the launch and gravity of the plain parabola
// with the same height and time.
static const struct rise_shape {
    double launch, gravity;
    double hold;         // of the time to the apex
    double apex_speed;   // of the launch
    double gravity_apex; // 0 for that of the fall
    double gravity_fall; // the least; 0 to leave it as it is
} RISE_SHAPES[] = {
    {.launch = 0.65, .gravity = 1.4, .hold = 0.55},
    {.launch = 0.8, .gravity = 0.5, .apex_speed = 0.6, .gravity_fall = 2},
    {.launch = 1.05, .gravity = 1.15, .apex_speed = 0.25, .gravity_apex = 0.6},
    {.launch = 1.05, .gravity = 1.15, .apex_speed = 0.25, .gravity_apex = 0.6, .gravity_fall = 2},
    {.launch = 1, .gravity = 1.05, .apex_speed = 0.08, .gravity_apex = 0.6},
};

static struct hypothesis with_rise_shape(struct hypothesis hypothesis,
                                         const struct rise_shape *shape)
{
    struct rule rule = hypothesis_rule(&hypothesis);
    struct apex apex = hypothesis_apex(&hypothesis, HELD);
    double launch = 2 * apex.height_px / (apex.step + 1);
    double gravity = launch / apex.step;
    hypothesis.value[PART_LAUNCH] = shape->launch * launch;
    hypothesis.value[PART_GRAVITY_RISE] = shape->gravity * gravity;
    if (shape->hold > 0)
        return with_part(hypothesis, PART_HOLD, shape->hold * apex.step);
    hypothesis = with_part(hypothesis, PART_APEX_SPEED, shape->apex_speed * shape->launch * launch);
    hypothesis.has[PART_GRAVITY_APEX] = shape->gravity_apex > 0;
    hypothesis.value[PART_GRAVITY_APEX] = shape->gravity_apex * gravity;
    if (shape->gravity_fall > 0)
        hypothesis = with_part(hypothesis, PART_GRAVITY_FALL,
                               fmax(rule.gravity_fall, shape->gravity_fall * gravity));
    return hypothesis;
}

// Each shape is tried beside the other kind, if the hypothesis has that, and in its place.
static void vary_rise(struct hypothesis hypothesis, double terminal, struct variants *variants)
{
    for (const struct rise_shape *shape = RISE_SHAPES;
         shape < RISE_SHAPES + G_N_ELEMENTS(RISE_SHAPES); shape++) {
        enum part own = shape->hold > 0 ? PART_HOLD : PART_APEX_SPEED;
        enum part other = shape->hold > 0 ? PART_APEX_SPEED : PART_HOLD;
        struct hypothesis shaped = with_rise_shape(hypothesis, shape);
        if (!hypothesis.has[own])
            add_variant(variants, shaped);
        if (!hypothesis.has[other])
            continue;
        shaped = without_part(shaped, other);
        if (own == PART_HOLD) {
            // A change of gravity at nearly the launch's speed may have stood in for all of these.
            shaped = with_part(shaped, PART_GRAVITY_FALL, shaped.value[PART_GRAVITY_RISE]);
            shaped = with_part(shaped, PART_TERMINAL, terminal);
            shaped.has[PART_RELEASE] = false;
            shaped.release = shaped.release == RELEASE_NONE ? RELEASE_NONE : RELEASE_HOLD;
        }
        add_variant(variants, shaped);
    }
    if (hypothesis.has[PART_APEX_SPEED]) {
        struct hypothesis other =
            with_part(hypothesis, PART_GRAVITY_APEX, hypothesis_rule(&hypothesis).gravity_apex);
        other.has[PART_GRAVITY_APEX] = !hypothesis.has[PART_GRAVITY_APEX];
        add_variant(variants, other);
    }
}

static struct variants vary_parts(const struct fit_context *context, const struct fit *fit)
{
    struct variants variants = {0};
    struct hypothesis hypothesis = fit->hypothesis;
    struct rule rule = hypothesis_rule(&hypothesis);
    static const enum part OPTIONAL[] = {PART_GRAVITY_FALL, PART_TERMINAL, PART_APEX_SPEED,
                                         PART_HOLD, PART_RELEASE};
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONAL); i++)
        if (hypothesis.has[OPTIONAL[i]] ||
            (OPTIONAL[i] == PART_RELEASE && hypothesis.release != RELEASE_NONE))
            add_variant(&variants, without_part(hypothesis, OPTIONAL[i]));

    if (hypothesis.has[PART_HOLD] && hypothesis.has[PART_GRAVITY_FALL] &&
        release_changes_gravity(hypothesis.release)) {
        struct hypothesis plain_hold =
            without_part(without_part(hypothesis, PART_GRAVITY_FALL), PART_RELEASE);
        plain_hold.release = RELEASE_HOLD;
        add_variant(&variants, plain_hold);
    }

    struct hypothesis two_gravities = with_part(hypothesis, PART_GRAVITY_FALL, rule.gravity_fall);
    double terminal = 0.9 * fastest_fall(context, fit);
    if (!hypothesis.has[PART_GRAVITY_FALL])
        add_variant(&variants, two_gravities);
    if (!hypothesis.has[PART_TERMINAL] && terminal > 0) {
        add_variant(&variants, with_part(hypothesis, PART_TERMINAL, terminal));
        // A heavy fall that soon reaches its limit looks like neither on its own.
        if (!hypothesis.has[PART_GRAVITY_FALL])
            add_variant(&variants, with_part(two_gravities, PART_TERMINAL, terminal));
    }
    vary_rise(hypothesis, terminal, &variants);
    return variants;
}

static void try_fit(struct fitter *fitter, struct fit variant, struct fit *best)
{
    if (!fitter_could_improve(fitter, best, &variant.hypothesis))
        return;
    fitter_settle(fitter, &variant, best->score);
    if (variant.score < best->score)
        *best = variant;
}

// What looked like a release in the highest jump may be the rule's own heavier gravity.
static void try_as_held(const struct fit_context *context, struct fitter *fitter,
                        struct fit variant, struct fit *best)
{
    int release_step = variant.alignments[0].release_step;
    if (release_step == HELD || !release_changes_gravity(variant.hypothesis.release))
        return;
    struct rule rule = hypothesis_rule(&variant.hypothesis);
    variant.hypothesis = with_part(variant.hypothesis, PART_GRAVITY_FALL, rule.release_value);
    variant.hypothesis.has[PART_RELEASE] = false;
    double speed = rule.launch - rule.gravity_rise * (release_step - MAX(rule.hold_ticks, 1) - 1.5);
    if (speed > 2 * rule.gravity_rise) {
        variant.hypothesis = with_part(variant.hypothesis, PART_APEX_SPEED, speed);
        variant.hypothesis.has[PART_GRAVITY_APEX] = false;
    }
    fit_align(context, &variant);
    try_fit(fitter, variant, best);
}

static bool change_one_part(const struct fit_context *context, struct fitter *fitter,
                            struct fit *fit)
{
    struct fit start = *fit;
    struct variants variants = vary_parts(context, fit);
    for (int i = 0; i < variants.count; i++) {
        struct fit variant = start;
        variant.hypothesis = variants.items[i];
        // What looked like a heavier fall may be the button being let go near the apex.
        if (variant.hypothesis.release == RELEASE_GRAVITY_TO_LANDING &&
            start.hypothesis.has[PART_GRAVITY_FALL] && !variant.hypothesis.has[PART_GRAVITY_FALL])
            fit_align(context, &variant);
        try_fit(fitter, variant, fit);
    }
    try_as_held(context, fitter, start, fit);
    return fit->score < start.score - 1;
}

static void improve_parts(const struct fit_context *context, struct fitter *fitter, struct fit *fit)
{
    bool improved = true;
    for (int round = 0; round < MOST_ROUNDS && improved; round++)
        improved = change_one_part(context, fitter, fit);
}

static void improve_release(const struct fit_context *context, struct fitter *fitter,
                            struct fit *fit)
{
    g_auto(posed_context) posed = context_with_poses(context, &fit->shifts);
    struct alignment shortened[MOST_FITTED];
    struct release_search search = {&posed, shortened, 0, 10 * context->trace->noise_px};
    for (int i = 0; i < fit->count; i++)
        if (fit->alignments[i].release_step != HELD)
            shortened[search.count++] = fit->alignments[i];
    struct fit start = *fit;
    struct hypothesis releases[MOST_VARIANTS];
    int release_count = search.count ? list_releases(&fit->hypothesis, releases) : 0;
    for (int i = 0; i < release_count; i++) {
        scan_release(&search, &releases[i]);
        struct fit variant = start;
        variant.hypothesis = releases[i];
        fit_align(context, &variant);
        try_fit(fitter, variant, fit);
    }
}

// A release's value and the releases hold each other in place, so they are also moved together.
static void shift_releases(struct fitter *fitter, struct fit *fit)
{
    struct fit start = *fit;
    for (int shift = -1; shift <= 1 && fit->hypothesis.release != RELEASE_NONE; shift += 2) {
        struct fit variant = start;
        for (int i = 0; i < variant.count; i++)
            if (variant.alignments[i].release_step != HELD)
                variant.alignments[i].release_step =
                    MAX(variant.alignments[i].release_step + shift, 2);
        try_fit(fitter, variant, fit);
    }
}

// A hold that was taken on early may have bent the release to its liking, so both are undone at
// once.
static void try_without_hold(const struct fit_context *context, struct fitter *fitter,
                             struct fit *fit)
{
    if (!fit->hypothesis.has[PART_HOLD] || !fit->hypothesis.has[PART_APEX_SPEED])
        return;
    struct fit plainer = *fit;
    struct rule rule = hypothesis_rule(&fit->hypothesis);
    plainer.hypothesis.has[PART_HOLD] = false;
    plainer.hypothesis.value[PART_LAUNCH] += rule.gravity_rise * rule.hold_ticks / 2;
    for (int i = 0; i < plainer.count; i++)
        plainer.alignments[i].takeoff = alignment_seen_takeoff(context, plainer.alignments[i].arc);
    if (rule.release == RELEASE_HOLD)
        plainer.hypothesis.release = RELEASE_GRAVITY_TO_LANDING;
    fitter_settle(fitter, &plainer, INFINITY);
    improve_release(context, fitter, &plainer);
    if (plainer.score < fit->score)
        *fit = plainer;
}

void search_parts(const struct fit_context *context, struct fit *fit)
{
    struct fitter *fitter = fitter_new(context, fit);
    fitter_settle(fitter, fit, INFINITY);
    if (!fit->hypothesis.launch_only) {
        improve_parts(context, fitter, fit);
        double score = fit->score;
        improve_release(context, fitter, fit);
        try_without_hold(context, fitter, fit);
        if (fit->score < score - 1)
            improve_parts(context, fitter, fit);
    }
    shift_releases(fitter, fit);
    fitter_free(fitter);
}
