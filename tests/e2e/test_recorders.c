// One clip as other recorders would have saved it: enlarged, lossy, or unevenly timed.
#include "e2e/fixture.h"

// A full jump, a short one and another full one.
enum { TICKS = 204 };

static struct game *opening;

static int enter(void **state)
{
    struct game_options options = game_meadow();
    options.script = "20 30R 45RJ 15R 5RJ 40R 45RJ 4R";
    opening = game_new(&options);
    int status = fixture_enter(state);
    if (status == 0)
        game_write_clip(opening, "opening.avi", NULL);
    return status;
}

static int leave(void **state)
{
    game_free(opening);
    return fixture_leave(state);
}

// `encoding` is ffmpeg's options up to the name of the file.
static void assert_survives(const char *encoding, const char *video, struct recording recording)
{
    recording.game = opening;
    run_ffmpeg("-i opening.avi %s %s", encoding, video);
    g_autofree char *sprite = sprite_options(&recording, 0);
    struct result result = measure_clip("%s %s", video, sprite);
    assert_track(&result, &recording);
    assert_jumps(&result, &recording);
    assert_rule(&result, &recording);
    if (!recording.lossy)
        assert_no_warning(&result);
    result_free(&result);
}

static void three_times_the_size_in_a_border(void **state)
{
    (void)state;
    assert_survives("-vf scale=768:576:flags=neighbor,pad=812:604:22:14 " LOSSLESS_RGB,
                    "window.mkv",
                    (struct recording){.scale_x = 3, .scale_y = 3, .origin_x = 22, .origin_y = 14});
}

static void h264_at_the_games_own_size(void **state)
{
    (void)state;
    assert_survives(X264 " -crf 25", "small.mkv", (struct recording){.lossy = true});
}

static void mpeg4_at_twice_the_size(void **state)
{
    (void)state;
    assert_survives("-vf scale=512:384:flags=neighbor -c:v mpeg4 -q:v 4", "mpeg4.avi",
                    (struct recording){.scale_x = 2, .scale_y = 2, .lossy = true});
}

static void a_fractional_scale(void **state)
{
    (void)state;
    assert_survives("-vf scale=640:480:flags=neighbor " X264 " -crf 20", "fraction.mp4",
                    (struct recording){.scale_x = 2.5, .scale_y = 2.5, .lossy = true});
}

static void smoothed_stretched_and_pillarboxed(void **state)
{
    (void)state;
    assert_survives(
        "-vf scale=832:540:flags=bicubic:out_color_matrix=bt709,format=yuv420p,pad=960:540:64:0 "
        "-colorspace bt709 -crf 22 " X264,
        "screen.mp4",
        (struct recording){.scale_x = 3.25, .scale_y = 2.8125, .origin_x = 64, .lossy = true});
}

static int each_twice(int frame)
{
    return frame / 2;
}

static void every_picture_twice(void **state)
{
    (void)state;
    assert_survives("-vf fps=120 " LOSSLESS_RGB, "doubled.mkv",
                    (struct recording){.frames = 2 * TICKS, .tick_of = each_twice});
}

static int with_stutter(int frame)
{
    return frame - (frame % 17 == 8);
}

static void a_repeat_then_a_drop(void **state)
{
    (void)state;
    assert_survives("-vf 'shuffleframes=0 1 2 3 4 5 6 7 7 9 10 11 12 13 14 15 16' -crf 18 " X264,
                    "stutter.mp4", (struct recording){.tick_of = with_stutter, .lossy = true});
}

static int without_each_sixth(int frame)
{
    return frame + frame / 5;
}

static void a_gif_without_every_sixth_tick(void **state)
{
    (void)state;
    assert_survives(
        "-r 50 -vf \"select='mod(n+1,6)',settb=1/50,setpts=N,split[a][b];[a]palettegen[p];"
        "[b][p]paletteuse=dither=none\"",
        "dropped.gif",
        (struct recording){.frames = TICKS / 6 * 5, .tick_of = without_each_sixth, .lossy = true});
}

