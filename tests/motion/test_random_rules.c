// Random rules are played, rounded to pixels and measured: the fit must give them back.
#include <math.h>

#include "motion/take.h"
#include "support/check.h"

enum { RULES = 60, FULL_JUMPS = 3, MOST_STRIDE = 6 };

struct footage {
    double noise_px;
    bool sparse;       // at 10 to 30 frames a second, with any phase
    bool eventful;     // with stomps and ceilings
    bool interpolated; // 50 ticks a second, drawn at 60 as Unity does
};

struct tally {
    int rules, same_parts, same_release, close, replayed, warned, invented;
    int intervals, intervals_holding;
    int intervals_tight; // within 5% of the value
};

static double between(GRand *random, double low, double high)
{
    return g_rand_double_range(random, low, high);
}

static void choose_release(GRand *random, struct rule *rule)
{
    rule->release = rule->hold_ticks > 0 || rule->thrust > 0
                        ? RELEASE_HOLD
                        : (enum release)g_rand_int_range(random, RELEASE_NONE, RELEASE_HOLD);
    if (rule->release == RELEASE_CAP)
        rule->release_value = rule->launch * between(random, 0, 0.5);
    else if (rule->release == RELEASE_SCALE_ONCE)
        rule->release_value = between(random, 0.3, 0.7);
    else if (rule->release == RELEASE_SCALE_EACH_TICK)
        rule->release_value = between(random, 0.6, 0.9);
    else if (rule->release == RELEASE_GRAVITY_TO_APEX ||
             rule->release == RELEASE_GRAVITY_TO_LANDING)
        rule->release_value = rule->gravity_fall * between(random, 1.8, 3.5);
}

// Jumps of about 2 to 7 tiles, with parts that are marked enough to show in whole pixels.
static struct rule random_rule(GRand *random)
{
    double height_px = between(random, 36, 110);
    double ticks = between(random, 16, 34);
    struct rule rule = {.launch = 2 * height_px / ticks};
    rule.gravity_rise = rule.gravity_fall = rule.launch / ticks;
    if (g_rand_boolean(random))
        rule.gravity_fall *= between(random, 1.4, 2.5);
    if (between(random, 0, 1) < 0.35)
        rule.terminal = rule.launch * between(random, 0.55, 0.75);
    double shape = between(random, 0, 1);
    if (shape < 0.15) {
        rule.hold_ticks = (int)(ticks * between(random, 0.4, 0.7));
        rule.launch *= 0.65;
    } else if (shape < 0.3) {
        rule.apex_speed = rule.launch * between(random, 0.2, 0.35);
        rule.gravity_apex = rule.gravity_rise * between(random, 0.4, 0.6);
    } else if (shape < 0.4) {
        rule.launch *= 0.7;
        rule.gravity_rise = rule.gravity_fall = 1.5 * rule.gravity_rise;
        rule.thrust = rule.gravity_rise * between(random, 1, 1.4);
        rule.thrust_ticks = ticks * between(random, 0.5, 0.8);
    }
    choose_release(random, &rule);
    return rule;
}

static void play(struct take *take, const struct rule *rule, bool eventful)
{
    int ticks = (int)(rule->hold_ticks > 0 ? rule->hold_ticks : rule->launch / rule->gravity_rise);
    const int holds[] = {[FULL_JUMPS] = 2, ticks / 4 + 1, ticks / 2 + 1};
    take->knows_contacts = eventful;
    for (size_t i = 0; i < G_N_ELEMENTS(holds); i++) {
        take_stand(take, g_rand_int_range(take->random, 0, MOST_STRIDE));
        take_jump(take, rule, holds[i], 0);
        if (eventful && i % 2)
            take_stomp(take, rule, between(take->random, 10, 20), 0.6 * rule->launch);
        else if (eventful)
            take_bump(take, rule, g_rand_int_range(take->random, ticks / 4 + 2, ticks / 2 + 3));
    }
}

// `factor` takes the estimate to the game's ticks. Returns whether it is within 5% of the truth.
static bool count_interval(struct tally *tally, struct estimate estimate, double factor,
                           double truth)
{
    if (truth == 0 || !(estimate.value > 0))
        return truth == 0;
    tally->intervals++;
    tally->intervals_tight += estimate_share(estimate) <= 0.05;
    tally->intervals_holding += estimate.low * factor <= truth && truth <= estimate.high * factor;
    return fabs(estimate.value * factor / truth - 1) < 0.05;
}

static void count_values(struct tally *tally, const struct model *model, const struct rule *truth,
                         double stride)
{
    const struct estimate *found = model->estimates;
    double speed = 1.0 / stride;
    double gravity = speed * speed;
    double takeoff_speed =
        truth->launch + (truth->hold_ticks > 0 ? 0 : truth->gravity_rise - truth->thrust) / 2;
    int close = (stride == 1 ? count_interval(tally, found[PART_LAUNCH], 1, truth->launch)
                             : count_interval(tally, model->takeoff_speed, speed, takeoff_speed)) +
                count_interval(tally, found[PART_GRAVITY_RISE], gravity, truth->gravity_rise) +
                count_interval(tally, found[PART_GRAVITY_FALL], gravity, truth->gravity_fall) +
                count_interval(tally, found[PART_TERMINAL], speed, truth->terminal);
    tally->close += close == 4;
    count_interval(tally, found[PART_GRAVITY_APEX], gravity, truth->gravity_apex);
    if (stride == 1)
        count_interval(tally, found[PART_APEX_SPEED], 1, truth->apex_speed);
    if (stride == 1 && model->rule.release == truth->release)
        count_interval(tally, found[PART_RELEASE], 1, truth->release_value);
}

