#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <string.h>

static void measure_article(const char *options, int status)
{
    struct outcome outcome = run_jumpscope("measure '%s/samples/article.avi' --frames none %s",
                                           g_getenv("JUMPSCOPE_SOURCE"), options);
    assert_int_equal(outcome.status, status);
    outcome_free(&outcome);
}

static char *contents(const char *path)
{
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static const char FILES[] =
    ".jumpscope-files 1-grid.png 2-camera.csv 2-camera.png 3-detect.csv 4-track.csv "
    "5-timing.csv 6-motion.csv time-spent.csv";

static void shows_each_stage_and_changes_no_result(void **state G_GNUC_UNUSED)
{
    measure_article("--sprite 80,187,16,22 -o plain", 0);
    measure_article("--sprite 80,187,16,22 -o out --debug debug", 0);
    g_autofree char *plain = contents("plain/report.json");
    expect_text("out/report.json", plain);
    expect_listing("debug", FILES);
    expect_text("debug/3-detect.csv",
                "frame,x,y,width,height,score,jumps_seen\n0,80,187,16,22,1.000,0\n");
    g_autofree char *time_spent = contents("debug/time-spent.csv");
    assert_non_null(strstr(time_spent, "\ntrack,"));
}

static void is_written_when_there_is_nothing_to_measure(void **state G_GNUC_UNUSED)
{
    measure_article("--sprite 150,20,16,12 --debug debug", 3);
    expect_listing("debug", FILES);
}

static void a_file_is_refused_as_its_folder(void **state G_GNUC_UNUSED)
{
    write_text("debug", "mine");
    measure_article("--sprite 80,187,16,22 --debug debug", 1);
    expect_text("debug", "mine");
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(shows_each_stage_and_changes_no_result),
        IN_SCRATCH(is_written_when_there_is_nothing_to_measure),
        IN_SCRATCH(a_file_is_refused_as_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
