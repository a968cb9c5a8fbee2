// The verdict of `compare`.
#include "cli/made_games.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>

// `names` are those of the differences, each followed by a space.
static void expect_verdict(const char *reference, struct made_game remake, const char *verdict,
                           const char *names)
{
    save_report("remake.json", remake);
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

static void says_what_to_change(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].launch *= 1.035;
    expect_verdict("original.json", remake, "different", "launch height_px ");
    expect_words("original.json remake.json", "Launch is 3.5% high");
    expect_words("original.json remake.json", "Height is 4 px high");
    expect_words("original.json remake.json", "These match: rising gravity, falling gravity");
}

static void says_match_only_of_what_is_close(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.doubt_share = 0.045;
    remake.rules[0].gravity_fall *= 1.05;
    save_report("remake.json", remake);
    expect_words("original.json remake.json", "These match: launch, rising gravity, fastest fall");
    expect_words("original.json remake.json", "to tell: falling gravity (+5%)");
    remake = original();
    remake.doubt_share = 0.1;
    save_report("remake.json", remake);
    expect_words("original.json remake.json", "to tell: launch, rising gravity");
}

static void names_a_common_cause_first(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.doubt_share = 0.045;
    for (enum part part = 0; part < PART_COUNT; part++)
        remake.rules[0].values[part] *= 1.05;
    save_report("remake.json", remake);
    expect_words("original.json remake.json", "does. - All lengths are 5% larger.");
    expect_words("original.json remake.json", "These match: time to apex, time in the air.");
    expect_no_words("original.json remake.json", "Height is");
    expect_words("remake.json original.json --json", "\"causes\": [ \"all lengths are 5% smaller");

    remake = original();
    remake.rate *= 1.06;
    remake.rules[0].release_value = 4;
    save_report("remake.json", remake);
    expect_words("original.json remake.json", "does. - It runs 6% fast.");
    expect_words("original.json remake.json", "- Short jumps are up to");
}

// As when 24.4 ticks a second are taken for 24 in one of two recordings.
static void a_slightly_other_tick_rate_is_no_sure_difference(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rate *= 1.018;
    save_report("remake.json", remake);
    expect_words("original.json remake.json", "does. - It runs 2% fast");
    remake.fps = 144;
    save_report("remake.json", remake);
    expect_words("original.json remake.json --json", "\"verdict\": \"unsure\"");
    expect_words("original.json remake.json", "Perhaps it runs 2% fast");
}

static void one_changed_constant_is_no_common_cause(void **state G_GNUC_UNUSED)
{
    for (enum part part = PART_LAUNCH; part <= PART_GRAVITY_RISE; part++) {
        struct made_game remake = original();
        remake.doubt_share = 0.08;
        remake.rules[0].values[part] *= 1.08;
        save_report("remake.json", remake);
        expect_words("original.json remake.json", "Height is");
        expect_no_words("original.json remake.json", "That explains");
    }
}

static void sets_one_gravity_against_both_of_two(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].gravity_fall = remake.rules[0].gravity_rise;
    remake.rules[0].terminal = 0;
    expect_verdict("original.json", remake, "different", "gravity_fall air_seconds ");
    expect_words("original.json remake.json", "Falling gravity is 50% low");
    expect_words("original.json remake.json", "These match: launch, rising gravity");
    expect_words("remake.json original.json", "Falling gravity is 100% high");
}

static void a_study_has_no_verdict_unless_it_is_asked_for(void **state G_GNUC_UNUSED)
{
    save_report("b.json", original());
    save_report("c.json", original());
    expect_no_words("original.json b.json c.json -o study.html", "Same");
    g_autofree char *page = read_text("study.html");
    assert_null(strstr(page, "jumps as"));
    expect_words("original.json b.json c.json --check", "Same: c.json");
    expect_words("original.json b.json c.json --json", "\"verdict\": \"same\"");
}

static void a_change_within_the_doubt_is_the_same(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].launch *= 1.006;
    remake.rules[0].gravity_rise *= 1.012;
    remake.rate = 60.0988;
    expect_verdict("original.json", remake, "same", "");
}

static void the_same_jump_at_another_size_and_rate_is_the_same(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0] = rule_resample(&remake.rules[0], 0.5);
    for (enum part part = 0; part < PART_COUNT; part++)
        remake.rules[0].values[part] *= 2;
    remake.rate = 120;
    remake.tile_px = 32;
    expect_verdict("original.json", remake, "same", "");
}

static void finds_a_float_at_the_top(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].apex_speed = 0.6;
    remake.rules[0].gravity_apex = 0.1;
    expect_verdict("original.json", remake, "different", "shape seconds_to_apex air_seconds ");
}

