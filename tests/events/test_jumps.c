// Finding jumps and falls, and reading their frames and heights.
#include <math.h>

#include "motion/take.h"
#include "support/check.h"

// Peaks at 52.5 px. Its top row is first shown after 20 ticks, and it lands after 41.
static const struct rule PLAIN = {.launch = 5,
                                  .gravity_rise = 0.25,
                                  .gravity_fall = 0.25,
                                  .release = RELEASE_CAP,
                                  .release_value = 2};
enum { PLAIN_HEIGHT_PX = 53, PLAIN_RISE_TICKS = 20, PLAIN_AIR_TICKS = 41 };

static const struct jump *expect_jumps(struct take *take, int count)
{
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, count);
    return take->analysis.jumps;
}

static void expect_plain(const struct jump *jump, int takeoff_frame)
{
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_int_equal(jump->takeoff_frame, takeoff_frame);
    assert_int_equal(jump->ticks_to_apex, PLAIN_RISE_TICKS);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 0);
}

static void hide(struct take *take, int first, int last)
{
    for (int frame = first; frame <= last; frame++)
        take_observation(take, frame)->sighting = SIGHTING_LOST;
}

static void measures_a_jump_and_the_articles_figures(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = 2;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, 1, 0);
    const struct jump *jumps = expect_jumps(take, 2);
    expect_plain(&jumps[0], takeoff);
    assert_int_equal(jumps[0].apex_frame, takeoff + PLAIN_RISE_TICKS);
    assert_int_equal(jumps[0].apex_ticks, 2);
    assert_int_equal(jumps[0].landing_frame, takeoff + PLAIN_AIR_TICKS);
    assert_near(jumps[0].distance_px, 2 * PLAIN_AIR_TICKS, 0);
    assert_int_equal(jumps[1].kind, JUMP_SHORT);
    assert_near(jumps[1].height_px, 12, 0);

    const struct article *article = &take->analysis.article;
    assert_near(article->gravity_tiles_s2, 59.625, 1e-9);
    assert_near(article->velocity_tiles_s, 19.875, 1e-9);
    // The tap rises 5 px in its one held tick, and 7 after the release.
    assert_near(article->min_height_tiles * TAKE_TILE_PX, 7, 0.3);
    assert_near(article->termination_velocity_tiles_s, 7.223, 0.15);
    assert_near(article->termination_time_s, 0.2122, 0.003);
    assert_near(take->analysis.heights[takeoff + 1].body_px, 5, 0);
    assert_near(take->analysis.heights[takeoff + 2].model_px, 9.75, 0.3);
    assert_true(isnan(take->analysis.heights[takeoff].model_px));
    assert_int_equal(take->notes.warnings.count, 0);
}

static void follows_ledges_up_and_down(void **state)
{
    struct take *take = *state;
    take->speed_x_px_tick = 1;
    take_jump(take, &PLAIN, ALL_THE_WAY, 32);
    take_fall(take, &PLAIN, 8);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 52);
    take_fall(take, &PLAIN, 76);
    const struct jump *jumps = expect_jumps(take, 4);
    assert_near(jumps[0].drop_px, 21, 0);
    assert_int_equal(jumps[1].kind, JUMP_FALL);
    assert_near(jumps[1].drop_px, 8, 0);
    expect_plain(&jumps[2], takeoff);
    assert_near(jumps[2].takeoff_height_px, 24, 0);
    assert_in_range(jumps[2].landing_frame, takeoff + 21, takeoff + 24);
    assert_int_equal(jumps[3].kind, JUMP_FALL);
    assert_int_equal(jumps[3].landing_frame, take_frame(take) - TAKE_RATE / 2);
}

static void slopes_stairs_ladders_and_lifts_are_not_jumps(void **state)
{
    struct take *take = *state;
    static const double SPEEDS[] = {0.5, 0, -0.5, 0, 1, -1, 0, 2, 0, -1.5, 0, 0.3, -2, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(SPEEDS); i++)
        take_move(take, SPEEDS[i], 40);
    for (int step = 0; step < 12; step++) {
        take_move(take, step < 6 ? 8 : -8, 1);
        take_stand(take, 7);
    }
    take_stand(take, 30);
    for (int tick = 0; tick < 480; tick++)
        take_move(take, sin(tick * G_PI / 60), 1);
    for (int tick = 0; tick < 60; tick++)
        take_move(take, tick % 8 < 4 ? 0.5 : -0.5, 1);
    take_stand(take, 30);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(expect_jumps(take, 1)->takeoff_frame, takeoff);
}

