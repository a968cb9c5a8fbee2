// Reads a table as spreadsheets and other programs save it: with commas, semicolons, tabs or
// spaces, quotes, a title above the header, empty rows and comments, in UTF-8 or UTF-16.
// A failure's message reads on from the file's name: "has no header...".
#pragma once

#include "base/failure.h"

// Whether a row of cells, which are of char *, names the columns that the caller needs.
typedef bool csv_header_test(const GPtrArray *cells, const void *context);

struct csv {
    GPtrArray *header; // NULL when no row passed the test
    GPtrArray *cells;  // of the row last read, without quotes or the spaces around them
    int row;           // its number, as a spreadsheet counts
    char *text;
    const char *at;
    char separator;
};

// Close it whatever the outcome.
bool csv_open(struct csv *csv, const char *bytes, size_t size, csv_header_test *is_header,
              const void *context, struct failure *failure);
void csv_close(struct csv *csv);

enum csv_result { CSV_ROW, CSV_END, CSV_FAILED };
// Moves on to the next row that holds anything. It fails on one with more cells than the header.
enum csv_result csv_next(struct csv *csv, struct failure *failure);

enum { CSV_NO_COLUMN = -1 };
// "" for CSV_NO_COLUMN, and past the end of a short row.
const char *csv_cell(const struct csv *csv, int column);

// With a decimal point or comma. NAN for an empty cell, or one that says it has no value.
bool csv_number(const char *cell, double *number);
