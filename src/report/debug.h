// The folder of --debug: a picture or a table for each stage, and where the time went.
#pragma once

#include "measure.h"
#include "output/guard.h"

// Finds out before the long work whether the files could go there.
bool debug_check(const char *folder, const struct guard *guard, struct failure *failure);

// The measurement may have stopped early, with STATUS_NOTHING.
bool debug_write(const struct measurement *measurement, const struct debug_log *log,
                 const char *folder, const struct guard *guard, struct failure *failure);
