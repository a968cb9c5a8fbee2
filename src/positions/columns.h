// Which columns of a header hold the positions and the time.
#pragma once

#include "base/csv.h"
#include "positions/positions.h"

struct log_column {
    int place;        // or CSV_NO_COLUMN
    const char *unit; // as its name gives it, such as "m" or "ms"; NULL when it gives none
};

struct log_columns {
    struct log_column x, y, frame, time;
};

// Its context is a struct positions_options.
csv_header_test columns_are_named;
bool columns_find(const GPtrArray *header, const struct positions_options *options,
                  struct log_columns *columns, struct failure *failure);
