#include "output/file.h"

#include "base/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/stat.h>

#ifndef EDQUOT
#define EDQUOT ENOSPC // Windows does not tell them apart
#endif

enum { FILE_MODE = 0666 }; // less the user's umask

static bool fail_to_write(const char *path, const char *reason, const char *advice,
                          struct failure *failure)
{
    return fail_with(failure, STATUS_FILE, "cannot write %s: %s; %schoose another place", path,
                     reason, advice);
}

static const char *advice_for(GFileError error, const char *path)
{
    if (error == G_FILE_ERROR_NOSPC)
        return "free some space or ";
    // That is all that Windows says of a file which a spreadsheet holds open.
    if (error == G_FILE_ERROR_ACCES && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return "close any program that has it open, or ";
    return "";
}

bool file_fail(const char *path, int error, struct failure *failure)
{
    GFileError kind = g_file_error_from_errno(error == EDQUOT ? ENOSPC : error);
    return fail_to_write(path, g_strerror(error), advice_for(kind, path), failure);
}

int file_write(const char *path, GBytes *bytes)
{
    FILE *file = g_fopen(path, "wb");
    if (!file)
        return errno;
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    int error = size == 0 || fwrite(data, 1, size, file) == size ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

bool file_replace(const char *path, GBytes *bytes, struct failure *failure)
{
    if (file_is_stream(path)) {
        int error = file_write(path, bytes);
        return !error || file_fail(path, error, failure);
    }
    g_autofree char *target = system_follow_link(path);
    g_autoptr(GError) error = NULL;
    // GLib's message names its temporary file, and ends in the reason.
    return g_file_set_contents_full(target, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_CONSISTENT,
                                    FILE_MODE, &error) ||
           fail_to_write(path, g_strrstr(error->message, ": ") + 2, advice_for(error->code, path),
                         failure);
}

bool file_is_stream(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

bool file_exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

GBytes *file_contents(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

double file_size(const char *path)
{
    GStatBuf status;
    return path && g_stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (double)status.st_size
                                                                         : 0;
}
