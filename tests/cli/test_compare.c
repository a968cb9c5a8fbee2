// The verdict of `compare`, and the files that it writes.
#include "base/png_mark.h"
#include "report/draw/canvas.h"
#include "report/json.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>

struct game {
    struct rule rules[2]; // the second has no launch where there is only one
    enum model_kind kinds[2];
    double rate, tile_px, doubt_share;
    enum grade_level grade;
    bool tile_assumed;
    const char *name, *warning;
};

static struct game original(void)
{
    return (struct game){.rules = {{.launch = 5.25,
                                    .gravity_rise = 0.25,
                                    .gravity_fall = 0.5,
                                    .terminal = 5,
                                    .release = RELEASE_CAP,
                                    .release_value = 2.25}},
                         .rate = 60,
                         .tile_px = 16,
                         .doubt_share = 0.004,
                         .grade = GRADE_GOOD};
}

static void save(const char *path, struct game game)
{
    struct model models[2];
    int count = game.rules[1].launch > 0 ? 2 : 1;
    for (int i = 0; i < count; i++) {
        const struct rule *rule = &game.rules[i];
        models[i] = (struct model){
            .kind = game.kinds[i], .rule = *rule, .jump_count = 5, .speed_x_px_tick = 0.2};
        for (enum part part = 0; part <= PART_COUNT; part++) {
            double value =
                part < PART_COUNT ? rule->values[part] : rule->launch + rule->gravity_rise / 2;
            *(part < PART_COUNT ? &models[i].estimates[part] : &models[i].takeoff_speed) =
                (struct estimate){.value = value,
                                  .low = value * (1 - game.doubt_share),
                                  .high = value * (1 + game.doubt_share)};
        }
    }
    struct summary arc = rule_summary(&game.rules[0], HELD);
    struct measurement measurement = {
        .video_path = path,
        .clock = {.fps = game.rate, .tick_rate = game.rate},
        .tiles = {.source = game.tile_assumed ? TILE_ASSUMED : TILE_GIVEN, .size_px = game.tile_px},
        .choice = {.count = 1},
        .grade = {game.grade, "This is why.", game.grade == GRADE_GOOD ? NULL : "Do this."},
        .analysis = {.jumps = &(struct jump){.model = 0},
                     .models = models,
                     .model_count = count,
                     .has_article = true,
                     .article = {.height_px = round(arc.height_px),
                                 .seconds_to_apex = arc.ticks_to_apex / game.rate}},
        .presentation = {.name = game.name, .player_height_px = 1.5 * game.tile_px}};
    if (game.warning)
        notes_warn(&measurement.notes, game.warning, "Something is amiss.");
    json_auto_t *json = report_json(&measurement);
    g_autofree char *text = report_json_text(json);
    write_text(path, text);
    notes_free(&measurement.notes);
}

static int set_up(void **state)
{
    scratch_enter(state);
    save("original.json", original());
    return 0;
}

