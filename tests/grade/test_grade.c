// The grade, and the warnings that lower it.
#include <string.h>

#include "grade/graded.h"
#include "support/check.h"

static void three_clean_jumps_are_good(void **state)
{
    jump_thrice(*state);
    expect_good(*state);
}

static void one_jump_may_not_be_a_full_one(void **state)
{
    take_jump(*state, &PLAIN, ALL_THE_WAY, 0);
    expect_grade(*state, GRADE_ROUGH, NULL, "three full jumps");
}

static void one_jump_that_is_marked_full_is_not_doubted(void **state)
{
    struct take *take = *state;
    take_observation(take, take_jump(take, &PLAIN, ALL_THE_WAY, 0) + 10)->in_full_jump = true;
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
    assert_non_null(strstr(take->grade.reason, "none to check it against"));
}

static void no_jump_is_poor(void **state)
{
    expect_grade(*state, GRADE_POOR, NULL, "three full jumps");
}

static void one_jump_with_a_stray_foot_is_named(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    take->air_pose = 1;
    take->foot_lift_px[1] = -14;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    expect_good(take);
    assert_true(notes_has(&take->notes.remarks, "jump-unsure"));
}

static void a_pose_that_trails_scenery_below_the_foot(void **state)
{
    struct take *take = *state;
    take->air_pose = 1;
    take->foot_lift_px[1] = -14;
    jump_thrice(take);
    expect_grade(take, GRADE_ROUGH, "foot-unsure", "--foot");
}

static void noise_is_no_excuse_for_a_misfit(void **state)
{
    struct take *take = *state;
    take->noise_px = 4;
    jump_thrice(take);
    expect_grade(take, GRADE_POOR, "rule-misfit", "three full jumps");
}

static void a_cause_has_better_advice_than_its_symptom(void **state)
{
    struct take *take = *state;
    take->noise_px = 4;
    jump_thrice(take);
    notes_warn(&take->notes, "player-unsure", "It may be a bird.");
    expect_grade(take, GRADE_POOR, "player-unsure", "Box the player");
}

