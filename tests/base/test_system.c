// What differs between systems. These run on each.
#include "base/system.h"
#include "base/words.h"
#include "support/check.h"

#include <glib/gstdio.h>
#include <signal.h>

#ifdef _WIN32
#include <process.h>
#include <stdlib.h>
#endif

static void quotes_for_a_windows_shell(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"C:\\clips\\a.avi", "C:\\clips\\a.avi"},          {"1,2,3,4", "\"1,2,3,4\""},
        {"it's $(x) `&“.avi", "\"it's `$(x) ``&`“.avi\""}, {"my shots\\", "\"my shots\\\\\""},
        {"the \"big\" jump", "\"the 'big' jump\""},        {"", "\"\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *word = words_for_windows_shell(cases[i][0]);
        assert_string_equal(word, cases[i][1]);
    }
}

static void knows_a_folder_by_any_name_and_locks_it(void **state G_GNUC_UNUSED)
{
    g_autofree char *folder = g_dir_make_tmp("跳 XXXXXX", NULL);
    g_autofree char *dotted = g_build_filename(folder, ".", NULL);
    g_autofree char *id = system_file_id(folder);
    g_autofree char *dotted_id = system_file_id(dotted);
    g_autofree char *parent_id = system_file_id(g_get_tmp_dir());
    assert_string_equal(id, dotted_id);
    assert_string_not_equal(id, parent_id);
    struct folder_lock *lock = system_lock_folder(folder);
    assert_non_null(lock);
    system_unlock_folder(lock);
    assert_int_equal(g_rmdir(folder), 0);
    assert_null(system_file_id(folder));
    assert_null(system_lock_folder(folder));
}

#ifdef _WIN32
static void an_interrupt_has_no_status_of_the_programs_own(void **state G_GNUC_UNUSED)
{
    intptr_t status = _spawnl(_P_WAIT, _pgmptr, "test", "interrupt", NULL);
    assert_int_equal((uint32_t)status, 0xC000013A); // what Windows itself gives for Ctrl-C
}
#endif

int main(int argc, char **argv G_GNUC_UNUSED)
{
    if (argc > 1)
        system_end_by_signal(SIGINT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotes_for_a_windows_shell),
        cmocka_unit_test(knows_a_folder_by_any_name_and_locks_it),
#ifdef _WIN32
        cmocka_unit_test(an_interrupt_has_no_status_of_the_programs_own),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
