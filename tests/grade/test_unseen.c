// The grade where the player or the scrolling was not seen.
#include "grade/graded.h"
#include "support/check.h"

static void lose_amid_movement(struct take *take, int first, int count)
{
    set_sighting(take, SIGHTING_LOST, first, count);
    for (int frame = first; frame < first + count; frame++)
        take_observation(take, frame)->change = 30;
}

static void cover_on_level_ground_or_in_a_rise(void **state)
{
    struct take *take = *state;
    set_sighting(take, SIGHTING_INFERRED, jump_thrice(take) + 6, 8);
    set_sighting(take, SIGHTING_INFERRED, 10, 8);
    expect_good(take);
}

// The rule fits them well all the same.
static void cover_at_the_top_of_each_jump(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 6; i++)
        set_sighting(take, SIGHTING_INFERRED, take_jump(take, &PLAIN, ALL_THE_WAY, 0) + 15, 11);
    expect_grade(take, GRADE_ROUGH, "sprite-lost", "--fix");
}

static void two_frames_in_three_are_lost(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    for (int frame = 1; frame + 2 < take_frame(take); frame += 3)
        set_sighting(take, SIGHTING_INFERRED, frame, 2);
    expect_grade(take, GRADE_ROUGH, NULL, "in full view");
}

static void a_player_lost_for_long_may_have_jumped(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    take_stand(take, 150);
    lose_amid_movement(take, take_frame(take) - 140, 130);
    expect_grade(take, GRADE_ROUGH, "sprite-lost", "--fix");
}

static void a_busy_title_screen_holds_no_jump(void **state)
{
    struct take *take = *state;
    take_stand(take, 300);
    jump_thrice(take);
    lose_amid_movement(take, 0, 300);
    expect_good(take);
}

static void scroll_before_the_player_is_found(struct take *take)
{
    take_stand(take, 300);
    jump_thrice(take);
    lose_amid_movement(take, 0, 300);
    for (int frame = 0; frame < 300; frame++)
        take_observation(take, frame)->camera_x = frame - 300;
}

static void play_before_the_player_is_found_may_hold_jumps(void **state)
{
    scroll_before_the_player_is_found(*state);
    expect_grade(*state, GRADE_ROUGH, "sprite-lost", "--fix");
}

static void a_title_screen_that_scrolls_ends_with_a_cut(void **state)
{
    scroll_before_the_player_is_found(*state);
    take_observation(*state, 300)->cut = true;
    expect_good(*state);
}

static void a_still_picture_at_the_end_holds_no_jump(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    take_stand(take, 300);
    set_sighting(take, SIGHTING_LOST, take_frame(take) - 299, 300);
    expect_good(take);
}

static void one_doubt_about_the_camera(void **state)
{
    struct take *take = *state;
    take_observation(take, jump_thrice(take) + 6)->camera_in_doubt = true;
    expect_good(take);
}

// A jump seen against the wrong layer fits a rule too.
static void doubts_about_the_camera_in_most_jumps(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 8; i++) {
        int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        for (int frame = takeoff + 4; frame < takeoff + 12; frame += 2)
            take_observation(take, frame)->camera_in_doubt = i % 3 > 0;
    }
    expect_grade(take, GRADE_ROUGH, "camera-unsure", "stands still");
}

static void jump_under_steady_scrolling(struct take *take, double player_speed)
{
    take->speed_x_px_tick = player_speed;
    jump_thrice(take);
    for (int frame = 0; frame <= take_frame(take); frame++) {
        struct observation *seen = take_observation(take, frame);
        seen->time_s = (double)frame / TAKE_RATE;
        seen->camera_x = frame;
        seen->foot_x -= frame;
        seen->body_x -= frame;
    }
}

// As when the platform that the player rides is taken for the level.
static void scrolling_that_leaves_the_sprite_behind_is_doubted(void **state)
{
    jump_under_steady_scrolling(*state, 0);
    expect_grade(*state, GRADE_ROUGH, "camera-astray", "still ground");
}

