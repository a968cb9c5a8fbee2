// Plain reading and writing, with every error noticed. Commands write through guard.h or draft.h.
#pragma once

#include "base/failure.h"

// The file appears whole or not at all, and an earlier one survives a failure. A device or a pipe,
// such as /dev/stdout, is written to in place.
bool file_replace(const char *path, GBytes *bytes, struct failure *failure);

// Writes in place. Returns 0, or the errno of what went wrong.
int file_write(const char *path, GBytes *bytes);

// Says that `path` could not be written, for the errno `error`, and what to do. Returns false.
bool file_fail(const char *path, int error, struct failure *failure);

// Such as a device or a pipe.
bool file_is_stream(const char *path);
// True also for a link that leads nowhere.
bool file_exists(const char *path);

// Read as it is used, so it may be a long video. NULL unless it is a regular file that can be read.
GBytes *file_contents(const char *path);

// In bytes; 0 for NULL, and for anything but a regular file.
double file_size(const char *path);
