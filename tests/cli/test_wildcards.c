#include "cli/wildcards.h"
#include "support/check.h"
#include "support/files.h"

static void expands_as_a_shell_would(void **state G_GNUC_UNUSED)
{
    static const char *const files[] = {
        "b.avi",         "A.AVI",      "跳.avi", ".hidden.avi", "study/x/report.json",
        "study/y/notes", "shots/1.png"};
    static const char *const cases[][2] = {
        {"*.avi", "A.AVI b.avi 跳.avi"},
        {"?.avi", "A.AVI b.avi 跳.avi"},
        {"study/*", "study/x study/y"},
        {"st*/*/report.json", "study/x/report.json"},
        {"*.mp4", "*.mp4"},
        {"missing.avi", "missing.avi"},
        {"shots/*.png", "shots/*.png"},
#ifdef _WIN32
        {"study\\*", "study\\x study\\y"},
#endif
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        write_text(files[i], "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        wildcards_expand(cases[i][0], paths);
        g_ptr_array_add(paths, NULL);
        g_autofree char *found = g_strjoinv(" ", (char **)paths->pdata);
        assert_string_equal(found, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(expands_as_a_shell_would)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
