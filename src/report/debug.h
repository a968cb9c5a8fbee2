// The folder of --debug: a picture or a table for each stage, and where the time went.
#pragma once

#include "measure.h"

// The measurement may have stopped early, with STATUS_NOTHING.
bool debug_write(const struct measurement *measurement, const struct debug_log *log,
                 const char *folder, struct failure *failure);
