// Which parts a rule is given: each that its jumps show, and no other.
#include <math.h>

#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5,
                                  .gravity_rise = 0.25,
                                  .gravity_fall = 0.25,
                                  .release = RELEASE_CAP,
                                  .release_value = 2};

static void reports_only_the_parts_that_show(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.terminal = 8;
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(take->analysis.model_count, 1);
    expect_within(model->estimates[PART_LAUNCH], 5, 0.03);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.25, 0.03);
    expect_within(model->estimates[PART_RELEASE], 2, 0.1);
    assert_int_equal(model->estimates[PART_GRAVITY_RISE].candidate_numerator, 0x40);
    assert_int_equal(model->estimates[PART_GRAVITY_RISE].candidate_denominator, 256);
    for (enum part part = PART_GRAVITY_FALL; part < PART_RELEASE; part++)
        assert_false(rule_has_value(&model->rule, part));
    assert_int_equal(model->rule.release, RELEASE_CAP);
    assert_in_range(model->longest_hold_ticks, 12, 14);
    assert_int_equal(take->analysis.jumps[2].release_tick, 4);
    assert_near(model->shortest_height_px, 21, 0);
    assert_true(model->replay_max_error_px < 0.8);
}

static void one_ceiling_is_not_a_release(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_bump(take, &PLAIN, 7);
    take_bump(take, &PLAIN, 7);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
    assert_int_equal(analysis->jumps[2].kind, JUMP_BUMP);
}

// The same flights could come from a light gravity and a release in every jump.
static void the_highest_jumps_count_as_held(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3.5,
                        .gravity_rise = 0.07,
                        .gravity_fall = 0.3,
                        .terminal = 4,
                        .apex_speed = 2,
                        .gravity_apex = 0.3,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.3};
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_int_equal(take->analysis.jumps[0].kind, JUMP_FULL);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.07, 0.14);
    expect_within(model->estimates[PART_GRAVITY_FALL], 0.3, 0.04);
    expect_within(model->estimates[PART_APEX_SPEED], 2, 0.12);
}

static void a_release_on_the_way_down_leaves_the_jump_full(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3,
                        .gravity_rise = 0.1,
                        .gravity_fall = 0.1,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.25};
    take_all_lengths(take, &rule);
    take_jump(take, &rule, 36, 0);
    const struct jump *jump = &take_analyse(take, TAKE_RATE)->jumps[4];
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_int_equal(jump->release_tick, 37);
    expect_within(take->analysis.models[0].estimates[PART_GRAVITY_FALL], 0.1, 0.04);
}

static void a_thrust_that_fades_while_the_button_is_held(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 2.5,
                        .gravity_rise = 0.25,
                        .gravity_fall = 0.25,
                        .thrust = 0.5,
                        .thrust_ticks = 18,
                        .release = RELEASE_HOLD};
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    expect_within(model->estimates[PART_THRUST], 0.5, 0.2);
    expect_within(model->estimates[PART_THRUST_TICKS], 18, 0.2);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.25, 0.04);
    assert_int_equal(model->rule.release, RELEASE_HOLD);
}

static void a_thrust_that_keeps_its_strength(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 4,
                        .gravity_rise = 0.3,
                        .gravity_fall = 0.3,
                        .thrust = 0.5,
                        .thrust_ticks = 12,
                        .thrust_lasts = true,
                        .release = RELEASE_HOLD};
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_true(model->rule.thrust_lasts);
    expect_within(model->estimates[PART_LAUNCH], 4, 0.08);
    expect_within(model->estimates[PART_THRUST], 0.5, 0.1);
    assert_near(model->rule.thrust_ticks, 12, 0.3);
    assert_int_equal(take->analysis.jumps[3].kind, JUMP_SHORT);
}

static void a_lighter_gravity_for_a_while_is_a_thrust(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 10.4,
                        .gravity_rise = 0.56,
                        .gravity_fall = 0.56,
                        .thrust = 0.42,
                        .thrust_ticks = 13,
                        .thrust_lasts = true,
                        .release = RELEASE_HOLD};
    take_all_lengths(take, &rule);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_true(model->rule.thrust_lasts);
    assert_int_equal(model->rule.release, RELEASE_HOLD);
    expect_within(model->estimates[PART_THRUST], 0.42, 0.15);
}

