// The tracker as a whole, frame by frame against the test game's truth.
#include "support/check.h"
#include "support/shell.h"
#include "track/chase.h"

#include <string.h>

enum {
    POSE_COUNT = GAME_FALL + 1,
    WINDOW_FRAMES = 128,
    BATCH_FRAMES = 1024,
};

// clang-format off
static const char *const GARDEN[]   = {" bfP f b f", "##########", "##########", NULL};
static const char *const PUMPKINS[] = {"  oPo  o  ", "##########", "##########", NULL};
static const char *const WALL[] = {
    "     ||   ",
    "     ||   ",
    "     ||   ",
    "     ||   ",
    "  P  ||   ",
    "##########",
    "##########",
    NULL,
};
static const char *const DEEP_GROUND[] = {
    " bf P f b f",
    "###########",
    "###########",
    "###########",
    "###########",
    NULL,
};
// clang-format on

// Every pose, facing each way.
static const char TOUR[] = "6 14R 34RJ 4 14L 34LJ 4";

// Each of the game's drawings is one pose of the track, mirrored when the player turns.
static void expect_one_pose_for_each_drawing(const struct chase *chase)
{
    const struct observation *firsts[POSE_COUNT] = {0};
    for (int i = 0; i < chase->track.count; i++) {
        const struct observation *observation = &chase->track.observations[i];
        const struct game_truth *truth = &chase->game->truth[observation->frame];
        if (!firsts[truth->pose])
            firsts[truth->pose] = observation;
        const struct observation *first = firsts[truth->pose];
        const struct game_truth *first_truth = &chase->game->truth[first->frame];
        if (observation->pose != first->pose)
            fail_msg("frames %d and %d have different poses", first->frame, observation->frame);
        assert_int_equal(observation->mirrored != first->mirrored,
                         truth->mirrored != first_truth->mirrored);
        assert_near(observation->body_y - truth->anchor.y, first->body_y - first_truth->anchor.y,
                    0);
    }
    for (int pose = 0; pose < POSE_COUNT; pose++)
        assert_non_null(firsts[pose]);
    assert_int_equal(chase->track.pose_count, POSE_COUNT);
}

static void cuts_out_every_pose_facing_either_way(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, TOUR);
    options.theme = GAME_DARK;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 0, 2));
    expect_feet(&chase);
    expect_poses(&chase);
    expect_one_pose_for_each_drawing(&chase);
    assert_false(chase.track.noisy);
    chase_free(&chase);
}

static void a_tight_or_loose_box_standing_running_or_in_the_air(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, "6 10R 34RJ 4"), NULL);
    const struct game_jump *jump = &chase.game->jumps[0];
    const int seeds[] = {0, 10, jump->apex, jump->apex + 6};
    const int loose_px[] = {0, 1, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(loose_px); j++) {
            chase_run(&chase, chase_request(&chase, seeds[i], loose_px[j]));
            expect_feet(&chase);
            expect_poses(&chase);
        }
    }
    chase_free(&chase);
}

// The noise is judged on a few frames, and each start picks others.
static void like_drawings_in_a_lossless_clip_are_no_noise(void **state)
{
    (void)state;
    struct game_options options = game_meadow();
    options.rule.run_speed = 2;
    options.status_bar = false;
    options.script = "40 30R 45RJ 25R 5RJ 55R 45RJ 25R 15 30L 45LJ 25L";
    struct chase chase = chase_record(options, "-c:v ffv1 -pix_fmt bgr0");
    const int firsts[] = {112, 147, 196};
    for (size_t i = 0; i < G_N_ELEMENTS(firsts); i++) {
        struct track_request request = chase_request(&chase, firsts[i], 2);
        request.first_frame = firsts[i];
        chase_run(&chase, request);
        assert_false(chase.track.noisy);
    }
    chase_free(&chase);
}

static void goes_back_through_several_windows_while_scrolling(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, "6 60R 34RJ 20R 34RJ 4 70L 34LJ 10L 34LJ 4");
    options.camera = GAME_CAMERA_FOLLOWS;
    options.parallax = true;
    struct chase chase = chase_record(options, NULL);
    // Three windowfuls lie before the seed, then one and a frame, then exactly one.
    const int seeds[] = {chase.game->tick_count - 1, WINDOW_FRAMES + 1, WINDOW_FRAMES};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        expect_feet(&chase);
        expect_one_pose_for_each_drawing(&chase);
    }

    struct track_request part = chase_request(&chase, 200, 2);
    part.first_frame = 50;
    part.last_frame = 240;
    chase_run(&chase, part);
    expect_feet(&chase);
    chase_free(&chase);
}

static void keeps_its_poses_from_one_batch_to_the_next(void **state)
{
    (void)state;
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < 11; i++)
        g_string_append_printf(script, "%s ", TOUR);
    struct chase chase = chase_record(chase_stage(GARDEN, script->str), NULL);
    assert_true(chase.game->tick_count > BATCH_FRAMES + 110);
    chase_run(&chase, chase_request(&chase, 0, 2));
    expect_feet(&chase);
    expect_poses(&chase);
    expect_one_pose_for_each_drawing(&chase);
    chase_free(&chase);
}

static void a_jump_too_low_to_leave_the_box(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, "8 24J 4 24J 4");
    options.rule.launch = 2;
    options.rule.crouch_ticks = 0;
    struct chase chase = chase_record(options, NULL);
    assert_in_range(chase.game->jumps[0].height_px, 6, chase.game->truth[0].box.height / 2);
    for (int loose_px = 0; loose_px <= 8; loose_px += 4) {
        chase_run(&chase, chase_request(&chase, 0, loose_px));
        expect_feet(&chase);
    }
    chase_free(&chase);
}

