// The user's marks rule, and change nothing else.
#include "e2e/fixture.h"
#include "marks/footholds.h"
#include "marks/overlay.h"

enum { SEED = 5, MARGIN_FRAMES = 3 };

static void write_marks(const GArray *marks)
{
    g_autofree char *csv = marks_csv(marks);
    assert_true(g_file_set_contents("marks.csv", csv, -1, NULL));
}

// As a hand would: up to a pixel off.
static void mark_jump(const struct game *game, int jump, GArray *marks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED + jump);
    for (int frame = game->jumps[jump].takeoff - MARGIN_FRAMES;
         frame <= game->jumps[jump].landing + MARGIN_FRAMES; frame++) {
        struct point foot = game->truth[frame].foot;
        foot.x += g_rand_int_range(random, -1, 2);
        foot.y += g_rand_int_range(random, -1, 2);
        marks_add(marks, (struct mark){frame, foot.x + I * foot.y, NAN, false, false});
    }
}

static double cell(const struct result *result, int row, const char *column)
{
    return g_ascii_strtod(result_cell(result, row, column), NULL);
}

static void assert_like(const struct result *result, const struct result *tracked)
{
    static const char *const figures[] = {"models.0.launch.value", "models.0.gravity_rise.value",
                                          "jumps.0.height_px"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        assert_near(result_number(result, figures[i]) / result_number(tracked, figures[i]), 1,
                    0.07);
}

static void a_jump_marked_by_hand_gives_the_rule(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    mark_jump(article, 0, marks);
    write_marks(marks);
    struct result tracked = measure_clip("article.avi " ARTICLE_BOX);
    struct result alone = measure_clip("article.avi --marks marks.csv --marks-only --frames key");
    struct result laid_over = measure_clip("article.avi --marks marks.csv");
    assert_like(&alone, &tracked);
    assert_like(&laid_over, &tracked);
    assert_false(result_has_note(&alone, "warnings", "sprite-lost"));
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        assert_near(cell(&alone, FOOTHOLD_FRAMES + (int)i, "foot_y"), cimag(mark->foot), 0);
        assert_near(cell(&laid_over, mark->frame, "foot_y"), cimag(mark->foot), 0);
    }
    result_free(&tracked);
    result_free(&alone);
    result_free(&laid_over);
}

static void marks_from_takeoff_to_landing_do_with_a_warning(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    for (int frame = article->jumps[0].takeoff; frame <= article->jumps[0].landing; frame++) {
        struct point foot = article->truth[frame].foot;
        marks_add(marks, (struct mark){frame, foot.x + I * foot.y, NAN, false, false});
    }
    write_marks(marks);
    struct result result = measure_clip("article.avi --marks marks.csv --marks-only");
    assert_near(result_number(&result, "article.height_px"), 64, 0);
    assert_true(result_has_note(&result, "warnings", "sprite-lost"));
    result_free(&result);
    struct outcome outcome =
        run_jumpscope("measure article.avi --marks marks.csv --marks-only --unit heights -q");
    assert_non_null(strstr(outcome.err, "--unit heights was not used"));
    outcome_free(&outcome);
}

static void scrolling_is_taken_out_of_marks_alone(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    for (int frame = 0; frame < cavern->tick_count; frame++) {
        struct point foot = cavern->truth[frame].foot;
        marks_add(marks, (struct mark){frame, foot.x + I * foot.y, NAN, false, false});
    }
    write_marks(marks);
    struct result tracked = measure_clip("cavern.avi --at 30 --sprite 46,111,20,26");
    struct result alone = measure_clip("cavern.avi --marks marks.csv --marks-only");
    double furthest_px = 0;
    for (int frame = 0; frame < cavern->tick_count; frame++) {
        furthest_px = fmax(furthest_px, fabs(cell(&alone, frame, "camera_y")));
        assert_near(cell(&alone, frame, "camera_y"), cell(&tracked, frame, "camera_y"), 1);
    }
    assert_true(furthest_px > 8);
    result_free(&tracked);
    result_free(&alone);
}

