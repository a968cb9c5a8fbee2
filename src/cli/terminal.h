// The user at the terminal: a line of progress, and Ctrl-C.
#pragma once

#include "base/progress.h"
#include "grade/grade.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

// Starts zeroed.
struct progress_line {
    gint64 started_at_us, shown_at_us;
    const char *stage;
    char answer[32]; // so far; short enough to leave the line under 80 columns
};

// Shows nothing when `quiet`, or when standard error is not a terminal.
struct progress terminal_progress(struct progress_line *line, bool quiet);
void terminal_clear_progress(struct progress_line *line);
// Names the next of several videos, where progress would be shown.
void terminal_announce(bool quiet, const char *video, int index, int count);

// Until they are released, signals that would end the program only set the flag returned.
const atomic_int *terminal_hold_signals(void);
// Ends the program by the signal that came meanwhile, if one did.
void terminal_release_signals(void);

// Those of a saved report, on standard error. The list ends with NULL.
void terminal_repeat_doubts(const struct grade *grade, char *const *warnings);
