// The files in samples/ are what the test game draws, and the game's truth is what it shows.
#include "support/check.h"
#include "support/samples.h"
#include "support/shell.h"

#include <string.h>

static size_t frame_size(const struct game *game)
{
    return (size_t)3 * game->options.width * game->options.height;
}

static void assert_clip_shows(const struct game *game, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    run_ffmpeg("-i %s -f rawvideo -pix_fmt rgb24 frames.rgb", quoted);
    g_autofree char *decoded = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("frames.rgb", &decoded, &size, NULL));
    assert_int_equal(size, game->tick_count * frame_size(game));

    g_autofree uint8_t *drawn = g_malloc(frame_size(game));
    for (int tick = 0; tick < game->tick_count; tick++) {
        game_draw_rgb(game, tick, drawn);
        if (memcmp(drawn, decoded + tick * frame_size(game), frame_size(game)) != 0)
            fail_msg("frame %d of %s is out of date: run `ninja -C build samples`", tick, path);
    }
}

static void samples_are_up_to_date(void **state)
{
    (void)state;
    g_autofree char *folder = source_path("samples");
    for (int i = 0; i < SAMPLE_CLIP_COUNT; i++) {
        struct game_options options = sample_clips[i].options();
        struct game *game = game_new(&options);
        g_autofree char *clip = g_strdup_printf("%s/%s.avi", folder, sample_clips[i].name);
        g_autofree char *results = g_strdup_printf("%s/%s.json", folder, sample_clips[i].name);
        g_autofree char *expected = game_expected_json(game);
        g_autofree char *stored = read_text(results);
        assert_string_equal(stored, expected);
        assert_clip_shows(game, clip);
        game_free(game);
    }
}

// The bounds of what differs between the tick as drawn and the same without the player. Only rows
// from `first_row` down are compared.
static struct box drawn_bounds(struct game *game, int tick, int first_row)
{
    g_autofree uint8_t *with = g_malloc(frame_size(game));
    g_autofree uint8_t *without = g_malloc(frame_size(game));
    game_draw_rgb(game, tick, with);
    game->truth[tick].visible = false;
    game_draw_rgb(game, tick, without);
    game->truth[tick].visible = true;

    struct box bounds = {0};
    for (int y = first_row; y < game->options.height; y++)
        for (int x = 0; x < game->options.width; x++) {
            int at = 3 * (y * game->options.width + x);
            if (memcmp(with + at, without + at, 3) != 0)
                bounds = box_around_both(bounds, (struct box){x, y, 1, 1});
        }
    return bounds;
}

static void the_truth_bounds_the_player_as_drawn(void **state)
{
    (void)state;
    struct game_options options = game_meadow();
    options.rule.crouch_ticks = 2;
    options.script = "2 12R 12L 40LJ 10";
    struct game *game = game_new(&options);
    for (int tick = 0; tick < game->tick_count; tick++) {
        struct box drawn = drawn_bounds(game, tick, 0);
        assert_memory_equal(&drawn, &game->truth[tick].box, sizeof drawn);
        assert_int_equal(game->truth[tick].foot.y, drawn.y + drawn.height - 1);
    }
    game_free(game);
}

// A soft edge may add a pixel.
static void the_truth_bounds_every_look_under_a_zoom(void **state)
{
    (void)state;
    struct game_options options = game_modern();
    options.script = "2 12R 40LJ 6";
    options.dust = false;
    options.zoom = 0.5;
    for (options.look = GAME_FOX; options.look <= GAME_RECTANGLE; options.look++) {
        struct game *game = game_new(&options);
        for (int tick = 0; tick < game->tick_count; tick += 9) {
            struct box drawn = drawn_bounds(game, tick, 0);
            assert_true(box_contains(drawn, game->truth[tick].box));
            assert_true(box_contains(box_grown(game->truth[tick].box, 2, 2), drawn));
        }
        assert_near(game->jumps[0].height_px, 57, options.look == GAME_RECTANGLE ? 1 : 5);
        game_free(game);
    }
}

// Each jump after the opening three, as a letter for its kind. A capital left the picture, began on
// a lift or had a dash.
static void each_event_happens(void **state)
{
    (void)state;
    static const char *const expected[GAME_EVENT_COUNT] = {
        [GAME_EVENT_STOMP] = "fefe",  [GAME_EVENT_SPRING] = "fggg",       [GAME_EVENT_LIFT] = "fFO",
        [GAME_EVENT_CEILING] = "bbb", [GAME_EVENT_KNOCK] = "kk",          [GAME_EVENT_DASH] = "FF",
        [GAME_EVENT_LEDGE] = "ff",    [GAME_EVENT_OUT_OF_VIEW] = "fffFF", [GAME_EVENT_PAUSE] = "f",
        [GAME_EVENT_ROOMS] = "fff",
    };
    for (int event = 0; event < GAME_EVENT_COUNT; event++) {
        struct game_options options = game_with_event(event);
        struct game *game = game_new(&options);
        g_autoptr(GString) letters = g_string_new(NULL);
        for (int i = 3; i < game->jump_count; i++) {
            const struct game_jump *jump = &game->jumps[i];
            bool odd = jump->left_view || jump->from_lift || jump->dashed;
            g_string_append_c(letters, (odd ? "FSBDOEGK" : "fsbdoegk")[jump->kind]);
        }
        assert_string_equal(letters->str, expected[event]);
        game_free(game);
    }
}

static void the_article_sample_is_the_articles_case(void **state)
{
    (void)state;
    struct game_options options = game_article();
    struct game *game = game_new(&options);
    const struct game_jump *jump = &game->jumps[0];
    assert_int_equal(options.fps, 50);
    assert_int_equal(jump->apex - jump->takeoff, 22);
    assert_int_equal(jump->height_px, 64);

    struct point standing = game->truth[jump->takeoff].foot;
    assert_int_equal(game_tile_at(&options, standing.x, standing.y), '#');
    assert_int_not_equal(game_tile_at(&options, standing.x, standing.y - 1), '#');

    struct box toe = drawn_bounds(game, jump->apex, game->truth[jump->apex].foot.y);
    assert_int_equal(toe.width, 1);
    assert_int_equal(toe.height, 1);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_up_to_date),
        cmocka_unit_test(the_truth_bounds_the_player_as_drawn),
        cmocka_unit_test(the_truth_bounds_every_look_under_a_zoom),
        cmocka_unit_test(each_event_happens),
        cmocka_unit_test(the_article_sample_is_the_articles_case),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
