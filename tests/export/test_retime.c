#include "export/retime.h"
#include "support/check.h"

#include <glib.h>
#include <math.h>

enum { RULES = 300 };

// From one to six tiles high, with a rise of a quarter of a second or more at 60 ticks a second.
static struct rule random_rule(GRand *random)
{
    double ticks = g_rand_double_range(random, 16, 36);
    double launch = 2 * g_rand_double_range(random, 16, 96) / ticks;
    double gravity = launch / ticks;
    struct rule rule = {.launch = launch, .gravity_rise = gravity, .gravity_fall = gravity};
    if (g_rand_boolean(random))
        rule.gravity_fall *= g_rand_double_range(random, 1, 4);
    if (g_rand_boolean(random))
        rule.terminal = launch * g_rand_double_range(random, 0.5, 1);
    if (g_rand_int_range(random, 0, 3) == 0) {
        rule.apex_speed = launch * g_rand_double_range(random, 0.1, 0.4);
        rule.gravity_apex = gravity * (g_rand_boolean(random) ? 0.5 : 3);
    }
    if (g_rand_int_range(random, 0, 4) == 0)
        rule.drag = g_rand_double_range(random, 0.005, 0.03);
    rule.release = g_rand_int_range(random, RELEASE_NONE, RELEASE_HOLD + 1);
    if (rule.release == RELEASE_CAP) {
        rule.release_value = launch * g_rand_double_range(random, 0, 0.6);
    } else if (rule.release == RELEASE_SCALE_ONCE || rule.release == RELEASE_SCALE_EACH_TICK) {
        rule.release_value = g_rand_double_range(random, 0.3, 0.9);
    } else if (rule.release == RELEASE_HOLD && g_rand_boolean(random)) {
        rule.launch *= 0.7;
        rule.thrust = gravity * g_rand_double_range(random, 0.5, 1.2);
        rule.thrust_ticks = g_rand_double_range(random, 8, 20);
        rule.thrust_lasts = rule.thrust > gravity;
    } else if (rule.release == RELEASE_HOLD) {
        rule.launch /= 2;
        rule.hold_ticks = g_rand_int_range(random, 8, 20);
    } else if (rule.release != RELEASE_NONE) {
        rule.release_value = gravity * g_rand_double_range(random, 2, 4);
    }
    return rule;
}

// By the simulator that the fit uses, with nothing of retime.c in it.
static struct summary game_arc(const struct rule *rule, int held_ticks)
{
    struct summary arc = {0};
    struct flight flight = {0};
    do {
        rule_step(rule, &flight, flight.tick < held_ticks);
        if (flight.height_px > arc.height_px * 1.00002) // a level top starts at its first tick
            arc = (struct summary){flight.height_px, flight.tick, 0};
    } while (flight.height_px > 0);
    arc.air_ticks = flight.tick;
    return arc;
}

static void any_rule_keeps_its_jump_at_another_rate(void **state G_GNUC_UNUSED)
{
    static const int rates[] = {30, 50, 60, 100, 120, 240};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < RULES; i++) {
        struct rule rule = random_rule(random);
        int rate = rates[i % G_N_ELEMENTS(rates)];
        double ticks_per_step = 60.0 / rate;
        struct stepped_rule stepped = retime_rule(&rule, ticks_per_step);
        struct summary wanted = game_arc(&rule, INT_MAX);
        struct summary got = retime_arc(&stepped, INT_MAX);
        assert_near(got.height_px, wanted.height_px, 0.25);
        assert_near(got.ticks_to_apex * ticks_per_step, wanted.ticks_to_apex,
                    fmax(ticks_per_step, 1) + 0.001);
        // With a band at the apex, the game's own heights leap from one release to the next.
        double short_px = rule.apex_speed > 0 ? 3 : 1;
        for (int tenths = 1; tenths <= 3; tenths++)
            assert_near(retime_arc(&stepped, tenths * rate / 10).height_px,
                        game_arc(&rule, tenths * 6).height_px, short_px);
    }
}

static void a_rule_per_picture_gives_the_jump_that_was_fitted(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < RULES; i++) {
        struct rule fitted = random_rule(random);
        struct summary wanted = game_arc(&fitted, INT_MAX);
        int steps = fitted.steps_per_tick = 2 + i % 5;
        struct rule per_picture = rule_resample(&fitted, steps);
        struct stepped_rule stepped = retime_rule(&per_picture, 1.0 / steps);
        assert_near(retime_arc(&stepped, INT_MAX).height_px, wanted.height_px, 0.25);
    }
}

static void the_games_own_rate_changes_no_constant(void **state G_GNUC_UNUSED)
{
    struct rule rule = {.launch = 4.75,
                        .gravity_rise = 0.25,
                        .gravity_fall = 0.25,
                        .terminal = 6,
                        .release = RELEASE_CAP,
                        .release_value = 2};
    struct stepped_rule stepped = retime_rule(&rule, 1);
    assert_near(stepped.rule.launch, 4.75, 0);
    assert_near(stepped.rule.gravity_rise, 0.25, 0);
    assert_near(stepped.rule.terminal, 6, 0);
    assert_near(stepped.rule.release_value, 2, 0);
    assert_near(stepped.release_trim, 0, 0);
}

static void a_speed_of_exactly_zero_stays_on_the_falling_side(void **state G_GNUC_UNUSED)
{
    struct rule rule = {.launch = 4, .gravity_rise = 0.125, .gravity_fall = 0.5};
    double launch = retime_rule(&rule, 1).rule.launch;
    assert_true(launch < 4 - 1e-4 && launch > 4 - 1e-3);
}

static void constant_speeds_stay_constant(void **state G_GNUC_UNUSED)
{
    struct rule rule = {
        .launch = 2, .gravity_rise = 5, .gravity_fall = 5, .terminal = 3, .hold_ticks = 23};
    struct stepped_rule stepped = retime_rule(&rule, 1.2);
    assert_true(rule_is_steady(&stepped.rule));
    assert_near(stepped.rule.launch, 2.4, 1e-9);
    assert_near(stepped.rule.terminal, 3.6, 1e-9);
    assert_near(retime_arc(&stepped, INT_MAX).height_px, 46, 1e-9);
}

static void a_table_keeps_a_top_that_lies_between_two_steps(void **state G_GNUC_UNUSED)
{
    static const double table_px[] = {6, 12, 16, 19, 20, 19, 15, 9};
    struct rule rule = {.launch = 7,
                        .gravity_rise = 1,
                        .gravity_fall = 1,
                        .table_px = table_px,
                        .table_ticks = G_N_ELEMENTS(table_px)};
    struct stepped_rule stepped = retime_rule(&rule, 2);
    assert_int_equal(stepped.rule.table_ticks, 4);
    assert_near(retime_arc(&stepped, INT_MAX).height_px, 20, 1e-9);
    retime_free(&stepped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_rule_keeps_its_jump_at_another_rate),
        cmocka_unit_test(constant_speeds_stay_constant),
        cmocka_unit_test(a_table_keeps_a_top_that_lies_between_two_steps),
        cmocka_unit_test(a_rule_per_picture_gives_the_jump_that_was_fitted),
        cmocka_unit_test(the_games_own_rate_changes_no_constant),
        cmocka_unit_test(a_speed_of_exactly_zero_stays_on_the_falling_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
