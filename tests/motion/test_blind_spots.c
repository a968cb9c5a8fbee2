// Frames in doubt draw a warning where a number may depend on them, and a remark elsewhere.
#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};

// Three jumps. Returns the takeoff of the last, which is followed by half a second of standing.
static int jump_thrice(struct take *take)
{
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    return take_jump(take, &PLAIN, ALL_THE_WAY, 0);
}

static void mark(struct take *take, enum sighting sighting, int first, int count)
{
    for (int frame = first; frame < first + count; frame++)
        take_observation(take, frame)->sighting = sighting;
}

static void expect_only_remark(struct take *take, const char *code)
{
    take_analyse(take, TAKE_RATE);
    assert_int_equal(take->notes.warnings.count, 0);
    assert_true(notes_has(&take->notes.remarks, code));
}

static void expect_warning(struct take *take, const char *code)
{
    take_analyse(take, TAKE_RATE);
    assert_true(notes_has(&take->notes.warnings, code));
}

static void cover_on_level_ground_or_in_an_explained_jump(void **state)
{
    struct take *take = *state;
    mark(take, SIGHTING_INFERRED, jump_thrice(take) + 6, 8);
    mark(take, SIGHTING_INFERRED, 10, 8);
    expect_only_remark(take, "sprite-bridged");
}

static void cover_in_a_fall(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    int edge = take_frame(take);
    take_fall(take, &PLAIN, 96);
    mark(take, SIGHTING_INFERRED, edge + 14, 8);
    expect_warning(take, "sprite-hidden");
}

static void a_player_lost_on_the_ground_may_have_jumped(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    mark(take, SIGHTING_LOST, 0, 12);
    for (int frame = 0; frame < 12; frame++)
        take_observation(take, frame)->change = 30;
    expect_warning(take, "sprite-lost");
}

static void a_black_screen_at_the_start_holds_no_jump(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    mark(take, SIGHTING_LOST, 0, 12);
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 3);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void a_jump_whose_top_is_cut_out_of_the_recording(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    struct flight flight = {0};
    take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 10, 0);
    take_move(take, -flight.height_px / 5, 5);
    mark(take, SIGHTING_INFERRED, take_frame(take) - 4, 4);
    take_stand(take, 30);
    expect_warning(take, "jump-hidden");
}

static void two_frames_lost_at_the_end_hold_no_jump(void **state)
{
    struct take *take = *state;
    jump_thrice(take);
    mark(take, SIGHTING_LOST, take_frame(take) - 1, 2);
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 3);
    assert_int_equal(take->notes.warnings.count, 0);
}

static void one_doubt_about_the_camera(void **state)
{
    struct take *take = *state;
    take_observation(take, jump_thrice(take) + 6)->camera_in_doubt = true;
    expect_only_remark(take, "camera-close-call");
}

static void a_run_of_doubts_about_the_camera(void **state)
{
    struct take *take = *state;
    int takeoff = jump_thrice(take);
    for (int frame = takeoff + 4; frame < takeoff + 12; frame += 2)
        take_observation(take, frame)->camera_in_doubt = true;
    expect_warning(take, "camera-unsure");
}

static void a_pose_that_trails_scenery_below_the_foot(void **state)
{
    struct take *take = *state;
    take->air_pose = 1;
    take->foot_lift_px[1] = -14;
    jump_thrice(take);
    expect_warning(take, "foot-unsure");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(cover_on_level_ground_or_in_an_explained_jump),
        TAKE_TEST(cover_in_a_fall),
        TAKE_TEST(a_player_lost_on_the_ground_may_have_jumped),
        TAKE_TEST(a_black_screen_at_the_start_holds_no_jump),
        TAKE_TEST(a_jump_whose_top_is_cut_out_of_the_recording),
        TAKE_TEST(two_frames_lost_at_the_end_hold_no_jump),
        TAKE_TEST(one_doubt_about_the_camera),
        TAKE_TEST(a_run_of_doubts_about_the_camera),
        TAKE_TEST(a_pose_that_trails_scenery_below_the_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
