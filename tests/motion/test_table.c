// Jumps that agree with each other, but with no formula, give a table of heights.
#include "motion/take.h"
#include "support/check.h"

#include <math.h>

// The speed wavers all the way.
static void flutter(struct take *take, double phase)
{
    for (int tick = 0; tick < 60; tick++)
        take_move(take, 5.9 - 0.2 * tick + 0.9 * sin(phase + tick * G_PI / 10), 1);
    take_stand(take, 30);
}

static void jumps_that_agree_but_follow_no_formula_give_a_table(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++)
        flutter(take, 0);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_in_range(model->rule.table_ticks, 58, 60);
    assert_near(model->rule.table_px[9], 56, 0); // 50 px, and 5.7 of the waver
    assert_near(model->replay_max_error_px, 0, 0.01);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_game_of_30_ticks_a_second_may_jump_by_a_table(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++) {
        take_move(take, 10, 4);
        take_stand(take, 3);
        take_move(take, -10, 4);
        take_stand(take, 30);
    }
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    assert_true(model->rule.table_ticks > 0);
    assert_near(model->height_px, 40, 0);
    assert_false(notes_has(&take->notes.remarks, "low-rate"));
}

static void jumps_that_disagree_are_not_graded_good(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 3; jump++)
        flutter(take, 2 * jump);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models->rule.table_ticks, 0);
    assert_int_not_equal(take->grade.level, GRADE_GOOD);
}

// Rises by these steps, hangs for some ticks, and comes down by the same steps.
static void jump_by_steps(struct take *take, const double *steps_px, int count, int hang_ticks)
{
    for (int i = 0; i < count; i++)
        take_move(take, steps_px[i], 1);
    take_stand(take, hang_ticks);
    for (int i = count; i-- > 0;)
        take_move(take, -steps_px[i], 1);
    take_stand(take, 20);
}

static void show_each_picture_twice(struct take *take)
{
    int count = take_frame(take) + 1;
    g_array_set_size(take->observations, 2 * count);
    for (int frame = 2 * count; frame-- > 0;) {
        *take_observation(take, frame) = *take_observation(take, frame / 2);
        take_observation(take, frame)->frame = frame;
    }
}

// A faster game would pass through the same pictures, and turn at 72 px between the highest two.
static void a_slow_game_gets_no_top_between_its_pictures(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 4; jump++)
        jump_by_steps(take, (const double[]){16, 16, 16, 16}, 4, 1);
    show_each_picture_twice(take);
    const struct analysis *analysis = take_analyse(take, 18);
    assert_near(analysis->article.height_px, 64, 0);
    assert_near(analysis->models[0].height_px, 64, 0.5);
}

static const struct model *model_of_four_full_jumps_and_a_hop(struct take *take)
{
    static const double steps_px[] = {14, 12, 12, 12, 10, 10, 10, 8, 8, 6, 4, 2};
    for (int jump = 0; jump < 4; jump++)
        jump_by_steps(take, steps_px, G_N_ELEMENTS(steps_px), 3);
    jump_by_steps(take, (const double[]){14, 2}, 2, 3);
    show_each_picture_twice(take);
    return take_analyse(take, 25)->models;
}

static void a_table_claims_no_release_and_no_precision_of_the_formula(void **state)
{
    struct take *take = *state;
    const struct model *model = model_of_four_full_jumps_and_a_hop(take);
    assert_true(model->rule.table_ticks > 0);
    assert_near(model->height_px, 108, 0);
    assert_int_equal(model->rule.release, RELEASE_NONE);
    assert_string_equal(take->grade.reason,
                        "No formula fits, so the rule is a table of heights. It follows 4 jumps.");
}

// It takes over in a fall that outlasts the table.
static void the_formula_beside_a_table_is_that_of_its_held_jumps(void **state)
{
    const struct model *model = model_of_four_full_jumps_and_a_hop(*state);
    const double gravity = 2 * 108 / (13.5 * 13.5); // of a parabola as high and as long
    for (enum part part = PART_GRAVITY_RISE; part <= PART_GRAVITY_FALL; part++) {
        assert_near(model->estimates[part].value, gravity, 0.1 * gravity);
        assert_true(estimate_share(model->estimates[part]) < 0.3);
    }
}

// A script jumps on every third tick, and an editor has doubled the pictures of its recording.
static void copies_that_follow_a_faster_rule_keep_it(void **state)
{
    struct take *take = *state;
    const struct rule rule = {.launch = 4.5,
                              .gravity_rise = 0.25,
                              .gravity_fall = 0.25,
                              .release = RELEASE_CAP,
                              .release_value = 1.5};
    const int held_ticks[] = {ALL_THE_WAY, ALL_THE_WAY, ALL_THE_WAY, 2, 5, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++) {
        take_stand(take, 4 - take_frame(take) % 3);
        take_jump(take, &rule, held_ticks[i], 0);
    }
    take_thin_out(take, 0, 3);
    show_each_picture_twice(take);
    const struct model *model = take_analyse(take, TAKE_RATE / 3.0)->models;
    assert_int_equal(model->jump_count, 6);
    assert_int_equal(model->rule.release, RELEASE_CAP);
    assert_near(model->height_px, 42.75, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(jumps_that_agree_but_follow_no_formula_give_a_table),
        TAKE_TEST(a_game_of_30_ticks_a_second_may_jump_by_a_table),
        TAKE_TEST(jumps_that_disagree_are_not_graded_good),
        TAKE_TEST(a_slow_game_gets_no_top_between_its_pictures),
        TAKE_TEST(a_table_claims_no_release_and_no_precision_of_the_formula),
        TAKE_TEST(the_formula_beside_a_table_is_that_of_its_held_jumps),
        TAKE_TEST(copies_that_follow_a_faster_rule_keep_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