static GArray *mark_all_jumps(const struct game *game)
{
    GArray *marks = marks_new();
    for (int jump = 0; jump < game->jump_count; jump++)
        mark_jump(game, jump, marks);
    return marks;
}

static void a_zoom_is_taken_out_of_marks_alone(void **state G_GNUC_UNUSED)
{
    struct game *plain = two_jumps_zoomed(0);
    struct game *game = two_jumps_zoomed(0.3);
    g_autoptr(GArray) marks = mark_all_jumps(game);
    write_marks(marks);
    game_write_clip(game, "zoom.avi", NULL);
    struct result result = measure_clip("zoom.avi --marks marks.csv --marks-only");
    assert_near(result_number(&result, "jumps.0.height_px"), plain->jumps[0].height_px, 3);
    assert_near(result_number(&result, "jumps.1.height_px"), plain->jumps[1].height_px, 3);
    result_free(&result);
    game_free(game);
    game_free(plain);
}

// Under such a mark on a large player is more of the player, which stands still on screen.
static void a_mark_on_the_head_finds_the_level_under_a_locked_camera(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_LOCKED;
    options.rule.launch *= 0.65; // so that the ground stays in view
    options.script = "20 50J 10 50J 10";
    struct game *game = game_new(&options);
    g_autoptr(GArray) marks = mark_all_jumps(game);
    for (guint i = 0; i < marks->len; i++) {
        double complex *point = &marks_at(marks, i)->foot;
        *point = 4 * (*point - 8 - I * (96 + game->truth[0].box.height - 1));
    }
    write_marks(marks);
    game_write_clip(
        game, "close.mkv",
        "-vf format=rgb24,crop=128:96:8:96,scale=iw*4:ih*4:flags=neighbor " LOSSLESS_RGB);
    struct result result = measure_clip("close.mkv --scale 1 --marks marks.csv --marks-only");
    assert_near(result_number(&result, "jumps.0.height_px") / 4, game->jumps[0].height_px, 2);
    result_free(&result);
    game_free(game);
}

static void a_mark_is_good_to_a_video_pixel(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    marks_add(marks, (struct mark){.foot = 9 + 9 * I, .scenery = NAN});
    for (int scale = 1; scale <= 2; scale++) {
        struct observation observation = {.pose = NO_POSE};
        overlay_marks(&(struct track){.observations = &observation, .count = 1}, marks, scale);
        assert_near(observation.sigma_px * scale, 1, 0);
    }
}

// The picture stands still, and the marks say that the camera follows the player.
static void a_mark_on_the_scenery_sets_the_scroll(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    for (int frame = 0; frame <= article->jumps[0].landing + MARGIN_FRAMES; frame++) {
        int risen_px = article->truth[0].foot.y - article->truth[frame].foot.y;
        marks_add(marks,
                  (struct mark){frame, 90 + 120 * I, 30 + (100 + risen_px) * I, false, false});
    }
    write_marks(marks);
    struct result result = measure_clip("article.avi --marks marks.csv --marks-only");
    assert_near(result_number(&result, "jumps.0.height_px"), 64, 1);
    result_free(&result);
}

static void a_far_mark_moves_no_other_frame(void **state G_GNUC_UNUSED)
{
    assert_true(
        g_file_set_contents("marks.csv", "My marks\r\n\r\nFrame;X;Y\r\n10;200,0;30\r\n", -1, NULL));
    struct result tracked = measure_clip("article.avi " ARTICLE_BOX);
    struct result marked =
        measure_clip("article.avi " ARTICLE_BOX " --marks marks.csv --fix 12=9,9");
    for (int frame = 0; frame < article->tick_count; frame++)
        assert_near(cell(&marked, frame, "foot_y"),
                    frame == 10   ? 30
                    : frame == 12 ? 9
                                  : cell(&tracked, frame, "foot_y"),
                    0);
    result_free(&tracked);
    result_free(&marked);
}