// `names` are those of the differences, each followed by a space.
static void expect_verdict(const char *reference, struct game remake, const char *verdict,
                           const char *names)
{
    save("remake.json", remake);
    struct outcome outcome = run_jumpscope("compare %s remake.json --json --check", reference);
    json_auto_t *json = json_loads(outcome.out, 0, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    const json_t *differences = json_object_get(json, "differences");
    for (size_t i = 0; i < json_array_size(differences); i++) {
        const json_t *difference = json_array_get(differences, i);
        g_string_append_printf(found, "%s ",
                               json_string_value(json_object_get(difference, "name")));
        assert_int_equal(json_array_size(json_object_get(difference, "values")), 2);
    }
    if (g_strcmp0(json_string_value(json_object_get(json, "verdict")), verdict) != 0 ||
        !g_str_equal(found->str, names))
        fail_msg("not %s in '%s':\n%s%s", verdict, names, outcome.out, outcome.err);
    assert_int_equal(outcome.status, g_str_equal(verdict, "different") ? 4 : 0);
    outcome_free(&outcome);
}

// Whatever the spacing. Free with g_free.
static char *words_of(const char *arguments)
{
    struct outcome outcome = run_jumpscope("compare %s", arguments);
    assert_int_equal(outcome.status, 0);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", outcome.out, 0, 0);
    outcome_free(&outcome);
    return g_strjoinv(" ", words);
}

static void expect_words(const char *arguments, const char *words)
{
    g_autofree char *text = words_of(arguments);
    if (!strstr(text, words))
        fail_msg("no '%s' in:\n%s", words, text);
}

static void expect_no_words(const char *arguments, const char *words)
{
    g_autofree char *text = words_of(arguments);
    if (strstr(text, words))
        fail_msg("'%s' in:\n%s", words, text);
}

static void says_what_to_change(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].launch *= 1.035;
    expect_verdict("original.json", remake, "different", "launch height_px ");
    expect_words("original.json remake.json", "Launch is 3.5% high");
    expect_words("original.json remake.json", "Height is 4 px high");
    expect_words("original.json remake.json", "These match: rising gravity, falling gravity");
}

static void says_match_only_of_what_is_close(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.doubt_share = 0.045;
    remake.rules[0].gravity_fall *= 1.05;
    save("remake.json", remake);
    expect_words("original.json remake.json", "These match: launch, rising gravity, fastest fall");
    expect_words("original.json remake.json", "to tell: falling gravity (+5%)");
    remake = original();
    remake.doubt_share = 0.1;
    save("remake.json", remake);
    expect_words("original.json remake.json", "to tell: launch, rising gravity");
}

static void names_a_common_cause_first(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.doubt_share = 0.045;
    for (enum part part = 0; part < PART_COUNT; part++)
        remake.rules[0].values[part] *= 1.05;
    save("remake.json", remake);
    expect_words("original.json remake.json", "does. - All lengths are 5% larger.");
    expect_words("original.json remake.json", "These match: time to apex, time in the air.");
    expect_no_words("original.json remake.json", "Height is");
    expect_words("remake.json original.json --json", "\"causes\": [ \"all lengths are 5% smaller");

    remake = original();
    remake.rate *= 1.06;
    remake.rules[0].release_value = 4;
    save("remake.json", remake);
    expect_words("original.json remake.json", "does. - It runs 6% fast.");
    expect_words("original.json remake.json", "- Short jumps are up to");
}

static void one_changed_constant_is_no_common_cause(void **state G_GNUC_UNUSED)
{
    for (enum part part = PART_LAUNCH; part <= PART_GRAVITY_RISE; part++) {
        struct game remake = original();
        remake.doubt_share = 0.08;
        remake.rules[0].values[part] *= 1.08;
        save("remake.json", remake);
        expect_words("original.json remake.json", "Height is");
        expect_no_words("original.json remake.json", "That explains");
    }
}

static void sets_one_gravity_against_both_of_two(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].gravity_fall = remake.rules[0].gravity_rise;
    remake.rules[0].terminal = 0;
    expect_verdict("original.json", remake, "different", "gravity_fall air_seconds ");
    expect_words("original.json remake.json", "Falling gravity is 50% low");
    expect_words("original.json remake.json", "These match: launch, rising gravity");
    expect_words("remake.json original.json", "Falling gravity is 100% high");
}

static void a_study_has_no_verdict_unless_it_is_asked_for(void **state G_GNUC_UNUSED)
{
    save("b.json", original());
    save("c.json", original());
    expect_no_words("original.json b.json c.json -o study.html", "Same");
    g_autofree char *page = read_text("study.html");
    assert_null(strstr(page, "jumps as"));
    expect_words("original.json b.json c.json --check", "Same: c.json");
    expect_words("original.json b.json c.json --json", "\"verdict\": \"same\"");
}

