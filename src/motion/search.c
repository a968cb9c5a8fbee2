#include "motion/search.h"

#include <math.h>

#include "motion/numeric.h"

enum { MOST_ROUNDS = 6, MOST_VARIANTS = 24 };
static const double CUT_PENALTY = 20; // squared noises that a cut must explain

struct guess search_first_guess(const struct bench *bench, const struct arc *arc)
{
    double steps = MAX(bench->trace->spots[arc->top].tick - arc->takeoff_tick, 1) * bench->stride;
    double speed = 2 * arc_rise_px(bench->trace, arc) / steps;
    return (struct guess){
        .has = {[PART_LAUNCH] = true, [PART_GRAVITY_RISE] = true},
        .value = {[PART_LAUNCH] = speed, [PART_GRAVITY_RISE] = speed / steps},
    };
}

// The cut's value at a strength between 0, the mildest, and 1, a dead stop.
static double cut_value_at(const struct guess *guess, double strength)
{
    double launch = guess->value[PART_LAUNCH];
    double gravity = fmax(guess->value[PART_GRAVITY_RISE], launch / LONGEST_FLIGHT_STEPS);
    if (cut_changes_gravity(guess->cut))
        return gravity * pow(fmax(launch / gravity / 2, 2), strength);
    if (guess->cut == CUT_SCALE_EACH_TICK)
        return 1 - 0.8 * squared(strength);
    return (1 - strength) * (guess->cut == CUT_CAP ? launch : 1);
}

// The jumps that a cut is tried on. One that it does not explain counts only so much against it.
struct cut_search {
    const struct bench *bench;
    const struct trial *trials;
    int count;
    double tolerance_px;
};

static double cut_cost(const struct cut_search *search, const struct guess *guess)
{
    const struct bench *bench = search->bench;
    struct flights flights = flights_new(bench, guess, search->trials, search->count);

    double cost = 0;
    for (int i = 0; i < search->count; i++) {
        struct trial trial = search->trials[i];
        trial_place(bench, &flights, 1, &trial);
        double limit = trial_spots(&trial) * squared(search->tolerance_px);
        cost += limit * trial.cost / (limit + trial.cost);
    }
    flights_free(&flights);
    return cost;
}

struct scan {
    double strength, cost;
};

// Tries `reach` strengths on each side of the best so far.
static void scan_around(const struct cut_search *search, struct guess *guess, int reach, double gap,
                        struct scan *best)
{
    double centre = best->strength;
    for (int step = -reach; step <= reach; step++) {
        double strength = centre + step * gap;
        if (strength <= 0 || strength > 1 || (step == 0 && best->cost < INFINITY))
            continue;
        guess->value[PART_CUT] = cut_value_at(guess, strength);
        double cost = cut_cost(search, guess);
        if (cost < best->cost)
            *best = (struct scan){strength, cost};
    }
    guess->value[PART_CUT] = cut_value_at(guess, best->strength);
}

// Sets the value of the guess's cut, by a scan since each value has its own best releases. The
// rise changes smoothly with the value and finds it roughly; the fall is touchy and pins it down.
static double scan_cut(const struct cut_search *search, struct guess *guess)
{
    if (!guess->has[PART_CUT])
        return cut_cost(search, guess);
    struct trial rises[MOST_FITTED];
    for (int i = 0; i < search->count; i++)
        rises[i] = trial_of_arc(search->bench, search->trials[i].arc, 1);
    struct cut_search rough = {search->bench, rises, search->count, 2 * search->tolerance_px};
    struct scan best = {0.5, INFINITY};
    scan_around(&rough, guess, 4, 1.0 / 8, &best);
    scan_around(&rough, guess, 1, 1.0 / 16, &best);
    scan_around(&rough, guess, 1, 1.0 / 32, &best);
    best.cost = INFINITY;
    scan_around(search, guess, 5, 1.0 / 96, &best);
    return best.cost;
}

