// The tracker against what misleads it: look-alikes, cover, poor boxes and damaged pictures.
#include "support/check.h"
#include "support/shell.h"
#include "track/chase.h"

// clang-format off
static const char *const GARDEN[]     = {" bfP f b f", "##########", "##########", NULL};
static const char *const RIVAL[]      = {" P     L  ", "##########", "##########", NULL};
static const char *const NEAR_RIVAL[] = {"  P  L    ", "##########", "##########", NULL};
static const char *const NEXT_DOOR[]  = {"  P L     ", "##########", "##########", NULL};
static const char *const BEETLE[]     = {"  P E     ", "##########", "##########", NULL};
static const char *const THICKET[]    = {" bbfPfbb  ", "##########", "##########", NULL};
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
static const char *const LOW_ROOF[] = {
    "     XXXXX",
    "          ",
    "          ",
    "  P       ",
    "##########",
    "##########",
    NULL,
};
// clang-format on

static const char TWO_JUMPS[] = "6 14R 34RJ 4 14L 34LJ 4";

static void h264_leaves_the_foot_within_a_pixel(void **state)
{
    (void)state;
    struct chase chase =
        chase_record(chase_stage(GARDEN, TWO_JUMPS), LIBX264 "-pix_fmt yuv420p -crf 23");
    chase_run(&chase, chase_request(&chase, 0, 2));
    assert_true(chase.track.noisy);
    assert_false(chase.track.deforms);
    for (int frame = 0; frame < chase.track.count; frame++) {
        const struct observation *observation = chase_observation(&chase, frame);
        assert_int_equal(observation->sighting, SIGHTING_SEEN);
        assert_near(observation->foot_y, chase.game->truth[frame].foot.y, 1);
        assert_near(observation->camera_y, 0, 0.5);
    }
    chase_free(&chase);
}

static void expect_inferred_between_its_neighbours(const struct chase *chase, int frame)
{
    const struct observation *observation = chase_observation(chase, frame);
    const struct game_truth *truth = &chase->game->truth[frame];
    assert_int_equal(observation->sighting, SIGHTING_INFERRED);
    assert_in_range(observation->foot_y, MIN(truth[-1].foot.y, truth[1].foot.y) - 1,
                    MAX(truth[-1].foot.y, truth[1].foot.y) + 1);
    assert_near(observation->box.x, truth->box.x, 2);
}

static void flicker_with_a_look_alike_in_view(void **state)
{
    (void)state;
    struct game_options options = chase_stage(RIVAL, "6 34J 10R 34RJ 4 34LJ 4");
    options.rule.crouch_ticks = 0;
    options.flicker_from = 44;
    options.flicker_to = 120;
    struct chase chase = chase_record(options, NULL);
    const int seeds[] = {0, chase.game->tick_count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        for (int frame = 0; frame < chase.track.count; frame++) {
            if (chase.game->truth[frame].visible)
                expect_foot(&chase, frame);
            else
                expect_inferred_between_its_neighbours(&chase, frame);
        }
    }
    chase_free(&chase);
}

// The foot is right in full view, and `status` where nothing shows. Returns how often that is.
static int expect_out_of_view(const struct chase *chase, enum sighting status)
{
    int count = 0;
    for (int frame = 0; frame < chase->track.count; frame++) {
        const struct game_truth *truth = &chase->game->truth[frame];
        const struct observation *observation = chase_observation(chase, frame);
        int columns = columns_in_view(chase->game, frame);
        if (columns == truth->box.width)
            expect_foot(chase, frame);
        else if (observation->sighting != SIGHTING_LOST)
            assert_near(observation->foot_y, truth->foot.y, 2);
        if (columns == 0) {
            assert_int_equal(observation->sighting, status);
            count++;
        }
    }
    return count;
}

static void infers_the_arc_behind_brief_cover(void **state)
{
    (void)state;
    struct game_options options = chase_stage(WALL, "6 38J 4R 38RJ 4");
    options.rule.gravity_fall = options.rule.gravity_rise;
    options.rule.run_speed = 2;
    struct chase chase = chase_record(options, NULL);
    assert_int_equal(columns_in_view(chase.game, chase.game->jumps[1].apex + 1), 0);
    chase_run(&chase, chase_request(&chase, 0, 2));
    assert_true(expect_out_of_view(&chase, SIGHTING_INFERRED) > 4);
    chase_free(&chase);
}

static void loses_a_player_that_leaves_and_finds_it_again(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(BEETLE, "6 34J 40L 40 36R 34J 4"), NULL);
    const int seeds[] = {0, chase.game->tick_count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        assert_true(expect_out_of_view(&chase, SIGHTING_LOST) > 40);
    }
    chase_free(&chase);
}

