// The rows of a table of positions, as the file gives them.
#pragma once

#include "positions/columns.h"

// A number that the file does not give is NAN.
struct log_row {
    int number; // as a spreadsheet counts
    double frame, time;
    double x, y;
};

struct log_table {
    GArray *rows;       // of struct log_row
    GArray *tracked;    // of a track.csv: a struct observation for each row; otherwise NULL
    bool has_sprite;    // that track.csv came from a video
    bool has_timecodes; // the times are known to be seconds
    bool noisy, deforms;
    double tile; // or 0
};

// Free it whatever the outcome.
bool log_read(struct csv *csv, const struct log_columns *columns, struct log_table *table,
              struct failure *failure);
void log_free(struct log_table *table);

static inline struct log_row *log_row_at(const struct log_table *table, int index)
{
    return &g_array_index(table->rows, struct log_row, index);
}

// Fails with a message that says where the cell is.
bool log_read_number(const struct csv *csv, int column, double *number, struct failure *failure);
