// The table and the figure that `compare` writes.
#include "base/png_mark.h"
#include "cli/made_games.h"
#include "report/draw/canvas.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>

static void works_in_the_unit_asked_for(void **state G_GNUC_UNUSED)
{
    struct made_game guessed = original();
    guessed.tile_assumed = true;
    save_report("guessed.json", guessed);
    expect_words("original.json guessed.json", "Height (px)");
    expect_words("original.json --unit heights", "Height (× the player's) 2.41");
    expect_words("original.json --player-height 1.5", "(m/s²) 56.25 ±0.23 the same in g 5.74");
    expect_refusal(run_jumpscope("compare original.json --unit metres"), 2, "--player-height");
    expect_refusal(run_jumpscope("compare original.json --unit feet"), 2, "tiles, px, heights");
    expect_refusal(run_jumpscope("compare original.json --check"), 2, "two reports");
}

static void expect_in_file(const char *path, const char *words)
{
    g_autofree char *text = read_text(path);
    if (!strstr(text, words))
        fail_msg("no '%s' in %s", words, path);
}

static void writes_files_in_which_a_name_stays_text(void **state G_GNUC_UNUSED)
{
    struct made_game named = original();
    named.name = "=跳 <b>, \"c\"";
    save_report("named.json", named);
    expect_words("original.json named.json -o a.png -o a.svg -o a.csv -o a.md -o a.HTML",
                 "Same: =跳");
    assert_true(png_is_ours("a.png"));
    expect_in_file("a.csv",
                   "name,kind,unit,tile_px,player_height_px,tick_rate,warnings,article_height,");
    expect_in_file("a.csv", "\n\"'=跳 <b>, \"\"c\"\"\",standing,tiles,16,24,60,0,3.625,");
    expect_in_file("a.md", "| =跳 \\<b\\>, \"c\" | Difference |\n|---|--:|--:|--:|\n");
    expect_in_file("a.svg", ">=跳 &lt;b&gt;, &quot;c&quot;</text>");
    expect_in_file("a.HTML", "<th scope='col'>=跳 &lt;b&gt;");
    expect_in_file("a.HTML", "<svg");
}

static void gives_intervals_and_differences(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].launch *= 1.035;
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.5;
    save_report("remake.json", remake);
    expect_words("original.json remake.json -o b.csv -o b.md",
                 "Launch (tiles/s) 19.69 ±0.08 20.38 ±0.09 +3.5%");
    expect_in_file("b.md", "| Cap on release (tiles/s) | 8.44 ±0.04 | - | - |\n");
    expect_in_file("b.csv", ",launch_low,launch_high,gravity_rise_low,");
    expect_in_file("b.csv", ",56.025,56.475,");
    expect_words("original.json -o b.md", "Grade");
}

static void no_column_mixes_units(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.5;
    save_report("b.json", remake);
    remake.rules[0].release = RELEASE_SCALE_EACH_TICK;
    save_report("c.json", remake);
    remake.rules[0].release = RELEASE_GRAVITY_TO_LANDING;
    save_report("d.json", remake);
    expect_words("original.json b.json c.json d.json -o cuts.csv -o cuts.md", "Grade");
    expect_in_file("cuts.csv", ",drag,cut_speed,cut_factor,cut_gravity,shortest_height,");
    expect_in_file("cuts.csv", ",8.4375,,,");
    expect_in_file("cuts.csv", ",,0.5,,");
    expect_in_file("cuts.csv", ",,,112.5,");
    expect_in_file("cuts.md", "| Release factor | - | 0.500 ±0.002 | 0.500 ±0.002 | - |\n");
}

static void arcs_with_no_unit_in_common_show_only_their_shapes(void **state G_GNUC_UNUSED)
{
    write_text("log.json",
               "{\"format\": 1, \"positions\": {\"unit\": \"m\", \"resolution\": 0.01},"
               "\"game\": {\"tick_rate\": 60, \"tile_px\": 0.25, \"tile_source\": \"assumed\"},"
               "\"models\": [], \"article\": {\"height_px\": 1, \"seconds_to_apex\": 0.4}}");
    expect_words("original.json log.json -o shapes.svg", "Only times");
    expect_in_file("shapes.svg", ">Height (share of its peak)<");
}

