// Why a call failed, in the user's terms.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The program's exit statuses.
enum status {
    STATUS_DONE = 0,
    STATUS_FILE = 1,      // a file could not be read or written
    STATUS_USAGE = 2,     // wrong usage
    STATUS_NOTHING = 3,   // nothing to measure
    STATUS_DIFFERENT = 4, // `compare --check` found a difference
};

struct failure {
    enum status status;
    char message[1024]; // one line: the cause, then what to do
};

// Always returns false, so that a caller can `return fail_with(...)`.
bool fail_with(struct failure *failure, enum status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
