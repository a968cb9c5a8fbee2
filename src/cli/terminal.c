#include "cli/terminal.h"

#include "base/system.h"
#include "base/words.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { REFRESH_US = 100000, GUESS_AFTER_US = 2000000, BAR_WIDTH = 12 };

#ifndef SIGHUP
#define SIGHUP SIGBREAK // what Windows sends when the console closes
#endif
static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int held_signal;

static void show(void *context, const char *stage, int done, int total)
{
    static const char bar[BAR_WIDTH + 1] = "############";
    struct progress_line *line = context;
    gint64 now_us = g_get_monotonic_time();
    if (g_strcmp0(stage, line->stage) == 0 && now_us - line->shown_at_us < REFRESH_US)
        return;
    if (!line->stage)
        line->started_at_us = now_us;
    line->shown_at_us = now_us;
    line->stage = stage;
    g_autoptr(GString) text = g_string_new(stage);
    if (total > 0 && done <= total) {
        g_string_append_printf(text, " [%-*.*s]", BAR_WIDTH,
                               (int)((double)done / total * BAR_WIDTH), bar);
        gint64 spent_us = now_us - line->started_at_us;
        long left_s = lround((double)spent_us / G_USEC_PER_SEC * (total - done) / MAX(done, 1));
        if (spent_us > GUESS_AFTER_US)
            g_string_append_printf(text, " %ld:%02ld left", left_s / 60, left_s % 60);
    } else if (done > 0) {
        g_string_append_printf(text, " %d", done);
    }
    if (line->answer[0])
        g_string_append_printf(text, "; so far %s", line->answer);
    fprintf(stderr, CLEAR_LINE "%s", text->str);
}

static void keep_answer(void *context, const char *words)
{
    struct progress_line *line = context;
    g_strlcpy(line->answer, words, sizeof line->answer);
}

struct progress terminal_progress(struct progress_line *line, bool quiet)
{
    bool shown = !quiet && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return shown ? (struct progress){show, keep_answer, .context = line} : (struct progress){0};
}

void terminal_clear_progress(struct progress_line *line)
{
    if (line->stage)
        fputs(CLEAR_LINE, stderr);
    line->stage = NULL;
}

void terminal_announce(bool quiet, const char *video, int index, int count)
{
    g_autofree char *name = words_printable(video);
    if (terminal_progress(NULL, quiet).tell)
        fprintf(stderr, "%d of %d: %s\n", index + 1, count, name);
}

static void hold(int number)
{
    held_signal = number;
}

// A signal that was being ignored, as under nohup, stays so.
static void handle_ending_signals(void (*handler)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++)
        if (signal(ENDING_SIGNALS[i], handler) == SIG_IGN)
            signal(ENDING_SIGNALS[i], SIG_IGN);
}

const atomic_int *terminal_hold_signals(void)
{
    handle_ending_signals(hold);
    return &held_signal;
}

void terminal_release_signals(void)
{
    handle_ending_signals(SIG_DFL);
    if (held_signal)
        system_end_by_signal(held_signal);
}

void terminal_repeat_doubts(const struct grade *grade, char *const *warnings)
{
    if (grade->reason && grade->level != GRADE_GOOD) {
        g_autofree char *reason = words_printable(grade->reason);
        fprintf(stderr, "jumpscope: the report is graded %s. %s\n", grade_names[grade->level],
                reason);
    }
    for (; *warnings; warnings++) {
        g_autofree char *message = words_printable(*warnings);
        fprintf(stderr, "jumpscope: the report warns: %s\n", message);
    }
}
