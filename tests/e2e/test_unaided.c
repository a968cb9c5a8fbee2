// Finding the player with no hint, where moving blobs alone do not show it.
#include "e2e/fixture.h"

#include "base/failure.h"

#include <string.h>

#define GIF_AT(step)                                                                               \
    "-vf framestep=" #step ",split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"

static const char *const FIELD[] = {" bf P f   b ", "############", "############", NULL};

static struct game_options field(enum game_look look, const char *script)
{
    struct game_options options = game_meadow();
    options.width = 192;
    options.height = 144;
    options.level = FIELD;
    options.look = look;
    options.script = script;
    return options;
}

// The box holds all of the player and little else, and no warning is about the choice.
static void assert_chosen(const struct result *result, const struct game *game, int ticks_per_frame)
{
    struct box truth =
        game->truth[ticks_per_frame * (int)result_number(result, "player.frame")].box;
    assert_near(result_number(result, "player.box.x"), truth.x - 1, 3);
    assert_near(result_number(result, "player.box.y"), truth.y - 1, 3);
    assert_near(result_number(result, "player.box.width"), truth.width + 2, 4);
    assert_near(result_number(result, "player.box.height"), truth.height + 2, 4);
    assert_false(result_has_note(result, "warnings", "player-unsure"));
}

static void assert_found(struct game_options options, const char *file, const char *encoding,
                         int ticks_per_frame)
{
    struct game *game = game_new(&options);
    game_write_clip(game, file, encoding);
    struct result result = measure_clip("%s", file);
    assert_chosen(&result, game, ticks_per_frame);
    result_free(&result);
    game_free(game);
}

static void a_gif_at_ten_frames_a_second(void **state)
{
    (void)state;
    assert_found(field(GAME_FOX, "30 42J 24 42RJ 24 42LJ 30"), "slow.gif", GIF_AT(6), 6);
}

// Only its upper and lower edges change from one frame to the next.
static void a_plain_rectangle_that_only_jumps(void **state)
{
    (void)state;
    struct game_options options = field(GAME_RECTANGLE, "20 60J 15 60J 20");
    options.rule = (struct game_rule){.launch = 3, .gravity_rise = 0.11, .gravity_fall = 0.11};
    assert_found(options, "plain.avi", NULL, 1);
}

static void a_player_in_pieces_is_one_sprite(void **state)
{
    (void)state;
    assert_found(field(GAME_PIECES, "20 42J 15 42RJ 20"), "pieces.avi", NULL, 1);
}

static void a_tiny_player_that_keeps_to_a_rule_is_measured(void **state G_GNUC_UNUSED)
{
    struct game_options options = field(GAME_FOX, "20 42J 20");
    options.height = 1200;
    struct game *game = game_new(&options);
    game_write_clip(game, "tiny.avi", NULL);
    struct result result = measure_clip("tiny.avi --crop 0,0,192,1200");
    assert_near(result_number(&result, "article.height_px"), game->jumps[0].height_px, 0);
    assert_true(result_has_note(&result, "warnings", "player-unsure"));
    result_free(&result);
    game_free(game);
}

static void one_jump_before_the_screen_shakes(void **state)
{
    (void)state;
    assert_found(field(GAME_FOX, "30 42J 10 30S 20"), "shake.avi", NULL, 1);
}

static void warns_when_only_a_look_alike_hops(void **state)
{
    (void)state;
    static const char *const RIVAL[] = {"  P       L ", "############", "############", NULL};
    struct game_options options = field(GAME_FOX, "660");
    options.level = RIVAL;
    struct game *game = game_new(&options);
    game_write_clip(game, "rival.avi", NULL);
    struct result result = measure_clip("rival.avi");
    assert_true(result_has_note(&result, "warnings", "player-unsure"));
    result_free(&result);
    game_free(game);
}

static void a_copy_in_a_minimap(void **state)
{
    (void)state;
    assert_found(field(GAME_FOX, "20 42J 15 42J 20"), "minimap.avi",
                 "-vf split[a][b];[b]scale=64:48[c];[a][c]overlay=124:20 -c:v utvideo", 1);
}

static void a_copy_in_the_blur_beside_the_game(void **state)
{
    (void)state;
    assert_found(field(GAME_FOX, "20 42J 15 42J 20"), "filled.avi",
                 "-vf split[a][b];[a]pad=iw:ih*2[c];[b]scale=iw*2:-1,gblur=3[d];[c][d]hstack "
                 "-c:v utvideo",
                 1);
}