static void motion_jpeg(void **state)
{
    (void)state;
    assert_survives("-c:v mjpeg -q:v 5 -pix_fmt yuvj420p", "card.avi",
                    (struct recording){.lossy = true});
}

static void a_stream_that_doubles_its_size(void **state)
{
    (void)state;
    run_ffmpeg("-i opening.avi -frames:v 90 " X264 " small.ts "
               "-vf trim=start_frame=90,setpts=PTS-STARTPTS,scale=iw*2:ih*2:flags=neighbor " X264
               " large.ts");
    assert_survives("-i concat:small.ts|large.ts -map 1 -c copy", "resized.ts",
                    (struct recording){.lossy = true});
}

static void interlaced_at_the_games_own_size(void **state)
{
    (void)state;
    assert_survives("-vf format=yuv444p,interlace=lowpass=0 -c:v ffv1", "interlaced.mkv",
                    (struct recording){.lossy = true, .coarse = true});
}

static void interlaced_at_a_fractional_scale(void **state)
{
    (void)state;
    assert_survives(
        "-vf scale=640:480:flags=bilinear,interlace=lowpass=0 -flags +ilme+ildct -crf 18 " X264,
        "television.mp4", (struct recording){.scale_x = 2.5, .scale_y = 2.5, .lossy = true});
}

static void the_ghosts_of_an_lcd(void **state)
{
    (void)state;
    assert_survives("-vf \"format=gbrp,tmix=5:weights='1 2 4 8 16'\" -crf 14 " X264, "ghosts.mp4",
                    (struct recording){.lossy = true});
}

static void a_black_frame_after_each_picture(void **state)
{
    (void)state;
    assert_survives("-vf \"fps=120,drawbox=c=black:t=fill:enable='mod(n,2)'\" -crf 18 " X264,
                    "black.mp4",
                    (struct recording){.frames = 2 * TICKS, .tick_of = each_twice, .lossy = true});
}

// As a GIF or a screen recorder saves them, if nothing stirs.
static void rests_saved_as_one_long_picture(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_article();
    options.script = "30 42J 30 42J 8 42J 30 42J 30";
    struct game *game = game_new(&options);
    game_write_clip(game, "rests.avi", NULL);
    g_autoptr(GString) kept = g_string_new("eq(n,0)");
    for (int tick = 1, first = 0; tick < game->tick_count; tick++) {
        const struct game_truth *now = &game->truth[tick];
        first = now[-1].grounded ? tick : first;
        if (now->grounded && !now[-1].grounded)
            g_string_append_printf(kept, "+between(n,%d,%d)", first, tick);
    }
    game_free(game);
    run_ffmpeg("-i rests.avi -vf \"select='%s'\" -vsync vfr " LOSSLESS_RGB " held.mkv", kept->str);
    struct result whole = measure_clip("rests.avi");
    struct result held = measure_clip("held.mkv");
    assert_int_equal(result_count_jumps(&held, "full"), 4);
    assert_string_equal(result_text(&held, "grade"), "good");
    assert_near(result_number(&held, "models.0.height_px"),
                result_number(&whole, "models.0.height_px"), 0.1);
    result_free(&whole);
    result_free(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_times_the_size_in_a_border),
        cmocka_unit_test(h264_at_the_games_own_size),
        cmocka_unit_test(mpeg4_at_twice_the_size),
        cmocka_unit_test(a_fractional_scale),
        cmocka_unit_test(smoothed_stretched_and_pillarboxed),
        cmocka_unit_test(every_picture_twice),
        cmocka_unit_test(a_repeat_then_a_drop),
        cmocka_unit_test(a_gif_without_every_sixth_tick),
        cmocka_unit_test(motion_jpeg),
        cmocka_unit_test(a_stream_that_doubles_its_size),
        cmocka_unit_test(interlaced_at_the_games_own_size),
        cmocka_unit_test(interlaced_at_a_fractional_scale),
        cmocka_unit_test(the_ghosts_of_an_lcd),
        cmocka_unit_test(a_black_frame_after_each_picture),
        cmocka_unit_test(rests_saved_as_one_long_picture),
    };
    return cmocka_run_group_tests(tests, enter, leave);
}