// Every cut that the guess could have, without its value. Returns how many.
static int list_cuts(const struct guess *guess, struct guess *cuts)
{
    int count = 0;
    for (enum cut cut = CUT_CAP; cut <= CUT_HOLD; cut++) {
        struct guess variant = *guess;
        variant.cut = cut;
        variant.has[PART_CUT] = false;
        bool needs_no_value = cut == CUT_HOLD
                                  ? guess->has[PART_HOLD]
                                  : cut == CUT_GRAVITY_TO_LANDING && guess->has[PART_GRAVITY_FALL];
        if (needs_no_value)
            cuts[count++] = variant;
        variant.has[PART_CUT] = true;
        if (cut != CUT_HOLD)
            cuts[count++] = variant;
    }
    return count;
}

void search_cut(const struct bench *bench, struct guess *guess, const struct trial *trials,
                int count, double tolerance_px)
{
    struct cut_search search = {bench, trials, count, tolerance_px};
    double penalty = CUT_PENALTY * squared(bench->trace->noise_px);
    double best_cost = cut_cost(&search, guess) - penalty;
    struct guess cuts[MOST_VARIANTS];
    int cut_count = list_cuts(guess, cuts);
    for (int i = 0; i < cut_count; i++) {
        double cost = scan_cut(&search, &cuts[i]) + cuts[i].has[PART_CUT] * penalty / 2;
        if (cost < best_cost) {
            best_cost = cost;
            *guess = cuts[i];
        }
    }
}

struct variants {
    struct guess items[MOST_VARIANTS];
    int count;
};

static struct guess with_part(struct guess guess, enum part part, double value)
{
    guess.has[part] = true;
    guess.value[part] = value;
    return guess;
}

static struct guess without_part(struct guess guess, enum part part)
{
    if (part == PART_GRAVITY_FALL && cut_changes_gravity(guess.cut))
        guess = with_part(guess, PART_CUT, guess_rule(&guess).cut_value);
    guess.has[part] = false;
    if (part == PART_APEX_SPEED)
        guess.has[PART_GRAVITY_APEX] = false;
    if (part == PART_CUT || (part == PART_HOLD && guess.cut == CUT_HOLD))
        guess.cut = CUT_NONE;
    return guess;
}

static double fastest_fall(const struct bench *bench, const struct fit *fit)
{
    const int spots = 4;
    double fastest = 0;
    for (const struct trial *trial = fit->trials; trial < fit->trials + fit->count; trial++)
        fastest = fmax(fastest, -trace_speed(bench->trace, MAX(trial->last - spots, trial->first),
                                             trial->last));
    return fastest / bench->stride;
}

