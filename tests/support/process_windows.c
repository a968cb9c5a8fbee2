// Under wine, the tests borrow the host's programs, such as ffmpeg. Wine can start one, but can
// neither pipe to it nor wait for it. So each job is a folder with a script and its streams.
#include "support/process.h"

#include "support/check.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <windows.h>

enum { POLL_MS = 5 };

// The path means the same to both systems while the current drive is the host's root.
char *process_make_folder(void)
{
    return g_mkdtemp(g_strdup("/tmp/jumpscope-test-XXXXXX"));
}

// Reads a file of the job, and removes it.
static char *take(const char *job, const char *name)
{
    g_autofree char *path = g_strjoin("/", job, name, NULL);
    char *text = read_text(path);
    assert_int_equal(g_remove(path), 0);
    return text;
}

static struct outcome run_job(const char *job)
{
    g_autofree char *line = g_strdup_printf("sh %s/script", job);
    g_autofree char *done = g_strconcat(job, "/done", NULL);
    PROCESS_INFORMATION process;
    assert_true(CreateProcessA("/bin/sh", line, NULL, NULL, FALSE, 0, NULL, NULL,
                               &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &process));
    while (!g_file_test(done, G_FILE_TEST_EXISTS))
        Sleep(POLL_MS);
    g_autofree char *status = take(job, "status");
    struct outcome outcome = {(int)strtol(status, NULL, 10), take(job, "out"), take(job, "err")};
    g_free(take(job, "script"));
    g_free(take(job, "done"));
    g_autofree char *input = g_strconcat(job, "/in", NULL);
    assert_int_equal(g_remove(input), 0);
    assert_int_equal(g_rmdir(job), 0);
    return outcome;
}

struct feed process_feed(char **words)
{
    char *job = process_make_folder();
    g_autoptr(GString) script = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(script, "%s ", quoted);
    }
    g_string_append_printf(script, "<%s/in >%s/out 2>%s/err\necho $? >%s/status\n: >%s/done\n", job,
                           job, job, job, job);
    g_autofree char *path = g_strconcat(job, "/script", NULL);
    g_autofree char *input = g_strconcat(job, "/in", NULL);
    assert_true(g_file_set_contents(path, script->str, -1, NULL));
    struct feed feed = {job, fopen(input, "wb")};
    assert_non_null(feed.input);
    return feed;
}

static struct outcome finish(struct feed *feed)
{
    g_autofree char *job = feed->process;
    assert_int_equal(fclose(feed->input), 0);
    return run_job(job);
}

struct outcome process_run(char **words)
{
    struct feed feed = process_feed(words);
    return finish(&feed);
}

int process_finish(struct feed *feed)
{
    struct outcome outcome = finish(feed);
    int status = outcome.status;
    outcome_free(&outcome);
    return status;
}