static void jumps_from_a_slope(void **state)
{
    struct take *take = *state;
    take_move(take, 1, 30);
    int takeoff = take_frame(take);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, take->height_px + 30);
    take_move(take, 1, 30);
    assert_int_equal(expect_jumps(take, 1)->takeoff_frame, takeoff);
    assert_near(take->analysis.jumps[0].height_px, PLAIN_HEIGHT_PX, 1);
}

static void a_hop_of_three_pixels_is_a_jump(void **state)
{
    struct take *take = *state;
    struct rule hop = {.launch = 1.1, .gravity_rise = 0.22, .gravity_fall = 0.22};
    int takeoff = take_jump(take, &hop, ALL_THE_WAY, 0);
    assert_int_equal(expect_jumps(take, 1)->takeoff_frame, takeoff);
    assert_near(take->analysis.jumps[0].height_px, 3, 0);
}

static void jumps_again_on_the_tick_of_landing(void **state)
{
    struct take *take = *state;
    int takeoff = take_frame(take);
    for (int i = 0; i < 3; i++)
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
    take_stand(take, 20);
    const struct jump *jumps = expect_jumps(take, 3);
    for (int i = 0; i < 3; i++)
        expect_plain(&jumps[i], takeoff + i * PLAIN_AIR_TICKS);
}

static void a_slow_launch_after_a_short_rest_is_placed_exactly(void **state)
{
    struct take *take = *state;
    struct rule slow = {.launch = 1.4, .gravity_rise = 0.2, .gravity_fall = 0.2, .hold_ticks = 17};
    take_fly(take, &slow, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
    take_stand(take, 3);
    int takeoff = take_jump(take, &slow, ALL_THE_WAY, 0);
    assert_int_equal(expect_jumps(take, 2)[1].takeoff_frame, takeoff);
}

static void a_clip_may_start_and_end_in_the_air(void **state)
{
    struct take *take = *state;
    int first = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hide(take, 0, first + 5);
    int takeoff = take_frame(take);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 30, 0);
    const struct jump *jump = expect_jumps(take, 1);
    expect_plain(jump, takeoff);
    assert_int_equal(jump->landing_frame, NO_FRAME);
    assert_near(jump->takeoff_height_px, 0, 0);
}

static void cuts_and_teleports_are_not_jumps(void **state)
{
    struct take *take = *state;
    take_move(take, 100, 1);
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, 20, -1000);
    take_move(take, 200, 1); // out at the bottom of the screen, and in at the top
    take_fly(take, &PLAIN, &(struct flight){.tick = 1, .speed = -5}, ALL_THE_WAY, 10, -1000);
    take_stand(take, 30);
    take_move(take, 10, 1);
    take_observation(take, take_frame(take))->cut = true;
    take_fall(take, &PLAIN, 40);
    assert_int_equal(expect_jumps(take, 1)->kind, JUMP_FALL);
}

static void takes_the_height_from_the_standing_foot(void **state)
{
    struct take *take = *state;
    take->squat_px = 4;
    take->pose = 2;
    take->foot_lift_px[2] = -1;
    take_stand(take, 3);
    take->squat_px = 0;
    take->pose = take->air_pose = 1;
    take->foot_lift_px[1] = 1;
    take_stand(take, 1);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    const struct jump *jump = expect_jumps(take, 1);
    assert_int_equal(jump->takeoff_frame, takeoff);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX + 1, 0);
    assert_int_equal(jump->crouch_ticks, 4);
}

// The legs are tucked near the top, and the tracker lines up the falling pose badly.
static void fits_the_body_through_changes_of_pose(void **state)
{
    struct take *take = *state;
    take->foot_lift_px[2] = 6;
    take->body_lift_px[3] = -4;
    int takeoff = take_frame(take);
    struct flight flight = {0};
    for (take->air_pose = 1; take->air_pose <= 3; take->air_pose++)
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 14, 0);
    take_stand(take, 30);
    assert_near(expect_jumps(take, 1)->height_px, PLAIN_HEIGHT_PX + 6, 0);
    assert_near(take->analysis.heights[takeoff + 20].body_px, PLAIN_HEIGHT_PX, 0);
    assert_near(take->analysis.heights[takeoff + 33].body_px, 33, 0);
    assert_near(take->analysis.models[0].rule.gravity_rise, 0.25, 0.003);
}

static void sees_through_flicker_and_stray_frames(void **state)
{
    struct take *take = *state;
    int first = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    int second = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hide(take, second, second + 1);
    hide(take, second + 15, second + 25);
    for (int frame = first - 9; frame < first + 60; frame += 13) {
        take_observation(take, frame)->body_y -= 7;
        take_observation(take, frame)->foot_y -= 7;
    }
    const struct jump *jumps = expect_jumps(take, 2);
    expect_plain(&jumps[0], first);
    assert_int_equal(jumps[1].takeoff_frame, second);
    assert_near(jumps[1].height_px, PLAIN_HEIGHT_PX, 1);
    assert_in_range(jumps[1].ticks_to_apex, PLAIN_RISE_TICKS - 2, PLAIN_RISE_TICKS + 1);
}