static void add_variant(struct variants *variants, struct guess guess)
{
    variants->items[variants->count++] = guess;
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

static struct guess with_rise_shape(struct guess guess, const struct rise_shape *shape)
{
    struct rule rule = guess_rule(&guess);
    struct apex apex = guess_apex(&guess, HELD);
    double launch = 2 * apex.height_px / (apex.step + 1);
    double gravity = launch / apex.step;
    guess.value[PART_LAUNCH] = shape->launch * launch;
    guess.value[PART_GRAVITY_RISE] = shape->gravity * gravity;
    if (shape->hold > 0)
        return with_part(guess, PART_HOLD, shape->hold * apex.step);
    guess = with_part(guess, PART_APEX_SPEED, shape->apex_speed * shape->launch * launch);
    guess.has[PART_GRAVITY_APEX] = shape->gravity_apex > 0;
    guess.value[PART_GRAVITY_APEX] = shape->gravity_apex * gravity;
    if (shape->gravity_fall > 0)
        guess = with_part(guess, PART_GRAVITY_FALL,
                          fmax(rule.gravity_fall, shape->gravity_fall * gravity));
    return guess;
}

// Each shape is tried beside the other kind, if the guess has that, and in its place.
static void vary_rise(struct guess guess, double terminal, struct variants *variants)
{
    for (const struct rise_shape *shape = RISE_SHAPES;
         shape < RISE_SHAPES + G_N_ELEMENTS(RISE_SHAPES); shape++) {
        enum part own = shape->hold > 0 ? PART_HOLD : PART_APEX_SPEED;
        enum part other = shape->hold > 0 ? PART_APEX_SPEED : PART_HOLD;
        struct guess shaped = with_rise_shape(guess, shape);
        if (!guess.has[own])
            add_variant(variants, shaped);
        if (!guess.has[other])
            continue;
        shaped = without_part(shaped, other);
        if (own == PART_HOLD) {
            // A change of gravity at nearly the launch's speed may have stood in for all of these.
            shaped = with_part(shaped, PART_GRAVITY_FALL, shaped.value[PART_GRAVITY_RISE]);
            shaped = with_part(shaped, PART_TERMINAL, terminal);
            shaped.has[PART_CUT] = false;
            shaped.cut = shaped.cut == CUT_NONE ? CUT_NONE : CUT_HOLD;
        }
        add_variant(variants, shaped);
    }
    if (guess.has[PART_APEX_SPEED]) {
        struct guess other = with_part(guess, PART_GRAVITY_APEX, guess_rule(&guess).gravity_apex);
        other.has[PART_GRAVITY_APEX] = !guess.has[PART_GRAVITY_APEX];
        add_variant(variants, other);
    }
}

static struct variants vary_parts(const struct bench *bench, const struct fit *fit)
{
    struct variants variants = {0};
    struct guess guess = fit->guess;
    struct rule rule = guess_rule(&guess);
    static const enum part OPTIONAL[] = {PART_GRAVITY_FALL, PART_TERMINAL, PART_APEX_SPEED,
                                         PART_HOLD, PART_CUT};
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONAL); i++)
        if (guess.has[OPTIONAL[i]] || (OPTIONAL[i] == PART_CUT && guess.cut != CUT_NONE))
            add_variant(&variants, without_part(guess, OPTIONAL[i]));

    if (guess.has[PART_HOLD] && guess.has[PART_GRAVITY_FALL] && cut_changes_gravity(guess.cut)) {
        struct guess plain_hold = without_part(without_part(guess, PART_GRAVITY_FALL), PART_CUT);
        plain_hold.cut = CUT_HOLD;
        add_variant(&variants, plain_hold);
    }

    struct guess two_gravities = with_part(guess, PART_GRAVITY_FALL, rule.gravity_fall);
    double terminal = 0.9 * fastest_fall(bench, fit);
    if (!guess.has[PART_GRAVITY_FALL])
        add_variant(&variants, two_gravities);
    if (!guess.has[PART_TERMINAL] && terminal > 0) {
        add_variant(&variants, with_part(guess, PART_TERMINAL, terminal));
        // A heavy fall that soon reaches its limit looks like neither on its own.
        if (!guess.has[PART_GRAVITY_FALL])
            add_variant(&variants, with_part(two_gravities, PART_TERMINAL, terminal));
    }
    vary_rise(guess, terminal, &variants);
    return variants;
}

static void try_fit(struct fitter *fitter, struct fit variant, struct fit *best)
{
    if (!fitter_could_improve(fitter, best, &variant.guess))
        return;
    fitter_settle(fitter, &variant, best->score);
    if (variant.score < best->score)
        *best = variant;
}

// What looked like a release in the highest jump may be the rule's own heavier gravity.
static void try_as_held(const struct bench *bench, struct fitter *fitter, struct fit variant,
                        struct fit *best)
{
    int release = variant.trials[0].release;
    if (release == HELD || !cut_changes_gravity(variant.guess.cut))
        return;
    struct rule rule = guess_rule(&variant.guess);
    variant.guess = with_part(variant.guess, PART_GRAVITY_FALL, rule.cut_value);
    variant.guess.has[PART_CUT] = false;
    double speed = rule.launch - rule.gravity_rise * (release - MAX(rule.hold_ticks, 1) - 1.5);
    if (speed > 2 * rule.gravity_rise) {
        variant.guess = with_part(variant.guess, PART_APEX_SPEED, speed);
        variant.guess.has[PART_GRAVITY_APEX] = false;
    }
    fit_place_trials(bench, &variant);
    try_fit(fitter, variant, best);
}

