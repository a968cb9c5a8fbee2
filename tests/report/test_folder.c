#include "report/draw/png.h"
#include "report/file.h"
#include "report/folder.h"
#include "report/text.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

static struct failure failure;

// A run that writes a report and one frame.
static bool write_run(const char *text, int frame, bool commit)
{
    g_autoptr(GBytes) png = png_from_pixels((const unsigned char[]){1, 2, 3}, 1, 1, 3);
    struct folder *folder = folder_open("out", &failure);
    bool done = folder && folder_add_frame(folder, frame, png, &failure) &&
                folder_add_text(folder, FILE_TEXT, text, &failure) &&
                (!commit || folder_commit(folder, &failure));
    folder_close(folder);
    return done;
}

static void replaces_its_own_files_and_no_others(void **state G_GNUC_UNUSED)
{
    write_text("out/notes.txt", "mine");
    write_text("out/strobe.png", "mine");
    write_text("out/frames/000003.png", "mine");
    assert_true(write_run(TEXT_START "first", 1, true));
    assert_true(write_run(TEXT_START "second", 2, true));
    expect_listing("out", "frames notes.txt report.txt strobe.png");
    expect_listing("out/frames", "000002.png 000003.png");
    expect_text("out/report.txt", TEXT_START "second");
}

static void refuses_to_write_over_the_users_files(void **state G_GNUC_UNUSED)
{
    write_text("out/frames/000003.png", "mine");
    assert_false(write_run(TEXT_START, 3, true));
    expect_text("out/frames/000003.png", "mine");

    write_text("out/report.txt", "mine");
    assert_false(folder_check("out", &failure));
    assert_false(write_run(TEXT_START, 1, true));
    assert_int_equal(failure.status, STATUS_FILE);
    expect_text("out/report.txt", "mine");
}

static void leaves_nothing_without_a_commit(void **state G_GNUC_UNUSED)
{
    assert_true(folder_check("out/deeper", &failure));
    assert_true(write_run(TEXT_START, 1, false));
    expect_listing(".", "");
}

static void clears_up_after_a_killed_run(void **state G_GNUC_UNUSED)
{
    write_text("out/.jumpscope-draft/frames/000009.png", "half");
    write_text("out/.jumpscope-draft/report.json", "half");
    assert_true(write_run(TEXT_START, 1, true));
    expect_listing("out", "frames report.txt");
    expect_listing("out/frames", "000001.png");
}

static void refuses_a_file_as_the_folder(void **state G_GNUC_UNUSED)
{
    write_text("out", "mine");
    assert_false(folder_check("out", &failure));
    assert_false(folder_check("out/deeper", &failure));
    assert_null(folder_open("out", &failure));
    expect_text("out", "mine");
}

#ifndef _WIN32
static void keeps_earlier_files_when_space_runs_out(void **state G_GNUC_UNUSED)
{
    enum { ROOM_BYTES = 1000 };
    g_autofree char *too_long = g_strnfill(ROOM_BYTES + 1, 'x');
    assert_true(write_run(TEXT_START "first", 1, true));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM_BYTES, usual.rlim_max});
    bool checked = folder_check("out", &failure);
    bool replaced = file_replace("out/report.txt", too_long, strlen(too_long), &failure);
    bool written = write_run(too_long, 2, true);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(checked || replaced || written);
    assert_non_null(strstr(failure.message, "cannot write out/report.txt"));
    expect_listing("out", "frames report.txt");
    expect_listing("out/frames", "000001.png");
    expect_text("out/report.txt", TEXT_START "first");
}

static void writes_through_a_link(void **state G_GNUC_UNUSED)
{
    write_text("target", "old");
    assert_int_equal(symlink("target", "link"), 0);
    assert_true(file_replace("link", "new", 3, &failure));
    expect_text("target", "new");
    expect_listing(".", "link target");
}
#endif

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(replaces_its_own_files_and_no_others),
        IN_SCRATCH(refuses_to_write_over_the_users_files),
        IN_SCRATCH(leaves_nothing_without_a_commit),
        IN_SCRATCH(clears_up_after_a_killed_run),
        IN_SCRATCH(refuses_a_file_as_the_folder),
#ifndef _WIN32
        IN_SCRATCH(keeps_earlier_files_when_space_runs_out),
        IN_SCRATCH(writes_through_a_link),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
