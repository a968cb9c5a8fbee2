// Every file written is the same on one core as on all, and with vector code as without.
#include "e2e/fixture.h"

#include <sched.h>

// Between them, these reach every function that is marked KERNEL.
static const char *const measurements[] = {
    "cavern.avi",
    "rgb555.avi --sprite 80,187,16,22 --at 85",
    "enlarged.avi --sprite 160,374,32,44",
    "smooth.mp4",
};

// `variable` is the one in which meson names the program.
static void measure_into(const char *folder, const char *variable)
{
    assert_non_null(g_getenv(variable));
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    g_autofree char *quoted = g_shell_quote(g_getenv(variable));
    // The page quotes the command, so each program goes by one name.
    struct outcome link = run_command("ln -sf %s program", quoted);
    assert_int_equal(link.status, 0);
    outcome_free(&link);
    for (size_t i = 0; i < G_N_ELEMENTS(measurements); i++) {
        struct outcome outcome = run_command("./program measure %s -o %zu", measurements[i], i);
        if (outcome.status != 0)
            fail_msg("%s gave status %d: %s", measurements[i], outcome.status, outcome.err);
        outcome_free(&outcome);
        // The report names its own folder, so each run uses the same name.
        outcome = run_command("mv %zu %s", i, folder);
        assert_int_equal(outcome.status, 0);
        outcome_free(&outcome);
    }
}

static void assert_same_as_usual(const char *folder)
{
    struct outcome outcome = run_command("diff -rq usual %s", folder);
    assert_string_equal(outcome.out, "");
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
}

static int enter(void **state)
{
    if (fixture_enter(state) != 0)
        return -1;
    run_ffmpeg("-i article.avi -frames:v 90 -c:v rawvideo -pix_fmt rgb555le rgb555.avi");
    run_ffmpeg("-i article.avi -frames:v 90 -vf scale=512:480:flags=neighbor -c:v rawvideo "
               "-pix_fmt bgra enlarged.avi");
    run_ffmpeg("-i meadow.avi -frames:v 100 -vf scale=690:518:flags=bicubic " X264 " smooth.mp4");
    measure_into("usual", "JUMPSCOPE");
    return 0;
}

static void on_one_core(void **state)
{
    (void)state;
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    measure_into("one-core", "JUMPSCOPE");
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_same_as_usual("one-core");
}

static void with_plain_kernels(void **state)
{
    (void)state;
    measure_into("plain", "JUMPSCOPE_PLAIN");
    assert_same_as_usual("plain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_one_core),
        cmocka_unit_test(with_plain_kernels),
    };
    return cmocka_run_group_tests(tests, enter, fixture_leave);
}