static void a_change_within_the_doubt_is_the_same(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].launch *= 1.006;
    remake.rules[0].gravity_rise *= 1.012;
    remake.rate = 60.0988;
    expect_verdict("original.json", remake, "same", "");
}

static void the_same_jump_at_another_size_and_rate_is_the_same(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0] = rule_resample(&remake.rules[0], 0.5);
    for (enum part part = 0; part < PART_COUNT; part++)
        remake.rules[0].values[part] *= 2;
    remake.rate = 120;
    remake.tile_px = 32;
    expect_verdict("original.json", remake, "same", "");
}

static void finds_a_float_at_the_top(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].apex_speed = 0.6;
    remake.rules[0].gravity_apex = 0.1;
    expect_verdict("original.json", remake, "different", "shape seconds_to_apex air_seconds ");
}

static void compares_short_jumps_and_the_limit_of_a_fall(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].release_value = 2.6;
    expect_verdict("original.json", remake, "different", "cut ");
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.05;
    expect_verdict("original.json", remake, "different", "cut ");
    remake.rules[0].release = RELEASE_NONE;
    expect_verdict("original.json", remake, "same", "");
    expect_words("original.json remake.json", "Short jumps were not compared");
    remake.rules[0].terminal = 0;
    expect_verdict("original.json", remake, "different", "terminal ");
}

static void compares_like_jump_with_like(void **state G_GNUC_UNUSED)
{
    struct game both = original();
    both.rules[1] = both.rules[0];
    both.rules[0].launch = 5.7;
    both.kinds[0] = MODEL_RUNNING;
    save("both.json", both);
    expect_verdict("both.json", original(), "same", "");
    expect_words("both.json remake.json", "Standing jump: these match");
    expect_words("both.json remake.json", "Jump shown running standing");
    expect_words("both.json remake.json", "shows only each game's main jump");
    expect_no_words("both.json remake.json --all-models", "shows only");
    both.rules[1].launch = 0;
    expect_verdict("original.json", both, "unsure", "");
    expect_words("original.json remake.json", "a running jump against a standing one");
    expect_words("original.json remake.json", "Jump shown standing running");
    expect_words("original.json remake.json", "Sideways speed (tiles/s) - 0.75 -");
    expect_words("original.json remake.json", "As the article counts Height");
}

static void is_unsure_of_what_a_warning_or_a_loose_fit_covers(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].launch *= 1.035;
    remake.warning = "rule-misfit";
    expect_verdict("original.json", remake, "unsure", "");
    remake.warning = "sprite-lost";
    expect_verdict("original.json", remake, "different", "launch height_px ");
    remake = original();
    remake.doubt_share = 0.4;
    expect_verdict("original.json", remake, "unsure", "");
}

static void works_in_the_unit_asked_for(void **state G_GNUC_UNUSED)
{
    struct game guessed = original();
    guessed.tile_assumed = true;
    save("guessed.json", guessed);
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
    struct game named = original();
    named.name = "=跳 <b>, \"c\"";
    save("named.json", named);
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
    struct game remake = original();
    remake.rules[0].launch *= 1.035;
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.5;
    save("remake.json", remake);
    expect_words("original.json remake.json -o b.csv -o b.md",
                 "Launch (tiles/s) 19.69 ±0.08 20.38 ±0.09 +3.5%");
    expect_in_file("b.md", "| Cap on release (tiles/s) | 8.44 ±0.04 | - | - |\n");
    expect_in_file("b.csv", ",launch_low,launch_high,gravity_rise_low,");
    expect_in_file("b.csv", ",56.025,56.475,");
    expect_words("original.json -o b.md", "Grade");
}