// Its first steps are a third of the speed that it reaches, and its legs hang lower on the way up.
static void a_jump_that_starts_gently(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 1.7,
                        .gravity_rise = 0.2,
                        .gravity_fall = 0.2,
                        .thrust = 1.2,
                        .thrust_ticks = 6,
                        .release = RELEASE_HOLD};
    take->foot_lift_px[1] = -2;
    take->body_lift_px[1] = 2;
    int takeoff = 0;
    for (int i = 0; i < 3; i++) {
        struct flight flight = {0};
        takeoff = take_frame(take);
        take->air_pose = 1;
        take_fly(take, &rule, &flight, ALL_THE_WAY, 29, 0);
        take->air_pose = 0;
        take_fly(take, &rule, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 3);
    assert_int_equal(take->analysis.jumps[2].takeoff_frame, takeoff);
    assert_near(take->analysis.models[0].rule.launch, 1.7, 0.4);
}

static void one_odd_flight_shows_no_release(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.5;
    for (int i = 0; i < 4; i++)
        take_jump(take, &PLAIN, i == 1 ? 8 : ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models[0].rule.release, RELEASE_NONE);
    assert_int_not_equal(take->analysis.jumps[1].kind, JUMP_SHORT);
}

static void drag_on_the_way_up_and_down(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 9, .gravity_rise = 0.2, .gravity_fall = 0.2, .drag = 0.05};
    take_jump(take, &rule, ALL_THE_WAY, 0);
    take_jump(take, &rule, ALL_THE_WAY, -40);
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    expect_within(model->estimates[PART_DRAG], 0.05, 0.1);
    expect_within(model->estimates[PART_GRAVITY_RISE], 0.2, 0.1);
    assert_false(rule_has_value(&model->rule, PART_TERMINAL));
}

static void two_pixels_a_tick_for_twenty_ticks_each_way(void **state)
{
    struct take *take = *state;
    for (int jump = 0; jump < 2; jump++) {
        take_move(take, 2, 20);
        take_move(take, -2, 20);
        take_stand(take, 30);
    }
    const struct model *model = take_analyse(take, TAKE_RATE)->models;
    assert_near(take->analysis.article.height_px, 40, 0);
    assert_true(rule_is_steady(&model->rule));
    assert_near(model->rule.launch, 2, 0.01);
    assert_near(model->rule.terminal, 2, 0.01);
    assert_near(model->rule.hold_ticks, 20, 0);
    assert_int_equal(take->notes.warnings.count, 0);
}

// The parabola that fits its rise peaks far above the jump.
static void a_straight_rise_with_a_brief_fall_has_a_rule(void **state G_GNUC_UNUSED)
{
    for (int fall_ticks = 3; fall_ticks <= 6; fall_ticks++) {
        struct take take = take_new();
        take.noise_px = 0.5;
        take.knows_contacts = true;
        for (int jump = 0; jump < 5; jump++) {
            take.flying = true;
            take_move(&take, 2.5, 36);
            take_move(&take, -6, fall_ticks);
            take.flying = false;
            take_stand(&take, 31);
        }
        take_thin_out(&take, 0, 2);
        const struct analysis *analysis = take_analyse(&take, TAKE_RATE / 2.0);
        assert_int_equal(analysis->model_count, 1);
        assert_near(analysis->models[0].rule.launch, 5, 0.1);
        assert_near(analysis->models[0].height_px, 90, 3);
        take_free(&take);
    }
}

// With so few frames, one gravity fits too if each pose is shifted by a pixel or two.
static void poses_that_change_at_the_apex_hide_no_heavier_fall(void **state)
{
    enum { STRIDE = 4, POSE_BAND_PX = 6 };
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.3, .gravity_fall = 0.45};
    for (int jump = 0; jump < 3; jump++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    for (int frame = 1; frame <= take_frame(take); frame++) {
        struct observation *now = take_observation(take, frame);
        double drop_px = now->body_y - now[-1].body_y;
        double height_px = take_observation(take, 0)->body_y - now->body_y;
        now->pose = height_px == 0 ? 0 : 1 + (drop_px >= 0) + 2 * (int)(height_px / POSE_BAND_PX);
    }
    take_thin_out(take, 0, STRIDE);
    const struct model *model = take_analyse(take, (double)TAKE_RATE / STRIDE)->models;
    expect_within(model->estimates[PART_GRAVITY_RISE], rule.gravity_rise * STRIDE * STRIDE, 0.6);
    expect_within(model->estimates[PART_GRAVITY_FALL], rule.gravity_fall * STRIDE * STRIDE, 0.6);
}

