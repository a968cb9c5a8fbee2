#include "report/file.h"

#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef EDQUOT
#define EDQUOT ENOSPC // Windows does not tell them apart
#endif

enum { FILE_MODE = 0666 }; // less the user's umask

static bool fail_to_write(const char *path, const char *reason, bool full, struct failure *failure)
{
    return fail_with(failure, STATUS_FILE, "cannot write %s: %s; %schoose another place with -o",
                     path, reason, full ? "free some space or " : "");
}

bool file_fail(const char *path, int error, struct failure *failure)
{
    return fail_to_write(path, g_strerror(error), error == ENOSPC || error == EDQUOT, failure);
}

int file_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return errno;
    int error = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

int file_probe(const char *folder)
{
    static const char block[4096];
    g_autofree char *draft = g_build_filename(folder, ".jumpscope-XXXXXX", NULL);
    int descriptor = g_mkstemp(draft);
    if (descriptor < 0)
        return errno;
    close(descriptor);
    int error = file_write(draft, block, sizeof block);
    unlink(draft);
    return error;
}

bool file_replace(const char *path, const void *bytes, size_t size, struct failure *failure)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        int error = file_write(path, bytes, size);
        return !error || file_fail(path, error, failure);
    }
    g_autofree char *target = system_follow_link(path);
    g_autoptr(GError) error = NULL;
    // GLib's message names its temporary file, and ends in the reason.
    return g_file_set_contents_full(target, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                    FILE_MODE, &error) ||
           fail_to_write(path, g_strrstr(error->message, ": ") + 2,
                         error->code == G_FILE_ERROR_NOSPC, failure);
}

bool file_read_start(const char *path, void *bytes, size_t size)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool whole = fread(bytes, 1, size, file) == size;
    fclose(file);
    return whole;
}

double file_size(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (double)status.st_size : 0;
}