static void quick_stops_at_a_good_grade(void **state)
{
    (void)state;
    g_autoptr(GString) script = g_string_new("20");
    for (int i = 0; i < 6; i++)
        g_string_append(script, " 50J 20 8J 45 50J 30");
    struct game_options options = field(GAME_FOX, script->str);
    struct game *game = game_new(&options);
    game_write_clip(game, "long.avi", NULL);
    struct result result = measure_clip("long.avi --quick");
    assert_true(result_has_note(&result, "remarks", "measured-in-part"));
    assert_in_range(result_number(&result, "track.seen"), 10 * options.fps,
                    game->tick_count - 2 * options.fps);
    assert_near(result_number(&result, "article.height_px"), game->jumps[0].height_px, 0);
    result_free(&result);
    game_free(game);
}

static void assert_nothing_measured(const char *clip_and_options, const char *cause)
{
    struct outcome outcome = run_jumpscope("measure %s -q", clip_and_options);
    assert_int_equal(outcome.status, STATUS_NOTHING);
    if (!strstr(outcome.err, cause))
        fail_msg("%s", outcome.err);
    outcome_free(&outcome);
}

static void write_field(const char *file, const char *script, const char *encoding)
{
    struct game_options options = field(GAME_FOX, script);
    options.camera = GAME_CAMERA_FIXED;
    options.status_bar = false;
    struct game *game = game_new(&options);
    game_write_clip(game, file, encoding);
    game_free(game);
}

static void a_player_that_only_walks_is_shown(void **state)
{
    (void)state;
    write_field("walk.avi", "10 40R 40L", NULL);
    assert_nothing_measured("walk.avi", "nothing was seen to jump");
    assert_true(g_file_test("walk.jumpscope/player.png", G_FILE_TEST_EXISTS));
    struct result result = result_read("walk.jumpscope");
    assert_near(result_number(&result, "track.seen"), 90, 0);
    result_free(&result);
}

static void a_still_picture(void **state)
{
    (void)state;
    write_field("still.avi", "30", NULL);
    assert_nothing_measured("still.avi", "no sprite was seen to move");
    assert_nothing_measured("still.avi --sprite 64,90,16,22", "nor leaves its place");
}

static void a_jump_behind_a_cover_is_not_denied(void **state)
{
    (void)state;
    write_field("covered.avi", "5 20R 42J 10",
                "-vf drawbox=w=iw:h=112:t=fill:c=gray:enable='gte(n\\,24)' -c:v utvideo");
    assert_nothing_measured("covered.avi --sprite 64,90,16,22", "first in frame 24");
}

// The camera rises with the player, so the still desktop must not pass for the level.
static void a_small_window_on_a_desktop(void **state G_GNUC_UNUSED)
{
    struct game_options options = field(GAME_FOX, "10 42J 10 42J 10");
    options.camera = GAME_CAMERA_LOCKED;
    options.parallax = false;
    struct game *game = game_new(&options);
    game_write_clip(game, "alone.avi", NULL);
    run_ffmpeg("-i alone.avi -filter_complex \"pad=iw+4:ih+26:2:24:navy[window];"
               "testsrc=960x540:60,trim=end_frame=1,loop=-1:1[desktop];"
               "[desktop][window]overlay=420:90:shortest=1:format=rgb\" " LOSSLESS_RGB
               " desktop.mkv");
    struct result result = measure_clip("desktop.mkv");
    assert_near(result_number(&result, "article.height_px"), 57, 0);
    result_free(&result);
    game_free(game);
}

static void a_test_card(void **state)
{
    (void)state;
    run_ffmpeg("-f lavfi -i testsrc2=s=256x192:r=30:d=4 " X264 " card.mp4");
    assert_nothing_measured("card.mp4", "nothing was seen to jump");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_at_ten_frames_a_second),
        cmocka_unit_test(a_plain_rectangle_that_only_jumps),
        cmocka_unit_test(a_player_in_pieces_is_one_sprite),
        cmocka_unit_test(a_tiny_player_that_keeps_to_a_rule_is_measured),
        cmocka_unit_test(one_jump_before_the_screen_shakes),
        cmocka_unit_test(warns_when_only_a_look_alike_hops),
        cmocka_unit_test(a_copy_in_a_minimap),
        cmocka_unit_test(a_copy_in_the_blur_beside_the_game),
        cmocka_unit_test(quick_stops_at_a_good_grade),
        cmocka_unit_test(a_player_that_only_walks_is_shown),
        cmocka_unit_test(a_still_picture),
        cmocka_unit_test(a_jump_behind_a_cover_is_not_denied),
        cmocka_unit_test(a_small_window_on_a_desktop),
        cmocka_unit_test(a_test_card),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