static void no_column_mixes_units(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.5;
    save("b.json", remake);
    remake.rules[0].release = RELEASE_SCALE_EACH_TICK;
    save("c.json", remake);
    remake.rules[0].release = RELEASE_GRAVITY_TO_LANDING;
    save("d.json", remake);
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
        save(path, original());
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

static void a_verdict_is_no_firmer_than_the_grades(void **state G_GNUC_UNUSED)
{
    struct game remake = original();
    remake.grade = GRADE_ROUGH;
    expect_verdict("original.json", remake, "unsure", "");
    expect_words("original.json remake.json", "remake.json is graded rough");
    remake.rules[0].terminal *= 0.92;
    expect_verdict("original.json", remake, "unsure", "");
    remake.rules[0].terminal *= 0.85;
    expect_verdict("original.json", remake, "different", "terminal ");
    remake.grade = GRADE_POOR;
    expect_verdict("original.json", remake, "unsure", "");
    expect_words("remake.json original.json", "Unsure");
    expect_words("remake.json original.json", "Do this.");
    remake = original();
    remake.grade = GRADE_POOR;
    expect_verdict("original.json", remake, "unsure", "");
}

static void the_grade_reaches_the_code_and_may_be_absent(void **state G_GNUC_UNUSED)
{
    struct game rough = original();
    rough.grade = GRADE_ROUGH;
    save("rough.json", rough);
    g_autofree char *earlier = source_path("tests/report/format-1.json");
    for (int whole = 0; whole < 2; whole++) {
        const char *option = whole ? "--controller" : "";
        struct outcome outcome = run_jumpscope("export rough.json --engine love %s", option);
        assert_non_null(strstr(outcome.out, "\n-- Grade: rough. This is why. Do this.\n"));
        assert_non_null(strstr(outcome.err, "graded rough. This is why. Do this."));
        outcome_free(&outcome);
        outcome = run_jumpscope("export '%s' --engine love %s", earlier, option);
        assert_true(outcome.status == 0 && !strstr(outcome.out, "Grade"));
        outcome_free(&outcome);
    }
    g_autofree char *twice = g_strdup_printf("'%s' '%s'", earlier, earlier);
    expect_words(twice, "Same");
}

static void a_loose_launch_leaves_the_height_in_doubt_too(void **state G_GNUC_UNUSED)
{
    struct game game = original();
    game.doubt_share = 0.06;
    save("loose.json", game);
    game.rules[0].launch *= 1.025;
    expect_verdict("loose.json", game, "same", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_what_to_change),
        cmocka_unit_test(says_match_only_of_what_is_close),
        cmocka_unit_test(names_a_common_cause_first),
        cmocka_unit_test(one_changed_constant_is_no_common_cause),
        cmocka_unit_test(sets_one_gravity_against_both_of_two),
        cmocka_unit_test(a_study_has_no_verdict_unless_it_is_asked_for),
        cmocka_unit_test(gives_intervals_and_differences),
        cmocka_unit_test(no_column_mixes_units),
        cmocka_unit_test(arcs_with_no_unit_in_common_show_only_their_shapes),
        cmocka_unit_test(takes_labels_and_a_title),
        cmocka_unit_test(draws_the_figure_at_the_size_asked_for),
        cmocka_unit_test(eight_games_fit_a_terminal_and_differ_in_grey),
        cmocka_unit_test(a_change_within_the_doubt_is_the_same),
        cmocka_unit_test(the_same_jump_at_another_size_and_rate_is_the_same),
        cmocka_unit_test(finds_a_float_at_the_top),
        cmocka_unit_test(compares_short_jumps_and_the_limit_of_a_fall),
        cmocka_unit_test(compares_like_jump_with_like),
        cmocka_unit_test(is_unsure_of_what_a_warning_or_a_loose_fit_covers),
        cmocka_unit_test(a_verdict_is_no_firmer_than_the_grades),
        cmocka_unit_test(the_grade_reaches_the_code_and_may_be_absent),
        cmocka_unit_test(a_loose_launch_leaves_the_height_in_doubt_too),
        cmocka_unit_test(works_in_the_unit_asked_for),
        cmocka_unit_test(writes_files_in_which_a_name_stays_text),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
