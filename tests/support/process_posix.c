#include "support/process.h"

#include "support/check.h"

#include <sys/wait.h>

enum { SIGNAL_STATUS_BASE = 128 };

static int exit_status(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : SIGNAL_STATUS_BASE + WTERMSIG(wait_status);
}

char *process_make_folder(void)
{
    return g_dir_make_tmp("jumpscope-test-XXXXXX", NULL);
}

struct outcome process_run(char **words)
{
    struct outcome outcome = {0};
    GError *error = NULL;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome.out,
                      &outcome.err, &outcome.status, &error))
        fail_msg("%s", error->message);
    outcome.status = exit_status(outcome.status);
    return outcome;
}

struct feed process_feed(char **words)
{
    struct feed feed = {0};
    int input = -1;
    GError *error = NULL;
    if (!g_spawn_async_with_pipes(NULL, words, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &feed.process, &input, NULL, NULL, &error))
        fail_msg("%s", error->message);
    feed.input = fdopen(input, "wb");
    assert_non_null(feed.input);
    return feed;
}

int process_finish(struct feed *feed)
{
    int wait_status = 0;
    assert_int_equal(fclose(feed->input), 0);
    assert_true(waitpid(feed->process, &wait_status, 0) == feed->process);
    return exit_status(wait_status);
}
