#include "motion/design.h"
#include "support/check.h"

#include <math.h>

static struct design article_design(double min_height)
{
    struct design design = design_blank();
    design.height = 4;
    design.time = 0.44;
    design.min_height = min_height;
    return design;
}

static struct design solved(struct design design)
{
    struct failure failure;
    assert_true(design_solve(&design, &failure));
    return design;
}

static void gives_the_articles_figures(void **state G_GNUC_UNUSED)
{
    struct design design = solved(article_design(1));
    assert_near(design.gravity, 41.322, 0.001);
    assert_near(design.velocity, 18.182, 0.001);
    assert_near(design.termination_velocity, 9.091, 0.001);
    assert_near(design.termination_time, 0.22, 1e-9);
    assert_near(design.tap_height, 3.810, 0.001);
    assert_true(isnan(design.impulse) && isnan(design.force));
}

static void the_two_termination_times_part_away_from_a_quarter(void **state G_GNUC_UNUSED)
{
    struct design design = solved(article_design(0.25));
    assert_near(design.termination_time, 0.33, 1e-9);
    assert_near(design.termination_time_article, 0.11, 1e-9);
}

static void a_tap_that_outlasts_the_cut_is_a_full_jump(void **state G_GNUC_UNUSED)
{
    assert_near(solved(article_design(3)).tap_height, 4, 1e-9);
    assert_near(solved(article_design(4)).termination_time, 0, 1e-9);
}

static void any_two_give_the_others(void **state G_GNUC_UNUSED)
{
    const double truth[] = {5, 0.5, 40, 20};
    for (int first = 0; first < 4; first++) {
        for (int second = first + 1; second < 4; second++) {
            struct design design = design_blank();
            double *values[] = {&design.height, &design.time, &design.gravity, &design.velocity};
            *values[first] = truth[first];
            *values[second] = truth[second];
            design.gravity = -design.gravity;
            struct failure failure;
            assert_true(design_solve(&design, &failure));
            for (int i = 0; i < 4; i++)
                assert_near(*values[i], truth[i], 1e-9);
        }
    }
}

static void the_rule_lies_on_the_parabola_and_rises_the_minimum(void **state G_GNUC_UNUSED)
{
    struct design design = solved(article_design(1));
    struct rule rule = design_rule(&design, 16, 50);
    struct flight flight = {0};
    while (flight.tick < 22)
        rule_step(&rule, &flight, true);
    assert_near(flight.height_px, 64, 1e-9);

    flight = (struct flight){0};
    while (flight.tick < 21)
        rule_step(&rule, &flight, flight.tick < 10); // 200 ms, and 11 ticks more to the top
    assert_near(flight.height_px, design.tap_height * 16, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_articles_figures),
        cmocka_unit_test(the_two_termination_times_part_away_from_a_quarter),
        cmocka_unit_test(a_tap_that_outlasts_the_cut_is_a_full_jump),
        cmocka_unit_test(any_two_give_the_others),
        cmocka_unit_test(the_rule_lies_on_the_parabola_and_rises_the_minimum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
