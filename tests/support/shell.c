#include "support/shell.h"

#include "support/check.h"
#include "support/process.h"

#include <unistd.h>

#define FFMPEG "ffmpeg -nostdin -v error -y"

static char *scratch_folder, *folder_before;

static const char *from_meson(const char *variable)
{
    const char *value = g_getenv(variable);
    if (!value)
        fail_msg("%s is not set: run this through `meson test`", variable);
    return value;
}

int scratch_enter(void **state)
{
    (void)state;
    folder_before = g_get_current_dir();
    scratch_folder = process_make_folder();
    return scratch_folder ? chdir(scratch_folder) : -1;
}

int scratch_leave(void **state)
{
    (void)state;
    g_autofree char *quoted = g_shell_quote(scratch_folder);
    int result = chdir(folder_before);
    struct outcome removal = run_command("rm -rf %s", quoted);
    outcome_free(&removal);
    g_free(g_steal_pointer(&scratch_folder));
    g_free(g_steal_pointer(&folder_before));
    return result;
}

char *source_path(const char *name)
{
    return g_build_filename(from_meson("JUMPSCOPE_SOURCE"), name, NULL);
}

char *read_text(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return text;
}

G_GNUC_PRINTF(2, 0)
static GStrv split_command(const char *start, const char *format, va_list arguments)
{
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    g_autofree char *line = g_strjoin(" ", start, rest, NULL);
    GStrv words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, NULL))
        fail_msg("badly quoted: %s", line);
    return words;
}

G_GNUC_PRINTF(2, 0)
static struct outcome run(const char *start, const char *format, va_list arguments)
{
    g_auto(GStrv) words = split_command(start, format, arguments);
    return process_run(words);
}

struct outcome run_command(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run("", format, arguments);
    va_end(arguments);
    return outcome;
}

struct outcome run_jumpscope(const char *format, ...)
{
    g_autofree char *program = g_shell_quote(from_meson("JUMPSCOPE"));
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run(program, format, arguments);
    va_end(arguments);
    return outcome;
}

void outcome_free(struct outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    *outcome = (struct outcome){0};
}

void run_ffmpeg(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run(FFMPEG, format, arguments);
    va_end(arguments);
    if (outcome.status != 0)
        fail_msg("ffmpeg failed: %s", outcome.err);
    outcome_free(&outcome);
}

struct feed feed_ffmpeg(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_auto(GStrv) words = split_command(FFMPEG, format, arguments);
    va_end(arguments);
    return process_feed(words);
}

void feed_write(struct feed *feed, const void *bytes, size_t size)
{
    assert_int_equal(fwrite(bytes, 1, size, feed->input), size);
}

void feed_finish(struct feed *feed)
{
    assert_int_equal(process_finish(feed), 0);
}
