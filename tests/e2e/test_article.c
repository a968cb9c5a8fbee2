// The article's case gives the article's numbers, however it was saved.
#include "e2e/fixture.h"

#include <string.h>

static void assert_is_the_articles_case(const char *video)
{
    struct recording recording = {.game = article};
    struct result result = measure_clip("%s " ARTICLE_BOX, video);
    assert_article_figures(&result);
    assert_track(&result, &recording);
    assert_jumps(&result, &recording);
    assert_rule(&result, &recording);
    assert_no_warning(&result);
    result_free(&result);
}

static void as_palette_zmbv(void **state)
{
    (void)state;
    assert_is_the_articles_case("article.avi");
}

static void as_uncompressed_bottom_up_rgb555(void **state)
{
    (void)state;
    run_ffmpeg("-i article.avi -vf vflip -c:v rawvideo -pix_fmt rgb555le -flipped_raw_rgb 1 a.avi");
    assert_is_the_articles_case("a.avi");
}

static void as_uncompressed_palette_video(void **state)
{
    (void)state;
    run_ffmpeg("-i article.avi -c:v rawvideo -pix_fmt pal8 a.avi");
    assert_is_the_articles_case("a.avi");
}

static void as_true_colour_zmbv(void **state)
{
    (void)state;
    run_ffmpeg("-i article.avi -c:v zmbv -pix_fmt bgr0 -me_range 1 a.avi");
    assert_is_the_articles_case("a.avi");
}

static void as_ffv1(void **state)
{
    (void)state;
    run_ffmpeg("-i article.avi -c:v ffv1 -pix_fmt bgr0 a.avi");
    assert_is_the_articles_case("a.avi");
}

static void as_a_folder_of_pngs(void **state)
{
    (void)state;
    assert_int_equal(g_mkdir_with_parents("stills", 0700), 0);
    run_ffmpeg("-i article.avi stills/shot%%d.png");
    assert_is_the_articles_case("stills --fps 50");
}

static void the_terminal_shows_the_numbers_and_the_folder_has_every_file(void **state)
{
    (void)state;
    struct outcome outcome = run_jumpscope("measure article.avi " ARTICLE_BOX);
    assert_int_equal(outcome.status, 0);
    const char *numbers[] = {"22 frames", "0.44 s", "64 px", "4 tiles", "41.32", "18.18"};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (!strstr(outcome.out, numbers[i]))
            fail_msg("no \"%s\" in:\n%s", numbers[i], outcome.out);
    g_autofree char *saved = read_text("article.jumpscope/report.txt");
    assert_non_null(strstr(outcome.out, "export article.jumpscope --engine"));
    assert_true(g_str_has_prefix(saved, outcome.out));
    outcome_free(&outcome);

    const char *files[] = {"report.json",      "track.csv",         "report.html",
                           "strobe.png",       "frames/000030.png", "frames/000052.png",
                           "frames/000075.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename("article.jumpscope", files[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            fail_msg("%s was not written", path);
    }
}

static void standard_output_can_be_the_json_report(void **state)
{
    (void)state;
    struct outcome outcome =
        run_jumpscope("measure article.avi " ARTICLE_BOX " --json -q --frames none -o json");
    g_autofree char *saved = read_text("json/report.json");
    assert_int_equal(outcome.status, 0);
    assert_string_equal(outcome.out, saved);
    assert_string_equal(outcome.err, "");
    outcome_free(&outcome);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_palette_zmbv),
        cmocka_unit_test(as_uncompressed_bottom_up_rgb555),
        cmocka_unit_test(as_uncompressed_palette_video),
        cmocka_unit_test(as_true_colour_zmbv),
        cmocka_unit_test(as_ffv1),
        cmocka_unit_test(as_a_folder_of_pngs),
        cmocka_unit_test(the_terminal_shows_the_numbers_and_the_folder_has_every_file),
        cmocka_unit_test(standard_output_can_be_the_json_report),
    };
    return cmocka_run_group_tests(tests, fixture_enter, fixture_leave);
}