static void scenery_in_the_players_colours_stays_out_of_its_poses(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(PUMPKINS, "12 34J 6 30R 10 34J 4"), NULL);
    for (int loose_px = 0; loose_px <= 8; loose_px += 4) {
        chase_run(&chase, chase_request(&chase, 0, loose_px));
        expect_feet(&chase);
        expect_poses(&chase);
    }
    chase_free(&chase);
}

static void a_locked_camera_with_parallax(void **state)
{
    (void)state;
    struct game_options options = chase_stage(DEEP_GROUND, TOUR);
    options.height = 144;
    options.camera = GAME_CAMERA_LOCKED;
    options.parallax = true;
    struct chase chase = chase_record(options, NULL);
    const int seeds[] = {0, chase.game->tick_count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        expect_feet(&chase);
    }
    chase_free(&chase);
}

static void fixes_on_the_path_leave_the_track_alone(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(WALL, "6 34J 37R 40 26R 4"), NULL);
    enum { BEFORE_SEED = 10, HIDDEN = 96 };
    struct point near = chase.game->truth[BEFORE_SEED].foot;
    const struct fix fixes[] = {{BEFORE_SEED, {near.x, near.y - 1}},
                                {HIDDEN, chase.game->truth[HIDDEN].foot}};
    assert_int_equal(columns_in_view(chase.game, HIDDEN), 0);
    struct track_request request = chase_request(&chase, 20, 2);
    request.fixes = fixes;
    request.fix_count = G_N_ELEMENTS(fixes);
    chase_run(&chase, request);

    assert_int_equal(chase.notes.warnings.count, 0);
    for (int frame = 0; frame < chase.track.count; frame++) {
        if (columns_in_view(chase.game, frame) == chase.game->truth[frame].box.width)
            expect_foot(&chase, frame);
    }
    chase_free(&chase);
}

static void a_far_fix_moves_no_other_frame(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, TOUR), NULL);
    const struct fix fix = {10, {140, 20}};
    struct track_request request = chase_request(&chase, 0, 2);
    request.fixes = &fix;
    request.fix_count = 1;
    chase_run(&chase, request);
    for (int frame = 0; frame < chase.track.count; frame++)
        expect_foot(&chase, frame);
    chase_free(&chase);
}

static void a_foot_pinned_on_the_sole_does_not_sink_in_the_crouch(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, TOUR), NULL);
    struct track_request request = chase_request(&chase, 0, 2);
    request.foot_pinned = true;
    request.pin = (struct fix){0, chase.game->truth[0].foot};
    chase_run(&chase, request);
    for (int frame = 0; frame < chase.track.count; frame++)
        if (chase.game->truth[frame].grounded)
            assert_near(chase_observation(&chase, frame)->foot_y, request.pin.foot.y, 0);
    chase_free(&chase);
}

// The tip of the nose, which every drawing has.
static struct point nose(const struct game_truth *truth)
{
    return (struct point){truth->anchor.x + (truth->mirrored ? -8 : 7), truth->box.y + 8};
}

static void a_pinned_foot_stays_on_its_pixel_and_turns_with_the_player(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, TOUR), NULL);
    const int seeds[] = {0, chase.game->jumps[1].apex};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        struct track_request request = chase_request(&chase, seeds[i], 2);
        request.foot_pinned = true;
        request.pin = (struct fix){seeds[1], nose(&chase.game->truth[seeds[1]])};
        chase_run(&chase, request);
        for (int frame = 0; frame < chase.track.count; frame++) {
            struct point expected = nose(&chase.game->truth[frame]);
            assert_near(chase_observation(&chase, frame)->foot_x, expected.x, 0);
            assert_near(chase_observation(&chase, frame)->foot_y, expected.y, 0);
        }
    }
    chase_free(&chase);
}

static void refuses_empty_sky_and_a_frame_past_the_end(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, "6 34J"), NULL);
    struct track_request request = chase_request(&chase, 3, 0);
    request.seed_box = (struct box){84, 1, 16, 12};
    assert_false(chase_try(&chase, request));
    assert_int_equal(chase.failure.status, STATUS_NOTHING);
    assert_non_null(strstr(chase.failure.message, "frame 3"));
    assert_int_equal(chase.track.count, 0);

    request = chase_request(&chase, 0, 2);
    request.seed_frame = chase.game->tick_count;
    assert_false(chase_try(&chase, request));
    assert_int_equal(chase.failure.status, STATUS_USAGE);
    chase_free(&chase);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_out_every_pose_facing_either_way),
        cmocka_unit_test(a_tight_or_loose_box_standing_running_or_in_the_air),
        cmocka_unit_test(like_drawings_in_a_lossless_clip_are_no_noise),
        cmocka_unit_test(goes_back_through_several_windows_while_scrolling),
        cmocka_unit_test(keeps_its_poses_from_one_batch_to_the_next),
        cmocka_unit_test(a_jump_too_low_to_leave_the_box),
        cmocka_unit_test(scenery_in_the_players_colours_stays_out_of_its_poses),
        cmocka_unit_test(a_locked_camera_with_parallax),
        cmocka_unit_test(fixes_on_the_path_leave_the_track_alone),
        cmocka_unit_test(a_far_fix_moves_no_other_frame),
        cmocka_unit_test(a_foot_pinned_on_the_sole_does_not_sink_in_the_crouch),
        cmocka_unit_test(a_pinned_foot_stays_on_its_pixel_and_turns_with_the_player),
        cmocka_unit_test(refuses_empty_sky_and_a_frame_past_the_end),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
