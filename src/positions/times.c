#include "positions/times.h"

#include "base/quantile.h"

#include <math.h>

// No jump shows at one picture a second, so a time that steps by this much has another unit.
static const double LEAST_FRAME_STEP = 0.75;
static const double LEAST_MILLISECOND_STEP = 3.5;
static const double LEAST_MICROSECOND_STEP = 1000;
static const double LEAST_FPS = 1, MOST_FPS = 10000;
static const double LAST_FRAME = 1e9;
enum { HALT_STEPS = 8 }; // longer than a game stutters
enum { MOST_MISSING_FRAMES = 1000 * 1000 };

static double *clock_of(struct log_row *row, bool by_frame)
{
    return by_frame ? &row->frame : &row->time;
}

// Whether the column is there and filled in.
static bool has_clock(const struct log_table *table, bool by_frame)
{
    for (int i = 0; i < (int)table->rows->len; i++)
        if (isfinite(*clock_of(log_row_at(table, i), by_frame)))
            return true;
    return false;
}

static bool check_order(struct log_table *table, bool by_frame, struct failure *failure)
{
    const char *name = by_frame ? "frame" : "time";
    for (int i = 0; i < (int)table->rows->len; i++) {
        struct log_row *row = log_row_at(table, i);
        double now = *clock_of(row, by_frame);
        if (isnan(now))
            return fail_with(failure, STATUS_FILE,
                             "has no %s in row %d; fill it in, or delete the row", name,
                             row->number);
        if (i > 0 && now < *clock_of(row - 1, by_frame))
            return fail_with(failure, STATUS_FILE,
                             "goes back from %s %g to %g in row %d; keep one run of one object, in "
                             "order",
                             name, *clock_of(row - 1, by_frame), now, row->number);
        if (by_frame && (now != round(now) || now < 0 || now > LAST_FRAME))
            return fail_with(
                failure, STATUS_FILE,
                "has frame %g in row %d; frames are whole numbers from 0, so if that is "
                "a time, call the column time",
                now, row->number);
    }
    return true;
}

// 0 when the time never moves.
static double usual_step(const struct log_table *table)
{
    g_autofree double *steps = g_new(double, table->rows->len);
    int count = 0;
    for (int i = 1; i < (int)table->rows->len; i++)
        if (log_row_at(table, i)->time > log_row_at(table, i - 1)->time)
            steps[count++] = log_row_at(table, i)->time - log_row_at(table, i - 1)->time;
    return count ? median(steps, count) : 0;
}

struct time_unit {
    const char *name;
    double per_second; // 0 for frames
};

static struct time_unit time_unit_of(const char *named, double step)
{
    static const struct time_unit SECONDS = {"seconds", 1}, MILLISECONDS = {"milliseconds", 1e3},
                                  MICROSECONDS = {"microseconds", 1e6}, FRAMES = {"frames", 0};
    if (named)
        return g_str_equal(named, "ms")   ? MILLISECONDS
               : g_str_equal(named, "us") ? MICROSECONDS
                                          : SECONDS;
    return step >= LEAST_MICROSECOND_STEP   ? MICROSECONDS
           : step >= LEAST_MILLISECOND_STEP ? MILLISECONDS
           : step >= LEAST_FRAME_STEP       ? FRAMES
                                            : SECONDS;
}

// A gap in time of `least_steps` or more takes as many frames as it has room for. Otherwise each
// row is a frame. A row that repeats the time of the one before is the same frame.
static void number_frames(struct log_table *table, double step, int least_steps)
{
    for (int i = 0; i < (int)table->rows->len; i++) {
        struct log_row *row = log_row_at(table, i);
        double passed = i > 0 ? row->time - row[-1].time : 0;
        double steps = step > 0 ? round(passed / step) : 0;
        double frames = passed == 0 ? 0 : steps >= least_steps ? steps : 1;
        row->frame = i > 0 ? row[-1].frame + frames : 0;
    }
}

// Two places at one time mean that the clock is too coarse, or that two objects are mixed.
static bool check_repeats(const struct log_table *table, struct failure *failure)
{
    int clashes = 0;
    int first = 0;
    for (int i = 1; i < (int)table->rows->len; i++) {
        const struct log_row *row = log_row_at(table, i);
        if (row->frame == row[-1].frame && fabs(row->x - row[-1].x) + fabs(row->y - row[-1].y) > 0)
            first = clashes++ ? first : row->number;
    }
    const int rare = 50; // a game may run two steps to catch up, now and then
    return clashes * rare <= (int)table->rows->len ||
           fail_with(
               failure, STATUS_FILE,
               "gives two places for one moment in row %d, and %d more times; keep one object, "
               "and write the time with more digits or number the frames",
               first, clashes - 1);
}

static bool check_span(const struct log_table *table, struct failure *failure)
{
    const struct log_row *first = log_row_at(table, 0);
    const struct log_row *last = log_row_at(table, (int)table->rows->len - 1);
    double frames = last->frame - first->frame;
    double fps = frames / last->time;
    if (frames > (double)table->rows->len + MOST_MISSING_FRAMES)
        return fail_with(failure, STATUS_FILE,
                         "spans %.0f frames with only %u rows; keep the part with the jumps",
                         frames, table->rows->len);
    return frames == 0 || (fps >= LEAST_FPS && fps <= MOST_FPS) ||
           fail_with(failure, STATUS_FILE,
                     "has %.3g frames a second by its times, which no game has; give the rate with "
                     "--fps",
                     fps);
}

bool times_settle(struct log_table *table, const struct log_columns *columns, double fps,
                  struct positions_info *info, struct failure *failure)
{
    bool has_frames = has_clock(table, true);
    bool has_times = has_clock(table, false) && !(has_frames && fps > 0);
    if ((has_frames && !check_order(table, true, failure)) ||
        (has_times && !check_order(table, false, failure)))
        return false;
    double step = has_times ? usual_step(table) : 0;
    struct time_unit unit = time_unit_of(table->has_timecodes ? "s" : columns->time.unit, step);
    if (!has_times)
        unit = (struct time_unit){has_frames ? "frames" : "rows", 0};
    if (fps == 0 && unit.per_second == 0)
        return fail_with(
            failure, STATUS_USAGE,
            "counts %s and gives no time in seconds; say how many make a second, as in "
            "--fps 60. If a column counts milliseconds, call it time_ms",
            unit.name);
    if (!has_frames)
        number_frames(table, unit.per_second == 0 && has_times ? 1 : step,
                      fps > 0 ? 1 : HALT_STEPS);
    struct log_row first = *log_row_at(table, 0);
    for (int i = 0; i < (int)table->rows->len; i++) {
        struct log_row *row = log_row_at(table, i);
        row->time =
            fps > 0 ? (row->frame - first.frame) / fps : (row->time - first.time) / unit.per_second;
    }
    info->time_unit = fps > 0 && has_times ? "frames" : unit.name;
    return check_repeats(table, failure) && check_span(table, failure);
}