static void the_headline_is_a_jump_that_was_seen_whole(void **state)
{
    struct take *take = *state;
    set_sighting(take, SIGHTING_INFERRED, take_jump(take, &PLAIN, ALL_THE_WAY, 0) - 1, 11);
    for (int i = 0; i < 3; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    expect_good(take);
    assert_int_equal(take->analysis.article.jump, 1);
}

static void the_longest_of_three_holds_may_not_be_a_whole_one(void **state)
{
    struct take *take = *state;
    const struct rule rule = {.launch = 3,
                              .gravity_rise = 0.3,
                              .gravity_fall = 0.3,
                              .hold_ticks = 20,
                              .release = RELEASE_HOLD};
    for (int held_ticks = 5; held_ticks <= 15; held_ticks += 5)
        take_jump(take, &rule, held_ticks, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
}

static void a_jump_too_quick_for_any_game_shows_a_false_clock(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_thin_out(take, 0, 3);
    take_analyse(take, 100);
    assert_true(notes_has(&take->notes.warnings, "rate-unknown"));
    assert_int_equal(take->grade.level, GRADE_POOR);
}

static void a_recording_at_half_the_games_rate_lacks_no_frame(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    take_thin_out(take, 0, 2);
    for (int frame = 0; frame <= take_frame(take); frame++)
        take_observation(take, frame)->tick = 2 * frame;
    expect_good(take);
}

static void a_foot_that_misses_a_third_of_a_low_jump(void **state)
{
    struct take *take = *state;
    const struct rule low = {.launch = 2.5, .gravity_rise = 0.2, .gravity_fall = 0.2};
    take->squat_px = -24;
    take->air_pose = 1;
    take->foot_lift_px[1] = -6;
    for (int i = 0; i < 3; i++)
        take_jump(take, &low, ALL_THE_WAY, 0);
    expect_grade(take, GRADE_ROUGH, "foot-unsure", "--foot");
}

static void noise_may_hide_the_start_of_a_thrust(void **state)
{
    struct take *take = *state;
    const struct rule gentle = {.launch = 0.3,
                                .gravity_rise = 0.2,
                                .gravity_fall = 0.2,
                                .thrust = 0.7,
                                .thrust_ticks = 10,
                                .thrust_lasts = true,
                                .release = RELEASE_HOLD};
    take->noise_px = 0.4;
    for (int i = 0; i < 6; i++)
        take_jump(take, &gentle, i < 3 ? ALL_THE_WAY : 2 * i - 1, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "lossy");
    struct estimate launch = take->analysis.models[0].estimates[PART_LAUNCH];
    assert_true(launch.low <= gentle.launch && gentle.launch <= launch.high);
}

static void a_fall_that_was_never_held_has_an_open_gravity(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.release = RELEASE_GRAVITY_TO_LANDING;
    rule.release_value = 0.5;
    const int presses[] = {27, 28, 26, 6, 10, 14};
    for (size_t i = 0; i < G_N_ELEMENTS(presses); i++)
        take_jump(take, &rule, presses[i], 0);
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
    struct estimate fall = take->analysis.models[0].estimates[PART_GRAVITY_FALL];
    assert_true(fall.low <= 0.25 && fall.high >= 0.49);
}

static void a_rise_before_the_rules_takeoff_leaves_the_launch_open(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.3;
    for (int i = 0; i < 4; i++) {
        take_move(take, 0.5, 1);
        take_move(take, 1.2, 1);
        take_jump(take, &PLAIN, ALL_THE_WAY, -1.7);
    }
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
    assert_true(take->analysis.models[0].estimates[PART_LAUNCH].low <= 0.5);
}

static void a_fall_that_no_jump_shows_may_be_heavier(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.gravity_fall = 0.45;
    for (int i = 0; i < 3; i++) {
        take_fly(take, &rule, &(struct flight){0}, ALL_THE_WAY, 21, 0);
        take_jump(take, &rule, ALL_THE_WAY, -take->height_px);
    }
    expect_grade(take, GRADE_ROUGH, NULL, "three");
    assert_true(analysis_main_model(&take->analysis)->estimates[PART_GRAVITY_FALL].high >=
                rule.gravity_fall);
}

static void a_foot_that_rises_a_seventh_less_than_the_rule(void **state)
{
    struct take *take = *state;
    take->squat_px = -24;
    take->air_pose = 1;
    take->foot_lift_px[1] = -8;
    jump_thrice(take);
    expect_grade(take, GRADE_ROUGH, NULL, "--foot");
    assert_near(take->analysis.article.height_px, 45, 0);
    assert_near(take->analysis.models[0].height_px, 52.5, 0.5);
}

// As when blended pictures smear the foot at the top.
static void a_foot_that_rises_a_twelfth_more_than_the_rule(void **state)
{
    struct take *take = *state;
    take->squat_px = -24;
    for (int i = 0; i < 3; i++) {
        int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        for (int frame = takeoff + 17; frame < takeoff + 24; frame++)
            take_observation(take, frame)->foot_y -= 4;
    }
    expect_grade(take, GRADE_ROUGH, NULL, "--foot");
    assert_near(take->analysis.article.height_px, 57, 0);
}

static void a_jump_of_another_height_is_no_repeat(void **state)
{
    struct take *take = *state;
    take->squat_px = -24;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take->air_pose = 1;
    take->foot_lift_px[1] = 9;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
}

static void one_full_jump_among_taps_has_none_to_confirm_it(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.release = RELEASE_CAP;
    rule.release_value = 2;
    for (int held_ticks = ALL_THE_WAY; held_ticks <= 9; held_ticks += 3)
        take_jump(take, &rule, held_ticks, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "three full jumps");
    assert_non_null(strstr(take->grade.reason, "came once"));
}

static void commoner_hops_do_not_pass_for_the_full_jump(void **state)
{
    struct take *take = *state;
    struct rule hop = PLAIN;
    hop.launch *= 0.5;
    hop.gravity_rise = hop.gravity_fall = 0.6 * PLAIN.gravity_rise;
    for (int i = 0; i < 7; i++)
        take_jump(take, i % 2 ? &PLAIN : &hop, ALL_THE_WAY, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "bounces or hops");
    assert_int_equal(take->analysis.model_count, 2);
}

// Each of the higher ones is too unlike the others to share a rule with them.
static void higher_jumps_with_no_rule_put_the_full_jump_in_doubt(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    for (int i = 0; i < 2; i++) {
        struct rule higher = PLAIN;
        higher.gravity_rise *= 0.82;
        higher.gravity_fall *= 0.5 + 1.5 * i;
        take_jump(take, &higher, ALL_THE_WAY, 0);
    }
    expect_grade(take, GRADE_ROUGH, NULL, "Go by the higher");
}

static void noise_leaves_the_kind_of_release_open(void **state G_GNUC_UNUSED)
{
    struct rule rule = PLAIN;
    rule.release = RELEASE_SCALE_ONCE;
    rule.release_value = 0.5;
    for (int noisy = 0; noisy < 2; noisy++) {
        struct take take = take_new();
        take.noise_px = 0.6 * noisy;
        static const int HELD_TICKS[] = {ALL_THE_WAY, ALL_THE_WAY, 5, 8, 11};
        for (size_t i = 0; i < G_N_ELEMENTS(HELD_TICKS); i++)
            take_jump(&take, &rule, HELD_TICKS[i], 0);
        take_analyse(&take, TAKE_RATE);
        assert_int_equal(notes_has(&take.notes.remarks, "release-unsure"), noisy);
        take_free(&take);
    }
}

static void a_steady_rise_is_good_only_from_a_rigid_sprite(void **state G_GNUC_UNUSED)
{
    const struct rule rule = {
        .launch = 3, .gravity_rise = 0.3, .gravity_fall = 0.3, .hold_ticks = 14};
    for (int deforms = 0; deforms < 2; deforms++) {
        struct take take = take_new();
        take.deforms = deforms;
        for (int i = 0; i < 4; i++)
            take_jump(&take, &rule, ALL_THE_WAY, 0);
        if (deforms)
            expect_grade(&take, GRADE_ROUGH, NULL, "height and time");
        else
            expect_good(&take);
        take_free(&take);
    }
}

static void a_thrust_is_good_only_from_an_exact_track(void **state G_GNUC_UNUSED)
{
    const struct rule rule = {.launch = 4,
                              .gravity_rise = 0.3,
                              .gravity_fall = 0.3,
                              .thrust = 0.5,
                              .thrust_ticks = 12,
                              .thrust_lasts = true};
    for (int noisy = 0; noisy < 2; noisy++) {
        struct take take = take_new();
        take.noise_px = 0.2 * noisy;
        for (int i = 0; i < 4; i++)
            take_jump(&take, &rule, ALL_THE_WAY, 0);
        assert_near(take_analyse(&take, TAKE_RATE)->models[0].rule.thrust, rule.thrust, 0.05);
        assert_int_equal(take.grade.level, noisy ? GRADE_ROUGH : GRADE_GOOD);
        take_free(&take);
    }
}

static void a_bump_far_above_the_rules_top_puts_the_rule_in_doubt(void **state)
{
    struct take *take = *state;
    const struct rule higher = {.launch = 9, .gravity_rise = 0.25, .gravity_fall = 0.25};
    take->knows_contacts = true;
    jump_thrice(take);
    take_bump(take, &higher, 12);
    expect_grade(take, GRADE_ROUGH, "jumps-unexplained", "three full jumps");
    assert_int_equal(take->analysis.jumps[3].kind, JUMP_BUMP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(three_clean_jumps_are_good),
        TAKE_TEST(one_jump_may_not_be_a_full_one),
        TAKE_TEST(one_jump_that_is_marked_full_is_not_doubted),
        TAKE_TEST(no_jump_is_poor),
        TAKE_TEST(one_jump_with_a_stray_foot_is_named),
        TAKE_TEST(a_pose_that_trails_scenery_below_the_foot),
        TAKE_TEST(noise_is_no_excuse_for_a_misfit),
        TAKE_TEST(a_cause_has_better_advice_than_its_symptom),
        TAKE_TEST(the_headline_is_a_jump_that_was_seen_whole),
        TAKE_TEST(the_longest_of_three_holds_may_not_be_a_whole_one),
        TAKE_TEST(a_jump_too_quick_for_any_game_shows_a_false_clock),
        TAKE_TEST(a_recording_at_half_the_games_rate_lacks_no_frame),
        TAKE_TEST(a_foot_that_misses_a_third_of_a_low_jump),
        TAKE_TEST(noise_may_hide_the_start_of_a_thrust),
        TAKE_TEST(a_fall_that_was_never_held_has_an_open_gravity),
        TAKE_TEST(a_rise_before_the_rules_takeoff_leaves_the_launch_open),
        TAKE_TEST(a_fall_that_no_jump_shows_may_be_heavier),
        TAKE_TEST(a_foot_that_rises_a_seventh_less_than_the_rule),
        TAKE_TEST(a_foot_that_rises_a_twelfth_more_than_the_rule),
        TAKE_TEST(a_jump_of_another_height_is_no_repeat),
        TAKE_TEST(one_full_jump_among_taps_has_none_to_confirm_it),
        TAKE_TEST(higher_jumps_with_no_rule_put_the_full_jump_in_doubt),
        TAKE_TEST(commoner_hops_do_not_pass_for_the_full_jump),
        cmocka_unit_test(a_thrust_is_good_only_from_an_exact_track),
        TAKE_TEST(a_bump_far_above_the_rules_top_puts_the_rule_in_doubt),
        cmocka_unit_test(noise_leaves_the_kind_of_release_open),
        cmocka_unit_test(a_steady_rise_is_good_only_from_a_rigid_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
