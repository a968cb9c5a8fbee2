// replay and the export of a whole character, as a user runs them.
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <string.h>

static const char REPORT[] =
    "{'format': 1, 'name': 'a */ b', 'game': {'tick_rate': 60, 'tile_px': 16}, 'models': ["
    "  {'kind': 'standing', 'launch': {'value': 2}, 'gravity_rise': {'value': 0.25},"
    "   'gravity_fall': {'value': 1}}],"
    " 'movement': {'top_speed': {'value': 1}, 'run_speed': {'value': 2},"
    "   'start': {'law': 'linear', 'value': 0.5}, 'stop': {'law': 'drag', 'value': 0.5}},"
    " 'warnings': [{'code': 'sprite-lost', 'message': 'lost in frames 4-9'}]}";

static void save_report(const char *path, const char *top_speed)
{
    g_autoptr(GString) text = g_string_new(REPORT);
    g_string_replace(text, "'top_speed': {'value': 1", top_speed, 1);
    write_text(path, g_strdelimit(text->str, "'", '"'));
}

static int set_up(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    save_report("report.json", "'top_speed': {'value': 1");
    save_report("faster.json", "'top_speed': {'value': 1.1");
    return 0;
}

static void replays_keys_however_a_spreadsheet_saves_them(void **state G_GNUC_UNUSED)
{
    static const char *const tables[] = {
        "stick,run,button\n1,0,0\n1,0,0\n1,0,1\n1,1,1\n0,0,1\n",
        "\uFEFFButton;STICK;Run\r\n0;1;0\r\n;;\r\n0;1,0;\r\n\r\nTRUE;1;0\r\n1;1;1\r\n1;0;0",
        "\"note\",\"stick\",\"button\",\"run\"\n\"a, b\",1\n,1\n,1,1\n,1,1,1\n,,1\n",
        "Keys for one run\n\nnote\tstick\trun\tjump\nrun\t1\n\t1\n\t1\t\t1\n\t1\t1\t1\n\t\t\t1\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        write_text("keys.csv", tables[i]);
        struct outcome outcome = run_jumpscope("replay report.json keys.csv");
        assert_string_equal(
            outcome.out, "tick,x_px,height_px\n0,0.5,0\n1,1.5,0\n2,2.5,2\n3,4,3.75\n4,4.75,5.25\n");
        outcome_free(&outcome);
    }
}

static void names_the_columns_that_it_ignores(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"stick,space,,run\n1,1,1,0\n",
         "keys.csv has columns that are ignored: 'space', column 3;"},
        {"button,jump\n1,7\n", "ignored: 'jump';"},
        {"stick,jump\n1,1\n", "'jump' stands for it"},
        {"stick,button\n1,1\n", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("keys.csv", cases[i][0]);
        struct outcome outcome = run_jumpscope("replay report.json keys.csv");
        assert_int_equal(outcome.status, 0);
        assert_true(cases[i][1] ? strstr(outcome.err, cases[i][1]) != NULL
                                : !strstr(outcome.err, "keys.csv"));
        outcome_free(&outcome);
    }
}

static void says_that_letting_go_was_not_measured(void **state G_GNUC_UNUSED)
{
    write_text("keys.csv", "button\n1\n0\n");
    struct outcome outcome = run_jumpscope("replay report.json keys.csv");
    assert_int_equal(outcome.status, 0);
    assert_non_null(strstr(outcome.err, "no short jump was measured"));
    outcome_free(&outcome);
}

static void names_a_bad_cell_by_row_and_column(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"stick,button\n1,0\n\n1,2\n", "'2' in row 4, column 2 (button)"},
        {"stick\nleft\n", "'left' in row 2, column 1 (stick)"},
        {"stick,run\n1,0\n#DIV/0!,0\n", "'#DIV/0!' in row 3"},
        {"stick\n1,1\n", "2 cells in row 2"},
        {"stick,Stick\n", "two columns called stick"},
        {"1,0,0\n", "has no header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("keys.csv", cases[i][0]);
        expect_refusal(run_jumpscope("replay report.json keys.csv"), 1, cases[i][1]);
    }
}

static void a_controller_tells_doubts_and_defaults(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("export report.json --engine c --controller");
    assert_int_equal(outcome.status, 0);
    const char *warning = strstr(outcome.out, "// Warning: lost in frames 4-9");
    assert_true(warning && warning < strstr(outcome.out, "#include"));
    assert_true(g_regex_match_simple("COYOTE_TIME = .*// default", outcome.out, 0, 0));
    assert_true(g_regex_match_simple("RUN_SPEED = 7.5f; // tiles", outcome.out, 0, 0));
    outcome_free(&outcome);
}

static void a_project_keeps_a_changed_file(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("export report.json --engine love --project try");
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
    write_text("try/main.lua", "mine");
    expect_refusal(run_jumpscope("export report.json --engine love --project try"), 1,
                   "is there already");
    g_autofree char *text = read_text("try/main.lua");
    assert_string_equal(text, "mine");
    expect_refusal(run_jumpscope("export report.json --engine c --project other"), 2,
                   "--controller");
}

static void compare_tells_a_faster_walk(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("compare report.json faster.json");
    assert_non_null(strstr(outcome.out, "op speed is 10% high"));
    outcome_free(&outcome);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_keys_however_a_spreadsheet_saves_them),
        cmocka_unit_test(names_the_columns_that_it_ignores),
        cmocka_unit_test(says_that_letting_go_was_not_measured),
        cmocka_unit_test(names_a_bad_cell_by_row_and_column),
        cmocka_unit_test(a_controller_tells_doubts_and_defaults),
        cmocka_unit_test(a_project_keeps_a_changed_file),
        cmocka_unit_test(compare_tells_a_faster_walk),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