static void a_player_may_lag_behind_a_level_that_scrolls_by_itself(void **state)
{
    jump_under_steady_scrolling(*state, 0.6);
    expect_good(*state);
}

static void climb_and_stop_dead(struct take *take, double speed, bool camera_follows)
{
    jump_thrice(take);
    // It gains speed, so that no piece of a flight fits it.
    while (take->height_px < 80)
        take_move(take, speed + take->height_px / 60, 1);
    take_stand(take, 50);
    for (int frame = 0; frame <= take_frame(take) && camera_follows; frame++) {
        struct observation *seen = take_observation(take, frame);
        seen->camera_y = seen->foot_y - take_observation(take, 0)->foot_y;
        seen->foot_y -= seen->camera_y;
        seen->body_y -= seen->camera_y;
    }
}

// As when the level scrolls out of sight.
static void a_rise_that_the_camera_loses_puts_the_rule_in_doubt(void **state)
{
    struct take *take = *state;
    climb_and_stop_dead(take, 3, true);
    expect_grade(take, GRADE_ROUGH, "camera-unsure", "more of the level");
    assert_near(take->analysis.climb.rise_px, take->height_px, 1);
}

static void a_lift_is_slower_than_a_jump(void **state)
{
    climb_and_stop_dead(*state, 1, true);
    expect_good(*state);
}

static void a_quick_climb_on_a_still_screen_is_no_jump(void **state)
{
    climb_and_stop_dead(*state, 3, false);
    expect_good(*state);
}

static void a_rise_that_is_lost_above_the_rules_top_puts_the_rule_in_doubt(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    struct rule high = PLAIN;
    high.launch = 9;
    take_fly(take, &high, &(struct flight){0}, ALL_THE_WAY, 15, 0);
    expect_grade(take, GRADE_ROUGH, "sprite-lost", "--fix");
}

// A camera that takes far stars for the level sees half of each length.
static void a_second_rule_of_half_the_size_is_in_doubt(void **state)
{
    const struct rule halved = {.launch = PLAIN.launch / 2,
                                .gravity_rise = PLAIN.gravity_rise / 2,
                                .gravity_fall = PLAIN.gravity_fall / 2};
    struct take *take = *state;
    jump_thrice(take);
    jump_thrice(take);
    for (int i = 0; i < 3; i++)
        take_jump(take, &halved, ALL_THE_WAY, 0);
    expect_grade(take, GRADE_ROUGH, NULL, "Check both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(a_second_rule_of_half_the_size_is_in_doubt),
        TAKE_TEST(cover_on_level_ground_or_in_a_rise),
        TAKE_TEST(cover_at_the_top_of_each_jump),
        TAKE_TEST(two_frames_in_three_are_lost),
        TAKE_TEST(a_player_lost_for_long_may_have_jumped),
        TAKE_TEST(a_busy_title_screen_holds_no_jump),
        TAKE_TEST(play_before_the_player_is_found_may_hold_jumps),
        TAKE_TEST(a_title_screen_that_scrolls_ends_with_a_cut),
        TAKE_TEST(a_still_picture_at_the_end_holds_no_jump),
        TAKE_TEST(one_doubt_about_the_camera),
        TAKE_TEST(doubts_about_the_camera_in_most_jumps),
        TAKE_TEST(scrolling_that_leaves_the_sprite_behind_is_doubted),
        TAKE_TEST(a_player_may_lag_behind_a_level_that_scrolls_by_itself),
        TAKE_TEST(a_rise_that_the_camera_loses_puts_the_rule_in_doubt),
        TAKE_TEST(a_lift_is_slower_than_a_jump),
        TAKE_TEST(a_quick_climb_on_a_still_screen_is_no_jump),
        TAKE_TEST(a_rise_that_is_lost_above_the_rules_top_puts_the_rule_in_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