static void a_hidden_apex_raises_the_drop_as_it_does_the_height(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hide(take, takeoff + 14, takeoff + 27);
    const struct jump *jump = &expect_jumps(take, 2)[1];
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 0);
    assert_near(jump->drop_px, PLAIN_HEIGHT_PX, 0);
}

// The taps stay in view, and must not pass for the full jump.
static void a_top_that_is_long_out_of_sight_is_traced_from_both_sides(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++) {
        int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        hide(take, takeoff + 8, takeoff + 32);
        take_jump(take, &PLAIN, 2, 0);
    }
    const struct jump *jump = expect_jumps(take, 6);
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 1);
    assert_near(take->analysis.article.ticks_to_apex, PLAIN_RISE_TICKS, 1);
    assert_true(notes_has(&take->notes.warnings, "sprite-lost"));
}

static void a_top_beyond_the_edge_of_the_picture_is_no_ceiling(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++) {
        int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        hide(take, takeoff + 11, takeoff + 29);
        for (int frame = takeoff + 6; frame < takeoff + 35; frame++)
            take_observation(take, frame)->box.y = -5;
    }
    take_jump(take, &PLAIN, 2, 0);
    assert_int_equal(expect_jumps(take, 4)->kind, JUMP_FULL);
    assert_near(take->analysis.article.height_px, PLAIN_HEIGHT_PX, 1);
}

static void each_of_hundreds_of_poses_has_its_own_offset(void **state)
{
    struct take *take = *state;
    take->foot_lift_px[301] = 6;
    int takeoff = take_frame(take);
    struct flight flight = {0};
    for (take->air_pose = 300; take->air_pose <= 302; take->air_pose++)
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 14, 0);
    take_stand(take, 30);
    assert_near(expect_jumps(take, 1)->height_px, PLAIN_HEIGHT_PX + 6, 0);
    assert_near(take->analysis.heights[takeoff + 20].body_px, PLAIN_HEIGHT_PX, 0);
}

static void noise_invents_nothing(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.45;
    take_stand(take, 5000);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    const struct jump *jump = expect_jumps(take, 1);
    assert_int_equal(jump->takeoff_frame, takeoff);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 1);
}

static void a_track_with_nothing_in_it_has_no_jumps(void **state)
{
    struct take *take = *state;
    hide(take, 0, take_frame(take));
    expect_jumps(take, 0);
    assert_false(take->analysis.has_article);
    assert_true(isnan(take->analysis.heights[0].foot_px));
}

static void a_takeoff_in_the_last_tick_of_a_gap(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hide(take, takeoff - 2, takeoff);
    expect_plain(&expect_jumps(take, 2)[1], takeoff);
    assert_int_equal(take->analysis.model_count, 1);
}

static void a_first_step_hidden_by_a_pose_does_not_make_a_jump_short(void **state)
{
    static const struct rule HOLD = {.launch = 1.4,
                                     .gravity_rise = 0.2,
                                     .gravity_fall = 0.2,
                                     .hold_ticks = 17,
                                     .release = RELEASE_HOLD};
    struct take *take = *state;
    take_jump(take, &HOLD, ALL_THE_WAY, 0);
    take_jump(take, &HOLD, 6, 0);
    int takeoff = take_jump(take, &HOLD, ALL_THE_WAY, 0);
    for (int frame = takeoff - 20; frame <= takeoff; frame++)
        take_observation(take, frame)->body_y -= 1;
    const struct jump *jumps = expect_jumps(take, 3);
    assert_int_equal(jumps[1].kind, JUMP_SHORT);
    assert_int_equal(jumps[2].kind, JUMP_FULL);
}

static void the_bob_of_a_large_sprite_is_no_jump(void **state)
{
    static const struct rule BOB = {.launch = 1.25, .gravity_rise = 0.125, .gravity_fall = 0.125};
    struct take *take = *state;
    take->squat_px = -70;
    take_stand(take, 30);
    take_jump(take, &BOB, ALL_THE_WAY, 0);
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    expect_plain(expect_jumps(take, 1), takeoff);
}

