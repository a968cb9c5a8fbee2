// Random rules are played, rounded to pixels and measured: the fit must give them back.
#include <math.h>

#include "motion/take.h"
#include "support/check.h"

enum { RULES = 200, FULL_JUMPS = 3 };

struct tally {
    int rules, same_parts, same_release, close, replayed, warned;
    int intervals, intervals_holding;
};

static double between(GRand *random, double low, double high)
{
    return g_rand_double_range(random, low, high);
}

static void choose_release(GRand *random, struct rule *rule)
{
    rule->release = rule->hold_ticks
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
    }
    choose_release(random, &rule);
    return rule;
}

static void play(struct take *take, const struct rule *rule)
{
    int ticks = (int)(rule->hold_ticks > 0 ? rule->hold_ticks : rule->launch / rule->gravity_rise);
    const int holds[] = {[FULL_JUMPS] = 2, ticks / 4 + 1, ticks / 2 + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(holds); i++)
        take_jump(take, rule, holds[i], 0);
}

// Returns whether the estimate is within 5% of the truth.
static bool count_interval(struct tally *tally, struct estimate estimate, double truth)
{
    if (truth == 0 || isnan(estimate.value))
        return truth == 0;
    tally->intervals++;
    tally->intervals_holding += estimate.low <= truth && truth <= estimate.high;
    return fabs(estimate.value / truth - 1) < 0.05;
}

static void count_model(struct tally *tally, const struct model *model, const struct rule *truth,
                        double noise_px)
{
    const struct rule *found = &model->rule;
    int close = count_interval(tally, model->estimates[PART_LAUNCH], truth->launch) +
                count_interval(tally, model->estimates[PART_GRAVITY_RISE], truth->gravity_rise) +
                count_interval(tally, model->estimates[PART_GRAVITY_FALL], truth->gravity_fall) +
                count_interval(tally, model->estimates[PART_TERMINAL], truth->terminal);
    count_interval(tally, model->estimates[PART_APEX_SPEED], truth->apex_speed);
    count_interval(tally, model->estimates[PART_GRAVITY_APEX], truth->gravity_apex);
    if (found->release == truth->release)
        count_interval(tally, model->estimates[PART_RELEASE], truth->release_value);
    tally->close += close == 4;
    tally->same_release += found->release == truth->release;
    tally->same_parts += (found->terminal > 0) == (truth->terminal > 0) &&
                         (found->apex_speed > 0) == (truth->apex_speed > 0) &&
                         (found->hold_ticks > 0) == (truth->hold_ticks > 0) &&
                         (found->gravity_fall == found->gravity_rise) ==
                             (truth->gravity_fall == truth->gravity_rise);
    tally->replayed +=
        model->jump_count == 2 * FULL_JUMPS && model->replay_max_error_px < 1 + 3 * noise_px;
}

static struct tally measure_random_rules(guint32 seed, double noise_px)
{
    struct tally tally = {0};
    GRand *random = g_rand_new_with_seed(seed);
    for (; tally.rules < RULES; tally.rules++) {
        struct rule rule = random_rule(random);
        struct take take = take_new();
        g_rand_set_seed(take.random, g_rand_int(random));
        take.noise_px = noise_px;
        take.height_px = between(random, -0.49, 0.49);
        take.air_pose = 1;
        play(&take, &rule);
        const struct analysis *analysis = take_analyse(&take, TAKE_RATE);
        assert_int_equal(analysis->jump_count, 2 * FULL_JUMPS);
        assert_true(analysis->model_count > 0);
        count_model(&tally, &analysis->models[0], &rule, noise_px);
        tally.warned += take.notes.warnings.count > 0;
        take_free(&take);
    }
    g_rand_free(random);
    print_message("of %d rules: %d close, %d with the same parts, %d with the same cut, %d "
                  "replayed, %d warned; %d of %d intervals hold\n",
                  tally.rules, tally.close, tally.same_parts, tally.same_release, tally.replayed,
                  tally.warned, tally.intervals_holding, tally.intervals);
    return tally;
}

static void whole_pixels_give_the_rule_back(void **state)
{
    (void)state;
    struct tally tally = measure_random_rules(1, 0);
    assert_true(tally.close >= 0.95 * RULES);
    assert_true(tally.same_parts >= 0.93 * RULES);
    assert_true(tally.same_release >= 0.9 * RULES);
    assert_true(tally.replayed >= 0.9 * RULES);
    assert_true(tally.warned <= 0.03 * RULES);
    assert_near((double)tally.intervals_holding / tally.intervals, 0.96, 0.03);
}

static void noisy_pixels_give_the_rule_back(void **state)
{
    (void)state;
    struct tally tally = measure_random_rules(2, 0.3);
    assert_true(tally.close >= 0.9 * RULES);
    assert_true(tally.same_parts >= 0.88 * RULES);
    assert_true(tally.same_release >= 0.85 * RULES);
    assert_true(tally.replayed >= 0.9 * RULES);
    assert_true(tally.warned <= 0.05 * RULES);
    assert_near((double)tally.intervals_holding / tally.intervals, 0.96, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_pixels_give_the_rule_back),
        cmocka_unit_test(noisy_pixels_give_the_rule_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
