// Smooth art, cameras that zoom, and art that moves in finer steps than it is drawn in.
#include "e2e/fixture.h"

static void expect_heights(const struct result *result, const struct game *game, double scale,
                           double slack_px)
{
    for (int i = 0; i < game->jump_count; i++) {
        g_autofree char *path = g_strdup_printf("jumps.%d.height_px", i);
        assert_near(result_number(result, path), scale * game->jumps[i].height_px, slack_px);
    }
}

static void a_camera_that_zooms(void **state G_GNUC_UNUSED)
{
    struct game *plain = two_jumps_zoomed(0);
    struct game *game = two_jumps_zoomed(0.3);
    game_write_clip(game, "zoom.avi", NULL);
    struct recording recording = {.game = game, .lossy = true};
    g_autofree char *box = sprite_options(&recording, 100);
    struct result result = measure_clip("zoom.avi %s", box);
    assert_true(result_has_note(&result, "remarks", "allowed-for"));
    expect_heights(&result, plain, 1, 1.5);
    assert_true(foot_is_right(&result, 130, &recording, 2));
    result_free(&result);
    game_free(game);
    game_free(plain);
}

static void an_editor_that_zooms_slowly_into_pixel_art(void **state G_GNUC_UNUSED)
{
    struct game *game = two_jumps_zoomed(0);
    game_write_clip(game, "plain.avi", NULL);
    run_ffmpeg(
        "-i plain.avi -vf scale=iw*4:ih*4:flags=neighbor,zoompan=z=1+on/500:x=0:y=ih-ih/zoom:"
        "d=1:fps=60:s=%dx%d -g 10 -crf 18 " X264 " closer.mp4",
        2 * game->options.width, 2 * game->options.height);
    struct result result = measure_clip("closer.mp4");
    assert_near(result_number(&result, "game.scale_y"), 2, 0.01);
    expect_heights(&result, game, 1, 1.5);
    result_free(&result);
    game_free(game);
}

static void art_that_moves_by_half_its_pixels(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i article.avi -frames:v 90 -vf format=rgb24,scale=iw*4:ih*4:flags=neighbor,"
               "crop=iw/2:ih-8:0:'2*mod(trunc(n/2)\\,2)' " LOSSLESS_RGB " halves.mkv");
    struct result result = measure_clip("halves.mkv --sprite 320,748,64,88");
    assert_true(result_has_note(&result, "remarks", "allowed-for"));
    assert_near(result_number(&result, "game.scale_y"), 2, 0);
    assert_near(result_number(&result, "jumps.0.height_px"), 2 * article->jumps[0].height_px, 0);
    result_free(&result);
}

static void assert_the_meadows_rule(const struct result *result, double scale)
{
    struct game_rule rule = game_meadow().rule;
    assert_near(result_number(result, "models.0.launch.value") / scale, rule.launch,
                0.04 * rule.launch);
    assert_true(result_number(result, "models.0.gravity_rise.low") / scale <= rule.gravity_rise);
    assert_true(result_number(result, "models.0.gravity_rise.high") / scale >= rule.gravity_rise);
    assert_near(result_number(result, "article.height_px") / scale, 57, 1.5);
}

static void the_modern_sample_unaided(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = source_path("samples/modern.mp4");
    g_autofree char *quoted = g_shell_quote(path);
    struct result result = measure_clip("%s", quoted);
    assert_the_meadows_rule(&result, 1);
    // The stretch makes the fast frames doubtful, and only they show these.
    struct game_rule rule = game_meadow().rule;
    assert_near(result_number(&result, "models.0.terminal.value"), rule.terminal, 0.15);
    assert_near(result_number(&result, "models.0.gravity_fall.value"), rule.gravity_fall, 0.02);
    assert_no_warning(&result);
    result_free(&result);
}

// It is searched and tracked at a fraction of its size, and still reported in its own pixels.
static void a_large_picture_without_a_grid(void **state G_GNUC_UNUSED)
{
    const double scale = 5;
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_EASED;
    options.script = "12 45J 12 45J 12 45J 8";
    struct game *game = game_new(&options);
    game_write_clip(game, "large.mp4",
                    "-vf scale=iw*5:ih*5,gblur=sigma=3 " LIBX264
                    "-preset ultrafast -pix_fmt yuv420p");
    struct recording recording = {game, .scale_x = scale, .scale_y = scale, .lossy = true};
    g_autofree char *box = sprite_options(&recording, 60);
    const char *const hints[] = {box, "--at 60"};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        struct result result = measure_clip("large.mp4 %s", hints[i]);
        assert_string_equal(result_text(&result, "game.scale_source"), "unknown");
        assert_the_meadows_rule(&result, scale);
        assert_true(foot_is_right(&result, 30, &recording, 1.5));
        result_free(&result);
    }
    game_free(game);
}

// The hills behind the box pass for the ground, and keep within a pixel of its every step.
static void an_eased_camera_with_a_box_in_mid_air(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_EASED;
    options.theme = GAME_DARK;
    options.script = "12 52J 9 10R 52RJ 12";
    struct game *game = game_new(&options);
    game_write_clip(game, "eased.avi", NULL);
    // On the way up, the top of the jump comes first, and must not pass for a stand.
    for (int early = 0; early <= 12; early += 6) {
        g_autofree char *box =
            sprite_options(&(struct recording){.game = game}, game->jumps[0].apex - early);
        struct result result = measure_clip("eased.avi %s", box);
        expect_heights(&result, game, 1, 1);
        result_free(&result);
    }
    game_free(game);
}

// The box that the report gives is in the video's pixels, though the figures are not.
static void a_zoom_leaves_the_players_box_where_it_was_drawn(void **state G_GNUC_UNUSED)
{
    struct game *game = two_jumps_zoomed(0.3);
    game_write_clip(game, "zoom.avi", NULL);
    struct box box = box_grown(game->truth[130].box, 2, 2);
    struct result result =
        measure_clip("zoom.avi --sprite %d,%d,%d,%d --at 130", box.x, box.y, box.width, box.height);
    assert_near(result_number(&result, "player.box.x"), box.x, 1);
    assert_near(result_number(&result, "player.box.y"), box.y, 1);
    assert_near(result_number(&result, "player.box.height"), box.height, 1);
    result_free(&result);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_modern_sample_unaided),
        cmocka_unit_test(a_large_picture_without_a_grid),
        cmocka_unit_test(a_camera_that_zooms),
        cmocka_unit_test(an_editor_that_zooms_slowly_into_pixel_art),
        cmocka_unit_test(an_eased_camera_with_a_box_in_mid_air),
        cmocka_unit_test(art_that_moves_by_half_its_pixels),
        cmocka_unit_test(a_zoom_leaves_the_players_box_where_it_was_drawn),
    };
    return cmocka_run_group_tests(tests, fixture_enter, fixture_leave);
}