static bool change_one_part(const struct bench *bench, struct fitter *fitter, struct fit *fit)
{
    struct fit start = *fit;
    struct variants variants = vary_parts(bench, fit);
    for (int i = 0; i < variants.count; i++) {
        struct fit variant = start;
        variant.guess = variants.items[i];
        // What looked like a heavier fall may be the button being let go near the apex.
        if (variant.guess.cut == CUT_GRAVITY_TO_LANDING && start.guess.has[PART_GRAVITY_FALL] &&
            !variant.guess.has[PART_GRAVITY_FALL])
            fit_place_trials(bench, &variant);
        try_fit(fitter, variant, fit);
    }
    try_as_held(bench, fitter, start, fit);
    return fit->score < start.score - 1;
}

static void improve_parts(const struct bench *bench, struct fitter *fitter, struct fit *fit)
{
    bool improved = true;
    for (int round = 0; round < MOST_ROUNDS && improved; round++)
        improved = change_one_part(bench, fitter, fit);
}

static void improve_cut(const struct bench *bench, struct fitter *fitter, struct fit *fit)
{
    struct bench posed = bench_with_poses(bench, fit->pose_px);
    struct trial shortened[MOST_FITTED];
    struct cut_search search = {&posed, shortened, 0, 10 * bench->trace->noise_px};
    for (int i = 0; i < fit->count; i++)
        if (fit->trials[i].release != HELD)
            shortened[search.count++] = fit->trials[i];
    struct fit start = *fit;
    struct guess cuts[MOST_VARIANTS];
    int cut_count = search.count ? list_cuts(&fit->guess, cuts) : 0;
    for (int i = 0; i < cut_count; i++) {
        scan_cut(&search, &cuts[i]);
        struct fit variant = start;
        variant.guess = cuts[i];
        fit_place_trials(bench, &variant);
        try_fit(fitter, variant, fit);
    }
}

// A cut's value and the releases hold each other in place, so they are also moved together.
static void shift_releases(struct fitter *fitter, struct fit *fit)
{
    struct fit start = *fit;
    for (int shift = -1; shift <= 1 && fit->guess.cut != CUT_NONE; shift += 2) {
        struct fit variant = start;
        for (int i = 0; i < variant.count; i++)
            if (variant.trials[i].release != HELD)
                variant.trials[i].release = MAX(variant.trials[i].release + shift, 2);
        try_fit(fitter, variant, fit);
    }
}

// A hold that was taken on early may have bent the cut to its liking, so both are undone at once.
static void try_without_hold(const struct bench *bench, struct fitter *fitter, struct fit *fit)
{
    if (!fit->guess.has[PART_HOLD] || !fit->guess.has[PART_APEX_SPEED])
        return;
    struct fit plainer = *fit;
    struct rule rule = guess_rule(&fit->guess);
    plainer.guess.has[PART_HOLD] = false;
    plainer.guess.value[PART_LAUNCH] += rule.gravity_rise * rule.hold_ticks / 2;
    for (int i = 0; i < plainer.count; i++)
        plainer.trials[i].takeoff = trial_seen_takeoff(bench, plainer.trials[i].arc);
    if (rule.cut == CUT_HOLD)
        plainer.guess.cut = CUT_GRAVITY_TO_LANDING;
    fitter_settle(fitter, &plainer, INFINITY);
    improve_cut(bench, fitter, &plainer);
    if (plainer.score < fit->score)
        *fit = plainer;
}

void search_parts(const struct bench *bench, struct fit *fit)
{
    struct fitter *fitter = fitter_new(bench, fit);
    fitter_settle(fitter, fit, INFINITY);
    if (!fit->guess.launch_only) {
        improve_parts(bench, fitter, fit);
        double score = fit->score;
        improve_cut(bench, fitter, fit);
        try_without_hold(bench, fitter, fit);
        if (fit->score < score - 1)
            improve_parts(bench, fitter, fit);
    }
    shift_releases(fitter, fit);
    fitter_free(fitter);
}
