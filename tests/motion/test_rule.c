#include "motion/rule.h"
#include "support/check.h"

enum { TICKS = 7, NEVER = 100 };

static void expect_speeds(struct rule rule, int held_ticks, const double speeds[TICKS])
{
    struct flight flight = {0};
    double height_px = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        // Pressed again one tick after the release, which must change nothing.
        rule_step(&rule, &flight, tick != held_ticks);
        height_px += speeds[tick];
        assert_near(flight.speed, speeds[tick], 1e-12);
        assert_near(flight.height_px, height_px, 1e-12);
    }
}

static struct rule with_release(enum release release, double value)
{
    return (struct rule){.launch = 5,
                         .gravity_rise = 1,
                         .gravity_fall = 1,
                         .release = release,
                         .release_value = value};
}

static void falls_by_its_own_gravity_up_to_the_limit(void **state)
{
    (void)state;
    struct rule rule = {.launch = 2, .gravity_rise = 1, .gravity_fall = 2, .terminal = 5};
    expect_speeds(rule, NEVER, (double[]){2, 1, 0, -2, -4, -5, -5});
}

static void hangs_near_the_apex(void **state)
{
    (void)state;
    struct rule rule = {
        .launch = 3, .gravity_rise = 2, .gravity_fall = 3, .apex_speed = 1.5, .gravity_apex = 1};
    expect_speeds(rule, NEVER, (double[]){3, 1, 0, -1, -2, -5, -8});
}

static void holds_its_speed_until_the_limit_or_a_release(void **state)
{
    (void)state;
    struct rule rule = with_release(RELEASE_HOLD, 0);
    rule.hold_ticks = 4;
    expect_speeds(rule, NEVER, (double[]){5, 5, 5, 5, 4, 3, 2});
    expect_speeds(rule, 2, (double[]){5, 5, 4, 3, 2, 1, 0});
    rule.release = RELEASE_NONE;
    expect_speeds(rule, 2, (double[]){5, 5, 5, 5, 4, 3, 2});
}

static void each_cut_shortens_the_jump_in_its_own_way(void **state)
{
    (void)state;
    expect_speeds(with_release(RELEASE_CAP, 2), 1, (double[]){5, 1, 0, -1, -2, -3, -4});
    expect_speeds(with_release(RELEASE_SCALE_ONCE, 0.5), 1, (double[]){5, 2, 1, 0, -1, -2, -3});
    expect_speeds(with_release(RELEASE_SCALE_EACH_TICK, 0.5), 1,
                  (double[]){5, 2, 0.5, -0.5, -1.5, -2.5, -3.5});
    expect_speeds(with_release(RELEASE_GRAVITY_TO_APEX, 3), 1,
                  (double[]){5, 2, -1, -2, -3, -4, -5});
    expect_speeds(with_release(RELEASE_GRAVITY_TO_LANDING, 3), 1,
                  (double[]){5, 2, -1, -4, -7, -10, -13});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falls_by_its_own_gravity_up_to_the_limit),
        cmocka_unit_test(hangs_near_the_apex),
        cmocka_unit_test(holds_its_speed_until_the_limit_or_a_release),
        cmocka_unit_test(each_cut_shortens_the_jump_in_its_own_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