static void flicker_right_beside_a_look_alike(void **state)
{
    (void)state;
    struct game_options options = chase_stage(NEAR_RIVAL, "6 34J 10R 34RJ 4 34LJ 4");
    options.flicker_from = 44;
    options.flicker_to = 120;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 0, 2));
    for (int frame = 0; frame < chase.track.count; frame++)
        if (chase.game->truth[frame].visible)
            expect_foot(&chase, frame);
    chase_free(&chase);
}

static void a_look_alike_does_not_stand_in_for_a_player_that_left(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(NEXT_DOOR, "6 34J 40L 40 36R 34J 4"), NULL);
    const int seeds[] = {0, chase.game->tick_count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        assert_true(expect_out_of_view(&chase, SIGHTING_LOST) > 40);
    }
    chase_free(&chase);
}

// The box is then 5 px too short for every other pose.
static void a_player_that_changes_colour_when_hurt(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, "6 14R 34RJ 4 14L 34LJ 4 34J 4");
    options.hurt_from = 30;
    options.hurt_to = 120;
    struct chase chase = chase_record(options, NULL);
    const int seeds[] = {0, 60};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        chase_run(&chase, chase_request(&chase, seeds[i], 2));
        expect_feet(&chase);
    }
    chase_free(&chase);
}

static void a_box_around_a_crouch(void **state)
{
    (void)state;
    struct chase chase = chase_record(chase_stage(GARDEN, "6 10R 34RJ 4"), NULL);
    int takeoff = chase.game->jumps[0].takeoff;
    assert_int_equal(chase.game->truth[takeoff].pose, GAME_CROUCH);
    for (int loose_px = 0; loose_px <= 8; loose_px += 8) {
        for (int seed = takeoff; seed <= takeoff + 1; seed++) {
            chase_run(&chase, chase_request(&chase, seed, loose_px));
            expect_feet(&chase);
        }
    }
    chase_free(&chase);
}

// The scenery behind the player never shows, and the noise must be measured all the same.
static void a_crouch_before_a_low_jump(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, "8 24J 4 24J 4");
    options.rule.launch = 2;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 0, 2));
    assert_false(chase.track.noisy);
    expect_feet(&chase);
    chase_free(&chase);
}

static void halved_or_dithered_colour_leaves_the_track_exact(void **state)
{
    (void)state;
    static const char *const encodings[] = {
        "-c:v ffv1 -pix_fmt yuv422p",
        "-c:v ffv1 -vf format=yuv422p,format=rgb555le,format=bgr0",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        struct chase chase = chase_record(chase_stage(GARDEN, TWO_JUMPS), encodings[i]);
        chase_run(&chase, chase_request(&chase, 0, 2));
        assert_false(chase.track.noisy);
        expect_feet(&chase);
        chase_free(&chase);
    }
}

static void pictures_dropped_at_a_fast_takeoff(void **state)
{
    (void)state;
    enum { FIRST_DROPPED = 7, DROPPED = 3 };
    struct game_options options = chase_stage(GARDEN, "7 34J 4");
    options.height = 208;
    options.rule = (struct game_rule){.launch = 12, .gravity_rise = 0.75, .gravity_fall = 0.75};
    struct chase chase =
        chase_record(options, "-c:v ffv1 -vsync passthrough -vf \"select='not(between(n,7,9))'\"");
    assert_true(chase_try(&chase, chase_request(&chase, 0, 2)));
    assert_int_equal(chase.track.count, chase.game->tick_count - DROPPED);
    for (int frame = 0; frame < chase.track.count; frame++) {
        int tick = frame < FIRST_DROPPED ? frame : frame + DROPPED;
        assert_int_equal(chase_observation(&chase, frame)->sighting, SIGHTING_SEEN);
        assert_near(chase_observation(&chase, frame)->foot_y, chase.game->truth[tick].foot.y, 0);
    }
    chase_free(&chase);
}

// In black and white, like the scenery. It stands for longer than the tracker looks
// ahead.
static void a_player_with_no_colour_of_its_own_that_waits(void **state G_GNUC_UNUSED)
{
    struct game_options options = chase_stage(GARDEN, "200 40J 10 40J 4");
    struct chase chase =
        chase_record(options, "-vf \"format=gray,lut='255*gt(val,120)'\" -c:v ffv1");
    chase_run(&chase, chase_request(&chase, 0, 2));
    for (int jump = 0; jump < 2; jump++)
        expect_foot(&chase, chase.game->jumps[jump].apex);
    chase_free(&chase);
}

// The box takes in flowers and ground, and is nine times as large as the player.
static void a_wide_box_around_a_player_that_waits(void **state G_GNUC_UNUSED)
{
    struct chase chase = chase_record(chase_stage(THICKET, "300 40J 10 40J 4"), NULL);
    chase_run(&chase, chase_request(&chase, 0, 24));
    expect_feet(&chase);
    chase_free(&chase);
}

