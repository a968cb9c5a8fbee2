// What only --debug keeps of a run. Each function does nothing with a NULL log.
#pragma once

#include <glib.h>

enum { MOST_LAPS = 16 };

struct lap {
    const char *stage;
    double wall_s, cpu_s; // CPU time is that of all threads
};

struct debug_log {
    GString *camera; // rows of CSV
    struct lap laps[MOST_LAPS];
    int lap_count;
    struct lap last; // the clocks at the last lap
};

struct debug_log *debug_log_new(void);
void debug_log_free(struct debug_log *log);

// Adds the time since the last lap to that of `stage`, a string literal.
void debug_log_lap(struct debug_log *log, const char *stage);