// The drag is too slight to show, and a release factor near 1 would take up some of it.
static void a_thrust_under_a_slight_drag_still_ends_on_release(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 4.97,
                        .gravity_rise = 0.32,
                        .gravity_fall = 0.383,
                        .drag = 0.01,
                        .thrust = 0.54,
                        .thrust_ticks = 11,
                        .thrust_lasts = true,
                        .release = RELEASE_HOLD};
    take->noise_px = 0.2;
    const int held_ticks[] = {ALL_THE_WAY, ALL_THE_WAY, ALL_THE_WAY, 1, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++)
        take_jump(take, &rule, held_ticks[i], 0);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_HOLD);
    for (int i = 3; i < 6; i++)
        assert_int_equal(analysis->jumps[i].kind, JUMP_SHORT);
}

// A limit in the last few ticks draws nearly the same pixels as a lighter fall without one.
static void a_limit_that_may_be_missed_widens_the_fall_gravity(void **state G_GNUC_UNUSED)
{
    enum { RULES = 40, STRIDE = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int held = 0;
    for (int i = 0; i < RULES; i++) {
        struct rule rule = {.launch = g_rand_double_range(random, 3.5, 5),
                            .gravity_rise = g_rand_double_range(random, 0.2, 0.25),
                            .gravity_fall = g_rand_double_range(random, 0.33, 0.45)};
        rule.terminal = 0.7 * rule.launch * sqrt(rule.gravity_fall / rule.gravity_rise);
        struct take take = take_new();
        take_jump(&take, &rule, ALL_THE_WAY, 0);
        take_jump(&take, &rule, ALL_THE_WAY, 0);
        take_thin_out(&take, 0, STRIDE);
        const struct model *model = take_analyse(&take, (double)TAKE_RATE / STRIDE)->models;
        struct estimate fall = model->estimates[PART_GRAVITY_FALL];
        double truth = rule.gravity_fall * STRIDE * STRIDE;
        held += fall.low <= truth && truth <= fall.high;
        take_free(&take);
    }
    assert_in_range(held, RULES * 9 / 10, RULES);
}

static void equal_jumps_confirm_a_limit_that_each_just_reaches(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25, .terminal = 3.8};
    for (int i = 0; i < 3; i++)
        take_jump(take, &rule, ALL_THE_WAY, 0);
    expect_within(take_analyse(take, TAKE_RATE)->models->estimates[PART_TERMINAL], 3.8, 0.15);
}

// The ground of a slope may bend like the smallest of taps.
static void a_hop_straight_after_a_fall_shows_no_release(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.5;
    for (int i = 0; i < 4; i++)
        take_jump(take, &PLAIN, i == 1 ? 8 : ALL_THE_WAY, 0);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, INT_MAX, -30);
    take_stand(take, 6);
    take_jump(take, &PLAIN, 1, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->models[0].rule.release, RELEASE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(reports_only_the_parts_that_show),
        TAKE_TEST(one_ceiling_is_not_a_release),
        TAKE_TEST(the_highest_jumps_count_as_held),
        TAKE_TEST(a_release_on_the_way_down_leaves_the_jump_full),
        TAKE_TEST(a_thrust_that_fades_while_the_button_is_held),
        TAKE_TEST(a_thrust_that_keeps_its_strength),
        TAKE_TEST(a_lighter_gravity_for_a_while_is_a_thrust),
        TAKE_TEST(a_jump_that_starts_gently),
        TAKE_TEST(one_odd_flight_shows_no_release),
        TAKE_TEST(drag_on_the_way_up_and_down),
        TAKE_TEST(two_pixels_a_tick_for_twenty_ticks_each_way),
        cmocka_unit_test(a_straight_rise_with_a_brief_fall_has_a_rule),
        TAKE_TEST(poses_that_change_at_the_apex_hide_no_heavier_fall),
        TAKE_TEST(a_thrust_under_a_slight_drag_still_ends_on_release),
        cmocka_unit_test(a_limit_that_may_be_missed_widens_the_fall_gravity),
        TAKE_TEST(equal_jumps_confirm_a_limit_that_each_just_reaches),
        TAKE_TEST(a_hop_straight_after_a_fall_shows_no_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
