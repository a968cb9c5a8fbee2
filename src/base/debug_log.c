#include "base/debug_log.h"

#include <time.h>

static struct lap read_clocks(void)
{
    return (struct lap){NULL, (double)g_get_monotonic_time() / G_USEC_PER_SEC,
                        (double)clock() / CLOCKS_PER_SEC};
}

struct debug_log *debug_log_new(void)
{
    struct debug_log *log = g_new(struct debug_log, 1);
    *log = (struct debug_log){g_string_new(NULL), .last = read_clocks()};
    return log;
}

void debug_log_free(struct debug_log *log)
{
    if (log)
        g_string_free(log->camera, TRUE);
    g_free(log);
}

void debug_log_lap(struct debug_log *log, const char *stage)
{
    if (!log)
        return;
    int i = 0;
    while (i < MIN(log->lap_count, MOST_LAPS - 1) && !g_str_equal(log->laps[i].stage, stage))
        i++;
    log->lap_count = MAX(log->lap_count, i + 1);
    struct lap now = read_clocks();
    log->laps[i] = (struct lap){stage, log->laps[i].wall_s + now.wall_s - log->last.wall_s,
                                log->laps[i].cpu_s + now.cpu_s - log->last.cpu_s};
    log->last = now;
}