static void count_parts(struct tally *tally, const struct analysis *analysis,
                        const struct rule *truth)
{
    const struct rule *found = &analysis->models[0].rule;
    bool same = true;
    bool invented = analysis->model_count > 1 || found->table_ticks > 0 ||
                    (found->release != RELEASE_NONE && truth->release == RELEASE_NONE);
    for (enum part part = 0; part < PART_RELEASE; part++) {
        same &= rule_has_value(found, part) == rule_has_value(truth, part);
        invented |= rule_has_value(found, part) && !rule_has_value(truth, part);
    }
    tally->same_parts += same;
    tally->invented += invented;
    tally->same_release += found->release == truth->release;
}

static struct tally measure_random_rules(guint32 seed, struct footage footage)
{
    struct tally tally = {0};
    GRand *random = g_rand_new_with_seed(seed);
    for (; tally.rules < RULES; tally.rules++) {
        struct rule rule = random_rule(random);
        struct take take = take_new();
        g_rand_set_seed(take.random, g_rand_int(random));
        take.noise_px = footage.noise_px;
        take.height_px = between(random, -0.49, 0.49);
        take.air_pose = 1;
        take.ticks_per_frame = footage.interpolated ? 50.0 / TAKE_RATE : 1;
        play(&take, &rule, footage.eventful);
        int stride = footage.sparse ? g_rand_int_range(random, 2, MOST_STRIDE + 1) : 1;
        take_thin_out(&take, g_rand_int_range(random, 0, stride), stride);
        const struct analysis *analysis = take_analyse(&take, (double)TAKE_RATE / stride);
        assert_true(analysis->model_count > 0);
        count_values(&tally, analysis->models, &rule, stride * take.ticks_per_frame);
        count_parts(&tally, analysis, &rule);
        tally.replayed += analysis->models[0].jump_count >= 2 * FULL_JUMPS &&
                          analysis->models[0].replay_max_error_px < 1 + 3 * footage.noise_px;
        tally.warned += take.notes.warnings.count > 0;
        take_free(&take);
    }
    g_rand_free(random);
    print_message(
        "of %d rules: %d close, %d with the same parts, %d with the same cut, %d with "
        "something invented, %d replayed, %d warned; %d of %d intervals hold, and %d are tight\n",
        tally.rules, tally.close, tally.same_parts, tally.same_release, tally.invented,
        tally.replayed, tally.warned, tally.intervals_holding, tally.intervals,
        tally.intervals_tight);
    return tally;
}

static void whole_pixels_give_the_rule_back(void **state)
{
    (void)state;
    struct tally tally = measure_random_rules(1, (struct footage){0});
    assert_true(tally.close >= 0.88 * RULES);
    assert_true(tally.same_parts >= 0.88 * RULES);
    assert_true(tally.same_release >= 0.9 * RULES);
    assert_true(tally.replayed >= 0.9 * RULES);
    assert_true(tally.warned <= 0.1 * RULES);
    assert_true(tally.invented <= 0.08 * RULES);
    assert_true(tally.intervals_holding >= 0.93 * tally.intervals);
    assert_true(tally.intervals_tight >= 0.8 * tally.intervals);
}

static void noisy_pixels_give_the_rule_back(void **state)
{
    (void)state;
    struct tally tally = measure_random_rules(2, (struct footage){.noise_px = 0.3});
    assert_true(tally.close >= 0.85 * RULES);
    assert_true(tally.same_parts >= 0.88 * RULES);
    assert_true(tally.same_release >= 0.85 * RULES);
    assert_true(tally.replayed >= 0.9 * RULES);
    assert_true(tally.warned <= 0.1 * RULES);
    assert_true(tally.invented <= 0.08 * RULES);
    assert_true(tally.intervals_holding >= 0.93 * tally.intervals);
    assert_true(tally.intervals_tight >= 0.8 * tally.intervals);
}

static void stomps_and_ceilings_add_nothing_to_the_rule(void **state)
{
    (void)state;
    struct tally tally =
        measure_random_rules(3, (struct footage){.noise_px = 0.3, .eventful = true});
    assert_true(tally.close >= 0.85 * RULES);
    assert_true(tally.invented <= 0.08 * RULES);
    assert_true(tally.intervals_holding >= 0.9 * tally.intervals);
}

// Few frames may hide a part, but must not make one up.
static void a_low_frame_rate_adds_nothing_to_the_rule(void **state)
{
    (void)state;
    struct tally tally =
        measure_random_rules(4, (struct footage){.sparse = true, .eventful = true});
    assert_true(tally.close >= 0.85 * RULES);
    assert_true(tally.invented <= 0.08 * RULES);
    assert_true(tally.intervals_holding >= 0.9 * tally.intervals);
}

static void jumps_that_start_between_pictures_are_replayed(void **state)
{
    (void)state;
    struct tally tally =
        measure_random_rules(5, (struct footage){.noise_px = 0.3, .interpolated = true});
    assert_true(tally.close >= 0.85 * RULES);
    assert_true(tally.replayed >= 0.9 * RULES);
    assert_true(tally.invented <= 0.08 * RULES);
    assert_true(tally.intervals_holding >= 0.9 * tally.intervals);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_pixels_give_the_rule_back),
        cmocka_unit_test(noisy_pixels_give_the_rule_back),
        cmocka_unit_test(stomps_and_ceilings_add_nothing_to_the_rule),
        cmocka_unit_test(a_low_frame_rate_adds_nothing_to_the_rule),
        cmocka_unit_test(jumps_that_start_between_pictures_are_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
