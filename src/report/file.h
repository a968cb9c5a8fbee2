// Writing a file, with every error noticed.
#pragma once

#include "base/failure.h"

// The file appears whole or not at all, and an earlier one survives a failure. A device or a pipe,
// such as /dev/stdout, is written to in place.
bool file_replace(const char *path, const void *bytes, size_t size, struct failure *failure);

// Writes in place. Returns 0, or the errno of what went wrong.
int file_write(const char *path, const void *bytes, size_t size);

// Tries a small write in the folder, and leaves nothing there. Returns 0 or an errno.
int file_probe(const char *folder);

// Says that `path` could not be written, for the errno `error`, and what to do. Returns false.
bool file_fail(const char *path, int error, struct failure *failure);

// Fills `bytes` from the start of a regular file. False when it is shorter or cannot be read.
bool file_read_start(const char *path, void *bytes, size_t size);

// In bytes; 0 for NULL, and for anything but a regular file.
double file_size(const char *path);