static void takes_labels_and_a_title(void **state G_GNUC_UNUSED)
{
    expect_words("original.json original.json --label Ours --label Theirs --title 'A <b> *c*' "
                 "-o t.svg -o t.md -o t.csv -o t.html",
                 "Same: Theirs jumps as Ours does");
    expect_in_file("t.svg", ">Theirs</text>");
    expect_in_file("t.svg", ">A &lt;b&gt; *c*</text>");
    expect_in_file("t.md", "# A \\<b\\> \\*c\\*\n\n|  | Ours | Theirs |");
    expect_in_file("t.csv", "\nTheirs,");
    expect_in_file("t.html", ">A &lt;b&gt; *c*</h1>");
    expect_words("original.json --title '' -o t.svg", "Grade");
    g_autofree char *untitled = read_text("t.svg");
    assert_null(strstr(untitled, "bold"));
    expect_refusal(run_jumpscope("compare original.json original.json --label A"), 2, "2, not 1");
    expect_refusal(run_jumpscope("compare a b --label A --label A"), 2, "a label of its own");
}

static bool file_holds(const char *path, const char *bytes, size_t size)
{
    g_autofree char *file = NULL;
    gsize length = 0;
    assert_true(g_file_get_contents(path, &file, &length, NULL));
    for (size_t at = 0; at + size <= length; at++)
        if (memcmp(file + at, bytes, size) == 0)
            return true;
    return false;
}

static void expect_png_size(const char *path, int width, int height)
{
    g_autoptr(cairo_surface_t) png = read_png(path);
    assert_int_equal(cairo_image_surface_get_width(png), width);
    assert_int_equal(cairo_image_surface_get_height(png), height);
}

static void draws_the_figure_at_the_size_asked_for(void **state G_GNUC_UNUSED)
{
    static const char PAGE[] = "/MediaBox [ 0 0 288 216 ]";
    static const char AT_300_DPI[] = "pHYs\0\0\x2e\x23\0\0\x2e\x23\1";
    expect_words("original.json --size 101.6x76.2mm -o s.pdf -o s.png -o s.svg", "Grade");
    assert_true(file_holds("s.pdf", PAGE, sizeof PAGE - 1));
    assert_true(file_holds("s.png", AT_300_DPI, sizeof AT_300_DPI - 1));
    expect_png_size("s.png", 1200, 900);
    expect_in_file("s.svg", "width='384' height='288'");
    expect_words("original.json --size 640x400 -o s.png -o s.pdf", "Grade");
    expect_png_size("s.png", 640, 400);
    expect_refusal(run_jumpscope("compare original.json --size 85mm"), 2, "85x60mm");
    expect_refusal(run_jumpscope("compare original.json --size 85x60"), 2, "at least 60x40mm");
    expect_refusal(run_jumpscope("compare original.json --size 85x60in"), 2, "at most");
}

static void eight_games_fit_a_terminal_and_differ_in_grey(void **state G_GNUC_UNUSED)
{
    enum { GAMES = 8 };
    g_autoptr(GString) paths = g_string_new(NULL);
    for (int i = 0; i < GAMES; i++) {
        g_autofree char *path = g_strdup_printf("a-long-name-for-recording-%d.json", i);
        save_report(path, original());
        g_string_append_printf(paths, " %s", path);
    }
    struct outcome outcome = run_jumpscope("compare%s -o eight.svg", paths->str);
    assert_false(g_regex_match_simple(".{81}", outcome.out, 0, 0));
    assert_non_null(strstr(outcome.out, "a-long-name…7…"));
    outcome_free(&outcome);
    expect_in_file("eight.svg", "recording-7.json<");
    g_autofree char *svg = read_text("eight.svg");
    // The text, and after each piece a pattern of dashes. The solid line has none.
    g_auto(GStrv) pieces = g_regex_split_simple("dasharray='([^']*)'", svg, 0, 0);
    g_autoptr(GHashTable) patterns = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        g_hash_table_add(patterns, pieces[i]);
    assert_int_equal(g_hash_table_size(patterns), GAMES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(works_in_the_unit_asked_for),
        cmocka_unit_test(writes_files_in_which_a_name_stays_text),
        cmocka_unit_test(gives_intervals_and_differences),
        cmocka_unit_test(no_column_mixes_units),
        cmocka_unit_test(arcs_with_no_unit_in_common_show_only_their_shapes),
        cmocka_unit_test(takes_labels_and_a_title),
        cmocka_unit_test(draws_the_figure_at_the_size_asked_for),
        cmocka_unit_test(eight_games_fit_a_terminal_and_differ_in_grey),
    };
    return cmocka_run_group_tests(tests, original_enter, scratch_leave);
}
