#include "cli/terminal.h"

#include "base/system.h"
#include "base/words.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { REFRESH_US = 100000, BAR_WIDTH = 24 };

#ifndef SIGHUP
#define SIGHUP SIGBREAK // what Windows sends when the console closes
#endif
static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int held_signal;

static void show(void *context, const char *stage, int done, int total)
{
    static const char bar[BAR_WIDTH + 1] = "########################";
    struct progress_line *line = context;
    gint64 now_us = g_get_monotonic_time();
    if (stage == line->stage && now_us - line->shown_at_us < REFRESH_US)
        return;
    *line = (struct progress_line){now_us, stage};
    if (total > 0 && done <= total)
        fprintf(stderr, CLEAR_LINE "%s [%-*.*s] %d/%d", stage, BAR_WIDTH,
                (int)((double)done / total * BAR_WIDTH), bar, done, total);
    else if (done > 0)
        fprintf(stderr, CLEAR_LINE "%s %d", stage, done);
    else
        fprintf(stderr, CLEAR_LINE "%s", stage);
}

struct progress terminal_progress(struct progress_line *line, bool quiet)
{
    bool shown = !quiet && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (struct progress){shown ? show : NULL, line};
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
