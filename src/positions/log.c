#include "positions/log.h"

#include "positions/tracked.h"

#include <math.h>
#include <string.h>

// Wide of any game's world and of any clock, and narrow enough that squares stay finite.
static const double LARGEST_NUMBER = 1e18;
enum { SECONDS_IN_MINUTE = 60, TIMECODE_PARTS = 4 };

static bool refuse_cell(const struct csv *csv, int column, const char *wanted,
                        struct failure *failure)
{
    return fail_with(failure, STATUS_FILE,
                     "has '%.40s' in row %d, column %d (%.40s); write %s there, or nothing",
                     csv_cell(csv, column), csv->row, column + 1,
                     (const char *)csv->header->pdata[column], wanted);
}

bool log_read_number(const struct csv *csv, int column, double *number, struct failure *failure)
{
    return (csv_number(csv_cell(csv, column), number) && !(fabs(*number) > LARGEST_NUMBER)) ||
           refuse_cell(csv, column, "a number", failure);
}

// 1:02.5 and 0:01:02.5, or Kinovea's 0:01:02:50.
static bool read_timecode(const char *cell, double *time_s)
{
    g_auto(GStrv) parts = g_strsplit(cell + (*cell == '-'), ":", TIMECODE_PARTS);
    *time_s = 0;
    for (int i = 0; parts[i]; i++) {
        double part = 0;
        if (!csv_number(parts[i], &part) || !(part >= 0 && part < LARGEST_NUMBER))
            return false;
        *time_s = i == TIMECODE_PARTS - 1 ? *time_s + part / pow(10, (double)strlen(parts[i]))
                                          : *time_s * SECONDS_IN_MINUTE + part;
    }
    *time_s *= *cell == '-' ? -1 : 1;
    return true;
}

static bool read_time(const struct csv *csv, int column, struct log_table *table, double *time,
                      struct failure *failure)
{
    if (!strchr(csv_cell(csv, column), ':'))
        return log_read_number(csv, column, time, failure);
    table->has_timecodes = true;
    return read_timecode(csv_cell(csv, column), time) ||
           refuse_cell(csv, column, "a time such as 62.5 or 1:02.5", failure);
}

bool log_read(struct csv *csv, const struct log_columns *columns, struct log_table *table,
              struct failure *failure)
{
    *table = (struct log_table){.rows = g_array_new(FALSE, FALSE, sizeof(struct log_row))};
    struct tracked_columns tracked;
    if (tracked_columns_find(csv->header, &tracked))
        table->tracked = g_array_new(FALSE, FALSE, sizeof(struct observation));
    enum csv_result result;
    while ((result = csv_next(csv, failure)) == CSV_ROW) {
        struct log_row row = {.number = csv->row};
        if (!log_read_number(csv, columns->frame.place, &row.frame, failure) ||
            !read_time(csv, columns->time.place, table, &row.time, failure) ||
            !log_read_number(csv, columns->x.place, &row.x, failure) ||
            !log_read_number(csv, columns->y.place, &row.y, failure) ||
            (table->tracked && !tracked_read_row(csv, &tracked, &row, table, failure)))
            return false;
        g_array_append_val(table->rows, row);
    }
    return result == CSV_END;
}

void log_free(struct log_table *table)
{
    g_clear_pointer(&table->rows, g_array_unref);
    g_clear_pointer(&table->tracked, g_array_unref);
}
