// Whatever the truth is, a clip gives the same rule when it is mirrored, trimmed or boxed
// otherwise.
#include "e2e/fixture.h"

enum { SEED = 19, MOST_NUDGE_PX = 1, RUN_UP_TICKS = 4 };

static const char *const PARTS[] = {"launch",       "gravity_rise", "gravity_fall", "terminal",
                                    "gravity_apex", "thrust",       "drag",         "cut"};

static double figure_of(const struct result *result, const char *part, const char *key)
{
    g_autofree char *path = g_strdup_printf("models.0.%s.%s", part, key);
    return result_number(result, path);
}

// Frees the variant.
static void assert_same_rule(const struct result *plain, struct result variant, const char *how)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        double value = figure_of(&variant, PARTS[i], "value");
        double low = figure_of(plain, PARTS[i], "low");
        double high = figure_of(plain, PARTS[i], "high");
        // A cap and a factor may fit one tap alike, so only the release's presence is compared.
        bool inside = g_str_equal(PARTS[i], "cut") || !(value < low || value > high);
        if (!isnan(value) != !isnan(low) || !inside)
            fail_msg("%s, %s is %g, not %g to %g", how, PARTS[i], value, low, high);
    }
    assert_true(isnan(result_number(&variant, "models.1.jump_count")) ==
                isnan(result_number(plain, "models.1.jump_count")));
    result_free(&variant);
}

static struct result measure_box(const char *video, struct box box, int frame, int from)
{
    return measure_clip("%s --sprite %d,%d,%d,%d --at %d --from %d", video, box.x, box.y, box.width,
                        box.height, frame, from);
}

static void assert_variants_agree(const struct game *game, const char *video)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int frame = game->jumps[0].takeoff - RUN_UP_TICKS;
    struct box box = box_grown(game->truth[frame].box, 2, 2);
    struct result plain = measure_box(video, box, frame, 0);
    assert_false(isnan(figure_of(&plain, "launch", "value")));

    assert_same_rule(&plain, measure_box(video, box, frame, g_rand_int_range(random, 1, frame + 1)),
                     "trimmed");

    int other = g_rand_int_range(random, frame + 1, game->tick_count);
    assert_same_rule(&plain, measure_box(video, box_grown(game->truth[other].box, 2, 2), other, 0),
                     "boxed in another frame");

    struct box nudged = box;
    nudged.x += g_rand_boolean(random) ? MOST_NUDGE_PX : -MOST_NUDGE_PX;
    nudged.y += g_rand_int_range(random, -MOST_NUDGE_PX, MOST_NUDGE_PX + 1);
    assert_same_rule(&plain, measure_box(video, nudged, frame, 0), "with a nudged box");

    run_ffmpeg("-y -i %s -vf hflip -c:v ffv1 mirrored.mkv", video);
    box.x = game->options.width - box.x - box.width;
    assert_same_rule(&plain, measure_box("mirrored.mkv", box, frame, 0), "mirrored");
    result_free(&plain);
}

static void in_pixel_art(void **state G_GNUC_UNUSED)
{
    assert_variants_agree(meadow, "meadow.avi");
}

static void in_smooth_art_with_lossy_compression(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_modern();
    struct game *game = game_new(&options);
    game_write_clip(game, "modern.mp4", LIBX264 "-crf 14 -pix_fmt yuv420p");
    assert_variants_agree(game, "modern.mp4");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_pixel_art),
        cmocka_unit_test(in_smooth_art_with_lossy_compression),
    };
    return cmocka_run_group_tests(tests, fixture_enter, fixture_leave);
}