static void compares_short_jumps_and_the_limit_of_a_fall(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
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

// It takes a quarter off the last speed of the fall, and so hardly bends it.
static void a_limit_that_a_fit_may_miss_is_no_sure_difference(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.rules[0].terminal = 5.8;
    save_report("limited.json", game);
    game.rules[0].terminal = 0;
    expect_verdict("limited.json", game, "unsure", "");
    expect_words("limited.json remake.json", "Perhaps the fall reaches");
}

static void compares_like_jump_with_like(void **state G_GNUC_UNUSED)
{
    struct made_game both = original();
    both.rules[1] = both.rules[0];
    both.rules[0].launch = 5.7;
    both.kinds[0] = MODEL_RUNNING;
    save_report("both.json", both);
    expect_verdict("both.json", original(), "same", "");
    expect_words("both.json remake.json", "Standing jump: these match");
    expect_words("both.json remake.json", "Jump shown running standing");
    expect_words("both.json remake.json", "shows only each game's main jump");
    expect_no_words("both.json remake.json --all-models", "shows only");
    both.rules[1].launch = 0;
    expect_verdict("original.json", both, "unsure", "");
    expect_words("original.json remake.json", "a running jump against a standing one");
    expect_words("original.json remake.json", "Jump shown standing running");
    expect_words("original.json remake.json", "Speed in these jumps (tiles/s) - 0.75 -");
    expect_words("original.json remake.json", "As the article counts Height");
}

static void is_unsure_of_what_a_warning_or_a_loose_fit_covers(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].launch *= 1.035;
    remake.warning = "rule-misfit";
    expect_verdict("original.json", remake, "unsure", "");
    remake.warning = "sprite-lost";
    expect_verdict("original.json", remake, "different", "launch height_px ");
    remake = original();
    remake.doubt_share = 0.4;
    expect_verdict("original.json", remake, "unsure", "");
}

static void a_verdict_is_no_firmer_than_the_grades(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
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
    struct made_game rough = original();
    rough.grade = GRADE_ROUGH;
    save_report("rough.json", rough);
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

static void an_assumed_tile_is_named_wherever_it_matters(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.tile_assumed = true;
    save_report("assumed.json", game);
    for (int whole = 0; whole < 2; whole++) {
        struct outcome outcome = run_jumpscope("export assumed.json --engine love --tile 32 %s",
                                               whole ? "--controller" : "");
        assert_non_null(strstr(outcome.out, "tiles was only assumed"));
        assert_non_null(strstr(outcome.err, "tiles was only assumed"));
        outcome_free(&outcome);
    }
    game = original();
    game.tile_px *= 2;
    for (enum part part = 0; part < PART_COUNT; part++)
        game.rules[0].values[part] *= 2;
    save_report("remake.json", game);
    expect_words("assumed.json remake.json", "add --unit tiles");
    expect_words("assumed.json remake.json --json", "\"tile_source\": \"assumed\"");
    expect_words("assumed.json remake.json --unit tiles -o arcs.svg", "Same");
    g_autofree char *figure = read_text("arcs.svg");
    assert_non_null(strstr(figure, "tiles, some assumed"));
}

static void one_jump_on_two_grids_is_no_sure_difference(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.tile_assumed = true;
    game.scale = 4;
    save_report("coarse.json", game);
    for (enum part part = 0; part < PART_COUNT; part++)
        game.rules[0].values[part] *= 2;
    save_report("remake.json", game);
    expect_words("coarse.json remake.json", "Different");
    game.scale = 2;
    save_report("remake.json", game);
    expect_words("coarse.json remake.json", "Unsure");
    expect_words("coarse.json remake.json", "at the scales 4 and 2");
}

static void one_gravity_does_not_match_where_the_fall_is_open(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.rules[0].gravity_fall = game.rules[0].gravity_rise;
    save_report("even.json", game);
    json_auto_t *report = json_load_file("even.json", 0, NULL);
    json_t *model = json_array_get(json_object_get(report, "models"), 0);
    json_object_set_new(json_object_get(model, "gravity_fall"), "high",
                        json_real(2 * game.rules[0].gravity_rise));
    assert_int_equal(json_dump_file(report, "open.json", 0), 0);
    expect_words("even.json even.json", "These match: launch, gravity");
    expect_words("even.json open.json", "to tell: falling gravity");
}

static void a_loose_launch_leaves_the_height_in_doubt_too(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.doubt_share = 0.06;
    save_report("loose.json", game);
    game.rules[0].launch *= 1.025;
    expect_verdict("loose.json", game, "same", "");
}

static void a_loose_gravity_leaves_the_times_in_doubt_too(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.doubt_share = 0.1;
    save_report("loose.json", game);
    game.rules[0] = rule_resample(&game.rules[0], 0.92);
    expect_verdict("loose.json", game, "same", "");
}

static void noise_leaves_the_parts_of_a_rule_in_doubt(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].release = RELEASE_SCALE_ONCE;
    remake.rules[0].release_value = 0.05;
    remake.rms_px = 0.8;
    expect_verdict("original.json", remake, "unsure", "");
    expect_words("original.json remake.json", "Perhaps short jumps");
}

