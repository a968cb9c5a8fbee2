// The tracker on sprites that are not rigid pixel art, and on what clings to their feet.
#include "support/check.h"
#include "support/shell.h"
#include "track/chase.h"

// clang-format off
static const char *const GARDEN[] = {" bfP f b f", "##########", "##########", NULL};
// clang-format on

static const char JUMPS[] = "6 34J 14 10R 34RJ 14 10L 34LJ 14";
static const char H264[] = LIBX264 "-preset veryfast -pix_fmt yuv420p -crf 20";

static struct chase chase_look(enum game_look look, const char *encoding)
{
    struct game_options options = chase_stage(GARDEN, JUMPS);
    options.rule.crouch_ticks = 0;
    options.look = look;
    options.smooth = encoding != NULL;
    options.dust = true;
    struct chase chase = chase_record(options, encoding);
    chase_run(&chase, chase_request(&chase, 0, 2));
    return chase;
}

static void expect_feet_near(const struct chase *chase)
{
    int right = 0;
    for (int frame = 0; frame < chase->track.count; frame++) {
        const struct observation *observation = chase_observation(chase, frame);
        const struct game_truth *truth = &chase->game->truth[frame];
        assert_int_equal(observation->sighting, SIGHTING_SEEN);
        assert_near(observation->foot_y, truth->foot.y, 5);
        right += fabs(observation->foot_y - truth->foot.y) <= 1;
    }
    assert_in_range(100 * right / chase->track.count, 96, 100);
}

static double body_error_px(const struct chase *chase, int frame)
{
    return chase_observation(chase, frame)->body_y - chase->game->truth[frame].body_y -
           chase_observation(chase, 0)->body_y + chase->game->truth[0].body_y;
}

// As root mean squares: the body's error, and that error in units of the stated doubt.
static void expect_body(const struct chase *chase, double within_px)
{
    double squares_px = 0;
    double squares = 0;
    for (int frame = 0; frame < chase->track.count; frame++) {
        double error_px = body_error_px(chase, frame);
        squares_px += error_px * error_px;
        squares += pow(error_px / hypot(chase_observation(chase, frame)->sigma_px, 0.3), 2);
    }
    assert_near(sqrt(squares_px / chase->track.count), 0, within_px);
    assert_near(sqrt(squares / chase->track.count), 0, 1.5);
}

static void expect_deforming(enum game_look look, const char *encoding, double body_within_px)
{
    struct chase chase = chase_look(look, encoding);
    assert_true(chase.track.deforms);
    expect_feet_near(&chase);
    expect_body(&chase, body_within_px);
    chase_free(&chase);
}

static void a_squash_about_the_soles_does_not_move_the_body(void **state)
{
    (void)state;
    expect_deforming(GAME_SQUASHING, NULL, 0.7);
    expect_deforming(GAME_SQUASHING, H264, 0.7);
}

static void a_brief_stretch_under_noise_does_not_move_the_body(void **state)
{
    (void)state;
    expect_deforming(GAME_TWEENED, H264, 0.7);
}

static void a_somersault_has_its_foot_on_whatever_is_lowest(void **state)
{
    (void)state;
    expect_deforming(GAME_SOMERSAULT, H264, 1.2);
}

static void skeletons_pieces_lines_and_rectangles(void **state)
{
    (void)state;
    const enum game_look looks[] = {GAME_SKELETAL, GAME_PIECES, GAME_LINE_ART, GAME_RECTANGLE};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        struct chase chase = chase_look(looks[i], NULL);
        expect_feet_near(&chase);
        expect_body(&chase, 1.2);
        chase_free(&chase);
    }
}

static void a_shadow_and_dust_are_not_the_foot(void **state)
{
    (void)state;
    struct game_options options = chase_stage(GARDEN, JUMPS);
    options.shadow = options.dust = true;
    struct chase chase = chase_record(options, NULL);
    chase_run(&chase, chase_request(&chase, 0, 4));
    assert_false(chase.track.deforms);
    expect_feet(&chase);
    chase_free(&chase);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_squash_about_the_soles_does_not_move_the_body),
        cmocka_unit_test(a_brief_stretch_under_noise_does_not_move_the_body),
        cmocka_unit_test(a_somersault_has_its_foot_on_whatever_is_lowest),
        cmocka_unit_test(skeletons_pieces_lines_and_rectangles),
        cmocka_unit_test(a_shadow_and_dust_are_not_the_foot),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
