#include "base/png_mark.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

bool png_is_ours(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char start[PNG_HEADER_BYTES + PNG_MARK_BYTES];
    bool whole = fread(start, 1, sizeof start, file) == sizeof start;
    fclose(file);
    return whole && memcmp(start + PNG_HEADER_BYTES, PNG_MARK, PNG_MARK_BYTES) == 0;
}