// The block has the colours of the fox, and keeps under its feet on the way back.
static void a_platform_under_the_feet_is_no_part_of_the_player(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, "6 34J 4 40R 34J 4 40L 34J 4");
    options.rule.run_speed = 1;
    struct chase chase = chase_record(
        options,
        "-vf \"color=0xf88830:12x16:60,format=rgb24,pad=14:18:1:1:0x38203c[block];[in][block]"
        "overlay=211-n:80:format=rgb:shortest=1:enable='between(n,124,160)'\" -c:v utvideo");
    assert_near(chase.game->truth[140].foot.x, 211 - 140 + 7, 7);
    assert_int_equal(chase.game->truth[140].foot.y, 79);
    chase_run(&chase, chase_request(&chase, 0, 2));
    expect_feet(&chase);
    chase_free(&chase);
}

static void a_ceiling_that_the_sprite_stops_short_of_is_in_its_headroom(void **state)
{
    (void)state;
    struct game_options options = chase_stage(LOW_ROOF, "6 34J 4 34J 4 34J 4 45R 34J 4");
    options.sunk_px = 5;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 0, 2));
    const struct game_jump *jumps = chase.game->jumps;
    assert_int_equal(jumps[3].kind, GAME_BUMP);
    const unsigned char *contacts = chase_observation(&chase, jumps[3].apex)->contacts;
    assert_int_equal(contacts[SIDE_OVER], CONTACT_NOTHING);
    assert_int_equal(contacts[SIDE_HEADROOM], CONTACT_LEVEL);
    assert_int_equal(chase_observation(&chase, jumps[0].apex - 6)->contacts[SIDE_HEADROOM],
                     CONTACT_NOTHING);
    chase_free(&chase);
}

static void a_start_in_the_air_under_a_sky_that_drifts(void **state)
{
    (void)state;
    static const char *const level[] = {"  P             ", "################", "################",
                                        NULL};
    struct game_options options = chase_stage(level, "14 34J 30 34J 14");
    options.width = 256;
    options.height = 240;
    struct chase chase = chase_record(
        options, "-vf 'split[game][sky];[sky]trim=end_frame=1,scale=64:32,noise=alls=100,"
                 "scale=256:128:flags=neighbor,loop=-1:1,scroll=h=0.00390625[drifting];"
                 "[game][drifting]overlay=shortest=1:format=yuv444' -c:v ffv1");
    chase_run(&chase, chase_request(&chase, 24, 2));
    for (int frame = 0; frame < chase.track.count; frame++)
        assert_near(chase_observation(&chase, frame)->camera_x, 0, 0);
    chase_free(&chase);
}

static void a_start_in_the_air_before_a_ledge_that_scrolls_in(void **state)
{
    (void)state;
    // clang-format off
    static const char *const level[] = {"                     ========== ",
                                        "       P                        ",
                                        "################################",
                                        "################################", NULL};
    // clang-format on
    struct game_options options = chase_stage(level, "4 40R 36RJ 30R");
    options.width = 256;
    options.height = 160;
    options.rule.launch = 5;
    options.rule.run_speed = 3;
    options.parallax = true;
    options.camera = GAME_CAMERA_FOLLOWS;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 53, 2));
    int last = chase.track.count - 1;
    assert_near(chase_observation(&chase, last)->camera_x - chase_observation(&chase, 0)->camera_x,
                chase.game->truth[last].view.x - chase.game->truth[0].view.x, 0);
    chase_free(&chase);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(h264_leaves_the_foot_within_a_pixel),
        cmocka_unit_test(flicker_with_a_look_alike_in_view),
        cmocka_unit_test(infers_the_arc_behind_brief_cover),
        cmocka_unit_test(loses_a_player_that_leaves_and_finds_it_again),
        cmocka_unit_test(flicker_right_beside_a_look_alike),
        cmocka_unit_test(a_look_alike_does_not_stand_in_for_a_player_that_left),
        cmocka_unit_test(a_player_that_changes_colour_when_hurt),
        cmocka_unit_test(a_box_around_a_crouch),
        cmocka_unit_test(a_crouch_before_a_low_jump),
        cmocka_unit_test(halved_or_dithered_colour_leaves_the_track_exact),
        cmocka_unit_test(pictures_dropped_at_a_fast_takeoff),
        cmocka_unit_test(a_player_with_no_colour_of_its_own_that_waits),
        cmocka_unit_test(a_wide_box_around_a_player_that_waits),
        cmocka_unit_test(a_platform_under_the_feet_is_no_part_of_the_player),
        cmocka_unit_test(a_ceiling_that_the_sprite_stops_short_of_is_in_its_headroom),
        cmocka_unit_test(a_start_in_the_air_under_a_sky_that_drifts),
        cmocka_unit_test(a_start_in_the_air_before_a_ledge_that_scrolls_in),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
