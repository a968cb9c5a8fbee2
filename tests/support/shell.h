// Temporary folders and other programs, for tests. Whatever goes wrong here fails the test.
//
// Command lines are split and unquoted as a shell would, but no shell runs them.
#pragma once

#include <glib.h>
#include <stdio.h>

// A cmocka setup and teardown: the one changes to a new empty folder, the other removes it.
int scratch_enter(void **state);
int scratch_leave(void **state);

// A file of the source tree, such as "samples/article.avi". Free with g_free.
char *source_path(const char *name);

// The whole file. Free with g_free.
char *read_text(const char *path);

struct outcome {
    int status; // the exit status, or 128 plus the signal
    char *out, *err;
};

struct outcome run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);
struct outcome run_jumpscope(const char *format, ...) G_GNUC_PRINTF(1, 2);
void outcome_free(struct outcome *outcome);

// Left to itself, x264 makes other pictures on each kind of processor and each number of cores, and
// a test would pass on one machine and fail on the next.
#define LIBX264 "-c:v libx264 -threads 1 -x264-params cpu-independent=1 "

// Quietly, replacing the output file.
void run_ffmpeg(const char *format, ...) G_GNUC_PRINTF(1, 2);

// The same, with the caller writing its standard input.
struct feed {
    GPid process;
    FILE *input;
};

struct feed feed_ffmpeg(const char *format, ...) G_GNUC_PRINTF(1, 2);
void feed_write(struct feed *feed, const void *bytes, size_t size);
void feed_finish(struct feed *feed);
