// When each row of positions was taken.
#pragma once

#include "positions/log.h"

// Gives every row a whole frame number, which never falls, and a time in seconds from the first.
// `fps` replaces the file's clock; 0 keeps it. Sets the info's `time_unit`.
bool times_settle(struct log_table *table, const struct log_columns *columns, double fps,
                  struct positions_info *info, struct failure *failure);