// It hangs from its head, so its soles sink as it stretches on the way up.
static void fits_a_sprite_that_stretches_from_its_top(void **state)
{
    struct take *take = *state;
    take->deforms = true;
    take->noise_px = 0.2;
    take->foot_lift_px[1] = take->body_lift_px[1] = -4;
    for (int i = 0; i < 4; i++) {
        struct flight flight = {0};
        take->air_pose = 1;
        take->squat_px = -4;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 18, 0);
        take->air_pose = take->squat_px = 0;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
    }
    const struct rule *rule = &take_analyse(take, TAKE_RATE)->models[0].rule;
    assert_near(rule->gravity_rise, PLAIN.gravity_rise, 0.005);
    assert_near(rule->gravity_fall, PLAIN.gravity_fall, 0.005);
    assert_near(rule->launch, PLAIN.launch, 0.1);
}

// All of them start just between two pictures, which must not pass for a game at half the rate.
static void takeoffs_in_step_between_pictures_keep_their_speed(void **state)
{
    struct take *take = *state;
    take->air_pose = 1;
    for (int i = 0; i < 3; i++) {
        take_stand(take, take_frame(take) % 2 == 0);
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    }
    take_thin_out(take, 0, 2);
    const struct model *model = take_analyse(take, TAKE_RATE / 2.0)->models;
    assert_near(model->takeoff_speed.value, 2 * PLAIN.launch + PLAIN.gravity_rise, 0.1);
}

static void legs_that_tuck_just_after_a_gap_count_in_a_noisy_height(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.01;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    hide(take, takeoff + 8, takeoff + 17);
    for (int frame = takeoff + 18; frame <= takeoff + 22; frame++)
        take_observation(take, frame)->foot_y -= 2;
    assert_near(take_analyse(take, TAKE_RATE)->jumps[0].height_px, PLAIN_HEIGHT_PX + 2, 0);
}

// By the feet, each flight would start and end under the ground. Noise has made three poses of it.
static void legs_that_hang_in_the_air_do_not_lower_the_rule(void **state G_GNUC_UNUSED)
{
    enum { HANG_PX = 8, AIR_POSES = 3 };
    for (int stride = 1; stride <= 3; stride++) {
        struct take take = take_new();
        for (int pose = 1; pose <= AIR_POSES; pose++)
            take.foot_lift_px[pose] = -HANG_PX;
        for (int jump = 0; jump < 6; jump++) {
            struct flight flight = {0};
            for (take.air_pose = 1; take.air_pose <= AIR_POSES; take.air_pose++)
                take_fly(&take, &PLAIN, &flight, ALL_THE_WAY,
                         take.air_pose < AIR_POSES ? 3 : INT_MAX, 0);
            take_stand(&take, 30);
        }
        take_thin_out(&take, 0, stride);
        const struct analysis *analysis = take_analyse(&take, (double)TAKE_RATE / stride);
        assert_near(analysis->article.height_px, PLAIN_HEIGHT_PX - HANG_PX, 1);
        assert_near(analysis->models[0].height_px, PLAIN_HEIGHT_PX, 1);
        take_free(&take);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(measures_a_jump_and_the_articles_figures),
        TAKE_TEST(follows_ledges_up_and_down),
        TAKE_TEST(slopes_stairs_ladders_and_lifts_are_not_jumps),
        TAKE_TEST(jumps_from_a_slope),
        TAKE_TEST(a_hop_of_three_pixels_is_a_jump),
        TAKE_TEST(jumps_again_on_the_tick_of_landing),
        TAKE_TEST(a_slow_launch_after_a_short_rest_is_placed_exactly),
        TAKE_TEST(a_clip_may_start_and_end_in_the_air),
        TAKE_TEST(cuts_and_teleports_are_not_jumps),
        TAKE_TEST(takes_the_height_from_the_standing_foot),
        TAKE_TEST(fits_the_body_through_changes_of_pose),
        TAKE_TEST(sees_through_flicker_and_stray_frames),
        TAKE_TEST(a_hidden_apex_raises_the_drop_as_it_does_the_height),
        TAKE_TEST(a_top_that_is_long_out_of_sight_is_traced_from_both_sides),
        TAKE_TEST(a_top_beyond_the_edge_of_the_picture_is_no_ceiling),
        TAKE_TEST(each_of_hundreds_of_poses_has_its_own_offset),
        TAKE_TEST(noise_invents_nothing),
        TAKE_TEST(a_track_with_nothing_in_it_has_no_jumps),
        TAKE_TEST(a_takeoff_in_the_last_tick_of_a_gap),
        TAKE_TEST(a_first_step_hidden_by_a_pose_does_not_make_a_jump_short),
        TAKE_TEST(the_bob_of_a_large_sprite_is_no_jump),
        TAKE_TEST(fits_a_sprite_that_stretches_from_its_top),
        TAKE_TEST(takeoffs_in_step_between_pictures_keep_their_speed),
        TAKE_TEST(legs_that_tuck_just_after_a_gap_count_in_a_noisy_height),
        TAKE_TEST(legs_that_hang_in_the_air_do_not_lower_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
