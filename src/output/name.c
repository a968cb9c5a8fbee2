#include "output/name.h"

#include "video/sequence.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_NAME_BYTES = 248, // a file system's 255, less the ending of GLib's temporary file
};

// A stem that must be cut gets a number from all of it, so that two long names stay two.
static char *name_that_fits(const char *stem, const char *ending)
{
    if (strlen(stem) + strlen(ending) <= MOST_NAME_BYTES)
        return g_strconcat(stem, ending, NULL);
    g_autofree char *tail = g_strdup_printf("-%08x%s", g_str_hash(stem), ending);
    const char *cut = g_utf8_find_prev_char(stem, stem + MOST_NAME_BYTES - strlen(tail) + 1);
    return g_strdup_printf("%.*s%s", cut ? (int)(cut - stem) : 0, stem, tail);
}

char *name_after_video(const char *video_path, const char *ending)
{
    // Numbered pictures go by the name of their folder.
    bool pattern = sequence_is_named_by(video_path) && !g_file_test(video_path, G_FILE_TEST_IS_DIR);
    g_autofree char *named = pattern ? g_path_get_dirname(video_path) : g_strdup(video_path);
    g_autofree char *whole_path = g_canonicalize_filename(named, NULL);
    g_autofree char *stem = g_path_get_basename(whole_path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem && !g_file_test(named, G_FILE_TEST_IS_DIR))
        *dot = '\0';
    return name_that_fits(stem, ending);
}
