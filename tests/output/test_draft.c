// Writing a folder: all of a run or none of it, and nothing over the user's files.
#include "output/draft.h"
#include "output/file.h"
#include "support/check.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#define LEDGER ".jumpscope-files "

static struct failure failure;
static struct guard guard;

static struct destination at(const char *folder)
{
    return (struct destination){folder, &guard, NULL};
}

static bool check(const char *folder)
{
    return destination_check(at(folder), (const char *[]){"a", "b", NULL}, &failure);
}

// Writes `text` to a, b and one of two frames, and removes the other frame.
static bool write_run(const char *folder, const char *text, int frame, bool commit)
{
    struct draft *draft = draft_open(at(folder), &failure);
    bool done =
        draft && draft_add_text(draft, frame == 1 ? "frames/1" : "frames/2", text, &failure) &&
        draft_add_text(draft, "a", text, &failure) && draft_add_text(draft, "b", text, &failure);
    if (done && commit) {
        draft_remove(draft, "frames/1");
        draft_remove(draft, "frames/2");
        done = draft_commit(draft, &failure);
    }
    draft_close(draft);
    return done;
}

static void expect_first_run(void)
{
    expect_listing("out", LEDGER "a b frames");
    expect_listing("out/frames", "1");
    expect_text("out/frames/1", "first");
    expect_text("out/a", "first");
    expect_text("out/b", "first");
}

static void replaces_its_own_files_and_no_others(void **state G_GNUC_UNUSED)
{
    write_text("out/notes.txt", "mine");
    assert_true(write_run("out", "first", 1, true));
    assert_true(write_run("out", "second", 2, true));
    expect_listing("out", LEDGER "a b frames notes.txt");
    expect_listing("out/frames", "2");
    expect_text("out/a", "second");
}

static void stops_at_a_file_that_was_changed(void **state G_GNUC_UNUSED)
{
    assert_true(write_run("out", "first", 1, true));
    write_text("out/b", "First");
    assert_false(check("out"));
    assert_false(write_run("out", "second", 2, true));
    assert_int_equal(failure.status, STATUS_FILE);
    assert_non_null(strstr(failure.message, "--force"));
    expect_text("out/a", "first");
    expect_text("out/b", "First");

    guard.force = true;
    assert_true(write_run("out", "second", 2, true));
    expect_text("out/b", "second");
}

static void removes_no_changed_file_and_no_input(void **state G_GNUC_UNUSED)
{
    guard.force = true;
    assert_true(write_run("out", "first", 1, true));
    write_text("out/frames/1", "drawn on");
    assert_true(write_run("out", "second", 2, true));
    expect_text("out/frames/1", "drawn on");

    guard_add_input(&guard, "out/frames/2");
    assert_true(write_run("out", "third", 1, true));
    assert_false(write_run("out", "fourth", 2, true));
    expect_text("out/frames/2", "second");
}

static void leaves_nothing_without_a_commit(void **state G_GNUC_UNUSED)
{
    assert_true(check("out/deeper"));
    assert_true(write_run("out/deeper", "first", 1, false));
    expect_listing(".", "");
}

static void clears_up_after_a_killed_run(void **state G_GNUC_UNUSED)
{
    write_text("out/.jumpscope-draft/9", "half");
    assert_true(write_run("out", "first", 1, true));
    expect_first_run();
    write_text("out/.jumpscope-draft/frames/000009.png", "half");
    assert_true(write_run("out", "second", 1, true));
}

static void takes_no_file_for_a_folder_nor_a_folder_for_a_file(void **state G_GNUC_UNUSED)
{
    guard.force = true;
    write_text("file", "mine");
    assert_false(check("file"));
    assert_false(check("file/deeper"));
    assert_null(draft_open(at("file"), &failure));
    expect_text("file", "mine");

    write_text("out/b/notes.txt", "mine");
    assert_false(write_run("out", "first", 1, true));
    expect_listing("out", "b");
    expect_text("out/b/notes.txt", "mine");
}

#ifdef _WIN32
static void keeps_one_run_while_a_file_is_held_open(void **state G_GNUC_UNUSED)
{
    assert_true(write_run("out", "first", 1, true));
    FILE *spreadsheet = fopen("out/b", "rb");
    assert_false(write_run("out", "second", 2, true));
    fclose(spreadsheet);
    assert_non_null(strstr(failure.message, "close any program that has it open"));
    expect_first_run();
    assert_true(write_run("out", "second", 2, true));
}
#else
static int renames_until_refusal = -1;

// Takes the place of the C library's.
int rename(const char *old, const char *new)
{
    if (renames_until_refusal-- != 0)
        return renameat(AT_FDCWD, old, AT_FDCWD, new);
    errno = EACCES;
    return -1;
}

static void keeps_one_run_whichever_rename_is_refused(void **state G_GNUC_UNUSED)
{
    assert_true(write_run("out", "first", 1, true));
    int refused = 0;
    for (;; refused++) {
        renames_until_refusal = refused;
        if (write_run("out", "second", 2, true))
            break;
        expect_first_run();
        assert_in_range(refused, 0, 20);
    }
    renames_until_refusal = -1;
    assert_int_equal(refused, 9); // five names go out, and four come in
    expect_text("out/b", "second");
}

static void keeps_earlier_files_when_space_runs_out(void **state G_GNUC_UNUSED)
{
    enum { ROOM_BYTES = 1000 };
    g_autofree char *too_long = g_strnfill(ROOM_BYTES + 1, 'x');
    g_autoptr(GBytes) bytes = g_bytes_new_static(too_long, ROOM_BYTES + 1);
    assert_true(write_run("out", "first", 1, true));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM_BYTES, usual.rlim_max});
    bool checked = check("out");
    bool replaced = file_replace("out/a", bytes, &failure);
    bool written = write_run("out", too_long, 2, true);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(checked || replaced || written);
    assert_non_null(strstr(failure.message, "cannot write out/frames/2"));
    expect_first_run();
}
#endif

static int tear_down(void **state)
{
    guard_clear(&guard);
    guard.force = false;
    return scratch_leave(state);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(replaces_its_own_files_and_no_others),
        IN_SCRATCH(stops_at_a_file_that_was_changed),
        IN_SCRATCH(removes_no_changed_file_and_no_input),
        IN_SCRATCH(leaves_nothing_without_a_commit),
        IN_SCRATCH(clears_up_after_a_killed_run),
        IN_SCRATCH(takes_no_file_for_a_folder_nor_a_folder_for_a_file),
#ifdef _WIN32
        IN_SCRATCH(keeps_one_run_while_a_file_is_held_open),
#else
        IN_SCRATCH(keeps_one_run_whichever_rename_is_refused),
        IN_SCRATCH(keeps_earlier_files_when_space_runs_out),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
