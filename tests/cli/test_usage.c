#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <string.h>

static const char *const COMMANDS[] = {"measure", "frame",   "pick",  "design",
                                       "export",  "compare", "replay"};

static void prints_its_version(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("--version");
    assert_int_equal(outcome.status, 0);
    assert_string_equal(outcome.out, "jumpscope " JUMPSCOPE_VERSION "\n");
    outcome_free(&outcome);
}

static void expect_options_in(const char *manual, const char *help)
{
    g_auto(GStrv) words = g_strsplit_set(help, " \n,;:.", -1);
    for (char **word = words; *word; word++) {
        if (!g_str_has_prefix(*word, "--"))
            continue;
        g_autoptr(GString) option = g_string_new(*word);
        g_string_replace(option, "-", "\\-", 0);
        if (!strstr(manual, option->str))
            fail_msg("the man page lacks %s", *word);
    }
}

static void has_help_and_a_man_page_for_every_option(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = source_path("docs/jumpscope.1");
    g_autofree char *manual = read_text(path);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        struct outcome outcome = run_jumpscope("%s --help", COMMANDS[i]);
        assert_int_equal(outcome.status, 0);
        assert_non_null(strstr(outcome.out, "Examples:\n  jumpscope "));
        expect_options_in(manual, outcome.out);
        outcome_free(&outcome);
    }
}

static void refuses_wrong_usage_in_one_line(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"", "no command"},
        {"jump", "unknown command 'jump'"},
        {"'my clip.avi' --tile", "--tile needs a value"},
        {"measure", "needs VIDEO"},
        {"frame a b", "unexpected argument 'b'"},
        {"measure a b --name c", "--name is for one recording"},
        {"measure 01.png 02.png", "give their folder"},
        {"measure 01.jpg 02.JPEG", "give their folder"},
        {"measure a --unit metres", "--player-height"},
        {"measure a --animation avi", "gif or mp4"},
        {"measure a --height 4", "unknown option '--height'"},
        {"measure a -z", "unknown option '-z'"},
        {"measure a --tile", "--tile needs a value"},
        {"measure a --json=1", "--json takes no value"},
        {"measure a --tile 16,5", "not a comma"},
        {"measure a --tile '1\n6'", "'1?6'"},
        {"measure a --sprite 1,2,3", "X,Y,W,H"},
        {"measure a --sprite 1,2,3,x", "X,Y,W,H"},
        {"measure a --frames some", "key, jumps, all or none"},
        {"measure a --from 9 --to 3", "--from lies after --to"},
        {"measure a -o ''", "may not be empty"},
        {"frame a --at 2.5", "2.5s"},
        {"frame 'my clip.avi' -o './my clip.avi'", "would replace the input"},
    };
    write_text("my clip.avi", "mine");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_refusal(run_jumpscope("%s", cases[i][0]), 2, cases[i][1]);
    expect_listing(".", "my clip.avi");
}

static void notices_an_error_on_standard_output(void **state G_GNUC_UNUSED)
{
    expect_refusal(run_command("sh -c '\"$JUMPSCOPE\" --help >/dev/full'"), 1, "standard output");
}

static void completes_commands_options_and_values(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"me", "measure\n"},
        {"measure --ti", "--tile --tick-rate\n"},
        {"frame --o", "--output\n"},
        {"measure --frames j", "jumps\n"},
        {"export --engine = godot", "godot4 godot3\n"},
        {"measure cap", "\n"},
    };
    write_text("complete",
               "source \"$JUMPSCOPE_SOURCE/src/cli/jumpscope.bash\"\n"
               "COMP_WORDS=(\"$JUMPSCOPE\" \"$@\") COMP_CWORD=$#\n"
               "_jumpscope \"$JUMPSCOPE\" \"${COMP_WORDS[$#]}\" \"${COMP_WORDS[$#-1]}\"\n"
               "echo \"${COMPREPLY[*]}\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct outcome outcome = run_command("bash complete %s", cases[i][0]);
        assert_string_equal(outcome.out, cases[i][1]);
        outcome_free(&outcome);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_its_version),
        cmocka_unit_test(has_help_and_a_man_page_for_every_option),
        cmocka_unit_test(refuses_wrong_usage_in_one_line),
        cmocka_unit_test(notices_an_error_on_standard_output),
        cmocka_unit_test(completes_commands_options_and_values),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