static void a_jump_can_be_left_out(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) marks = marks_new();
    for (int frame = meadow->jumps[0].takeoff; frame <= meadow->jumps[0].landing; frame++)
        marks_add(marks, (struct mark){frame, NAN, NAN, .left_out = true});
    write_marks(marks);
    struct result result = measure_clip("meadow.avi " MEADOW_BOX " --marks marks.csv");
    assert_near(result_number(&result, "jumps.0.takeoff_frame"), meadow->jumps[1].takeoff, 0);
    assert_false(result_has_note(&result, "warnings", "sprite-lost"));
    result_free(&result);
}

// The second jump is let go early, so only the user's word can make it the full one.
static void a_jump_can_be_called_full(void **state G_GNUC_UNUSED)
{
    g_autofree char *csv =
        g_strdup_printf("frame,x,y,full\n1,,,1\n%d,,,1\n", meadow->jumps[1].apex);
    assert_true(g_file_set_contents("marks.csv", csv, -1, NULL));
    struct result result = measure_clip("meadow.avi " MEADOW_BOX " --marks marks.csv");
    double height_px = meadow->jumps[1].height_px;
    assert_true(height_px < meadow->jumps[0].height_px - 10);
    assert_near(result_number(&result, "article.height_px"), height_px, 0);
    assert_near(result_number(&result, "models.0.height_px"), height_px, 2);
    assert_true(result_has_note(&result, "remarks", "marks-unused"));
    result_free(&result);
}

static void a_pin_anywhere_on_the_player_keeps_the_height(void **state G_GNUC_UNUSED)
{
    static const char *const pins[] = {"52,132", "56,122"}; // the back shoe, and the body
    for (size_t i = 0; i < G_N_ELEMENTS(pins); i++) {
        struct result result =
            measure_clip("cavern.avi --sprite 45,110,23,29 --at 30 --foot %s", pins[i]);
        assert_near(result_number(&result, "article.height_px"), 63, 0);
        result_free(&result);
    }
}

static void bad_marks_are_named(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text;
        int status;
        const char *words;
    } cases[] = {
        {"a,b\n1,2\n", STATUS_FILE, "frame, x and y"},
        {"frame,x,y\n1,left,2\n", STATUS_FILE, "'left' for x in row 2"},
        {"frame,x,y\n1,,2\n", STATUS_FILE, "half a point"},
        {"frame,x,y\n1.5,2,2\n", STATUS_FILE, "whole number"},
        {"frame,x,y\n1,900,2\n", STATUS_USAGE, "outside the picture"},
        {"frame,x,y\n9000,2,2\n", STATUS_USAGE, "past the end"},
        {"frame,x,y\n1,2,2\n", STATUS_NOTHING, "no jump"},
        {"frame,x,y\n", STATUS_NOTHING, "no jump"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(g_file_set_contents("marks.csv", cases[i].text, -1, NULL));
        struct outcome outcome =
            run_jumpscope("measure article.avi --marks marks.csv --marks-only -o bad");
        assert_int_equal(outcome.status, cases[i].status);
        assert_non_null(strstr(outcome.err, cases[i].words));
        outcome_free(&outcome);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_marked_by_hand_gives_the_rule),
        cmocka_unit_test(marks_from_takeoff_to_landing_do_with_a_warning),
        cmocka_unit_test(scrolling_is_taken_out_of_marks_alone),
        cmocka_unit_test(a_zoom_is_taken_out_of_marks_alone),
        cmocka_unit_test(a_mark_on_the_head_finds_the_level_under_a_locked_camera),
        cmocka_unit_test(a_mark_is_good_to_a_video_pixel),
        cmocka_unit_test(a_mark_on_the_scenery_sets_the_scroll),
        cmocka_unit_test(a_far_mark_moves_no_other_frame),
        cmocka_unit_test(a_jump_can_be_left_out),
        cmocka_unit_test(a_jump_can_be_called_full),
        cmocka_unit_test(a_pin_anywhere_on_the_player_keeps_the_height),
        cmocka_unit_test(bad_marks_are_named),
    };
    return cmocka_run_group_tests(tests, fixture_enter, fixture_leave);
}
