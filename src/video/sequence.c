#include "video/sequence.h"

#include "base/png_mark.h"

#include <errno.h>
#include <string.h>

static const char PLACEHOLDER[] = "%[0-9]*d|\\*";

bool sequence_is_named_by(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *name = g_path_get_basename(path);
    return g_regex_match_simple(PLACEHOLDER, name, G_REGEX_RAW, 0);
}

// The last run of digits in a name, or -1.
static int64_t number_in(const char *name)
{
    size_t end = strlen(name);
    while (end > 0 && !g_ascii_isdigit(name[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && g_ascii_isdigit(name[start - 1]))
        start--;
    return start < end ? g_ascii_strtoll(name + start, NULL, 10) : -1;
}

static bool is_png(const char *name)
{
    const char *ending = strrchr(name, '.');
    return name[0] != '.' && ending && g_ascii_strcasecmp(ending, ".png") == 0;
}

// The pattern as a glob.
static char *glob_of(const char *pattern)
{
    g_autofree char *name = g_path_get_basename(pattern);
    g_auto(GStrv) parts = g_regex_split_simple(PLACEHOLDER, name, G_REGEX_RAW, 0);
    return g_strjoinv("*", parts);
}

static void clear_still(void *still)
{
    g_free(((struct still *)still)->path);
}

static int by_number(const void *a, const void *b)
{
    int64_t first = ((const struct still *)a)->number;
    int64_t second = ((const struct still *)b)->number;
    return (first > second) - (first < second);
}

// Counts in the smallest step between numbers, so that 10, 20, 30 are consecutive frames.
static bool renumber(GArray *list, struct failure *failure)
{
    struct still *stills = &g_array_index(list, struct still, 0);
    int64_t step = INT64_MAX;
    for (guint i = 1; i < list->len; i++) {
        step = MIN(step, stills[i].number - stills[i - 1].number);
        if (step == 0)
            return fail_with(failure, STATUS_FILE,
                             "%s and %s have the same number; name one series with a pattern such "
                             "as frame%%04d.png",
                             stills[i - 1].path, stills[i].path);
    }
    int64_t first = stills[0].number;
    for (guint i = 0; i < list->len; i++)
        stills[i].number = (stills[i].number - first) / step;
    return true;
}

GArray *sequence_list(const char *path, struct failure *failure)
{
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *glob = is_folder ? g_strdup("*") : glob_of(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing) {
        fail_with(failure, STATUS_FILE, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }

    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct still));
    g_array_set_clear_func(list, clear_still);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!is_png(name) || number_in(name) < 0 || !g_pattern_match_simple(glob, name))
            continue;
        struct still still = {g_build_filename(folder, name, NULL), number_in(name)};
        if (png_is_ours(still.path)) // as `frame .` leaves among them
            g_free(still.path);
        else
            g_array_append_val(list, still);
    }
    if (list->len == 0) {
        fail_with(failure, STATUS_FILE, "%s %s no numbered PNG files, such as frame0001.png", path,
                  is_folder ? "is a folder with" : "matches");
        return NULL;
    }
    g_array_sort(list, by_number);
    return renumber(list, failure) ? g_steal_pointer(&list) : NULL;
}