static void taps_that_no_clip_shows_are_no_sure_difference(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.rules[0].release = RELEASE_GRAVITY_TO_APEX;
    remake.rules[0].release_value = 0.35;
    expect_verdict("original.json", remake, "different", "cut ");
    struct made_game long_presses = original();
    long_presses.shortest_px = 54;
    save_report("long.json", long_presses);
    expect_verdict("long.json", remake, "unsure", "");
}

static void a_double_jump_is_known_only_as_well_as_its_launch(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.doubt_share = 0.03;
    game.rules[1] = game.rules[0];
    game.kinds[1] = MODEL_DOUBLE;
    save_report("double.json", game);
    game.rules[1].launch *= 1.05;
    expect_verdict("double.json", game, "same", "");
}

static void a_thrust_that_fades_may_fly_as_a_steady_one_does(void **state G_GNUC_UNUSED)
{
    struct made_game game = original();
    game.rules[0].thrust = 0.2;
    game.rules[0].thrust_ticks = 6;
    game.rules[0].thrust_lasts = true;
    save_report("steady.json", game);
    game.rules[0].thrust = 0.28;
    game.rules[0].thrust_ticks = 7.7;
    game.rules[0].thrust_lasts = false;
    expect_verdict("steady.json", game, "same", "");
}

static void rules_that_disagree_where_the_feet_agree_show_no_difference(void **state G_GNUC_UNUSED)
{
    struct made_game remake = original();
    remake.foot_height_px = round(rule_summary(&remake.rules[0], HELD).height_px);
    remake.rules[0].launch *= 1.09;
    remake.rules[0].gravity_rise *= 1.09;
    expect_verdict("original.json", remake, "unsure", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_what_to_change),
        cmocka_unit_test(says_match_only_of_what_is_close),
        cmocka_unit_test(names_a_common_cause_first),
        cmocka_unit_test(a_slightly_other_tick_rate_is_no_sure_difference),
        cmocka_unit_test(one_changed_constant_is_no_common_cause),
        cmocka_unit_test(sets_one_gravity_against_both_of_two),
        cmocka_unit_test(a_study_has_no_verdict_unless_it_is_asked_for),
        cmocka_unit_test(a_change_within_the_doubt_is_the_same),
        cmocka_unit_test(the_same_jump_at_another_size_and_rate_is_the_same),
        cmocka_unit_test(finds_a_float_at_the_top),
        cmocka_unit_test(compares_short_jumps_and_the_limit_of_a_fall),
        cmocka_unit_test(a_limit_that_a_fit_may_miss_is_no_sure_difference),
        cmocka_unit_test(compares_like_jump_with_like),
        cmocka_unit_test(is_unsure_of_what_a_warning_or_a_loose_fit_covers),
        cmocka_unit_test(a_verdict_is_no_firmer_than_the_grades),
        cmocka_unit_test(the_grade_reaches_the_code_and_may_be_absent),
        cmocka_unit_test(an_assumed_tile_is_named_wherever_it_matters),
        cmocka_unit_test(one_jump_on_two_grids_is_no_sure_difference),
        cmocka_unit_test(one_gravity_does_not_match_where_the_fall_is_open),
        cmocka_unit_test(a_loose_launch_leaves_the_height_in_doubt_too),
        cmocka_unit_test(a_loose_gravity_leaves_the_times_in_doubt_too),
        cmocka_unit_test(noise_leaves_the_parts_of_a_rule_in_doubt),
        cmocka_unit_test(taps_that_no_clip_shows_are_no_sure_difference),
        cmocka_unit_test(a_double_jump_is_known_only_as_well_as_its_launch),
        cmocka_unit_test(a_thrust_that_fades_may_fly_as_a_steady_one_does),
        cmocka_unit_test(rules_that_disagree_where_the_feet_agree_show_no_difference),
    };
    return cmocka_run_group_tests(tests, original_enter, scratch_leave);
}
