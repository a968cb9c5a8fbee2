#include "video/sequence.h"

#include "base/png_mark.h"
#include "base/quantile.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static const char PLACEHOLDER[] = "%[0-9]*d|\\*";

bool sequence_is_named_by(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *name = g_path_get_basename(path);
    return g_regex_match_simple(PLACEHOLDER, name, G_REGEX_RAW, 0);
}

// The run of digits in a name that has so many after it, or -1.
static int64_t number_in(const char *name, int runs_after)
{
    size_t start = strlen(name);
    for (int run = 0; run <= runs_after; run++) {
        while (start > 0 && !g_ascii_isdigit(name[start - 1]))
            start--;
        if (start == 0)
            return -1;
        while (start > 0 && g_ascii_isdigit(name[start - 1]))
            start--;
    }
    return g_ascii_strtoll(name + start, NULL, 10);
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

// Returns the first still that lacks a number of its own in that run, or NULL.
static const struct still *sort_by_run(GArray *list, int runs_after)
{
    struct still *stills = &g_array_index(list, struct still, 0);
    for (guint i = 0; i < list->len; i++) {
        g_autofree char *name = g_path_get_basename(stills[i].path);
        stills[i].number = number_in(name, runs_after);
    }
    g_array_sort(list, by_number);
    for (guint i = 0; i < list->len; i++)
        if (stills[i].number < 0 || (i > 0 && stills[i].number == stills[i - 1].number))
            return &stills[i];
    return NULL;
}

// By the last number that tells all names apart. A delay or an "@2x" may come after it.
static bool sort_stills(GArray *list, struct failure *failure)
{
    for (int runs_after = 0;; runs_after++) {
        const struct still *odd = sort_by_run(list, runs_after);
        if (!odd)
            return true;
        if (odd->number < 0)
            break;
    }
    const struct still *twin = sort_by_run(list, 0);
    return fail_with(failure, STATUS_FILE,
                     "%s and %s have the same number; name one series with a pattern such as "
                     "frame%%04d.png",
                     twin[-1].path, twin->path);
}

// Numbers that never go up by 1 count something else than files, such as milliseconds, and go up
// unevenly. A file is then missing only where they go up by twice their usual step.
static double renumber(GArray *list)
{
    struct still *stills = &g_array_index(list, struct still, 0);
    int count = (int)list->len - 1;
    g_autofree double *steps = g_new(double, count + 1);
    double least = count > 0 ? INFINITY : 1;
    for (int i = 0; i < count; i++) {
        steps[i] = (double)(stills[i + 1].number - stills[i].number);
        least = fmin(least, steps[i]);
    }
    double usual = least == 1 ? 1 : median(steps, count);
    stills[0].number = 0;
    for (int i = 0; i < count; i++)
        stills[i + 1].number = stills[i].number + llround(CLAMP(steps[i] / usual, 1, G_MAXINT));
    return usual;
}

static GArray *list_stills(GDir *listing, const char *folder, const char *glob, const char *ending)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(struct still));
    g_array_set_clear_func(list, clear_still);
    g_dir_rewind(listing);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (name[0] == '.' || number_in(name, 0) < 0 || !g_pattern_match_simple(glob, name) ||
            !g_regex_match_simple(ending, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            continue;
        struct still still = {.path = g_build_filename(folder, name, NULL)};
        if (png_is_ours(still.path)) // as `frame .` leaves among them
            g_free(still.path);
        else
            g_array_append_val(list, still);
    }
    return list;
}

bool sequence_find(const char *path, struct sequence *sequence, struct failure *failure)
{
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *glob = is_folder ? g_strdup("*") : glob_of(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return fail_with(failure, STATUS_FILE, "cannot read %s: %s", path, g_strerror(errno));

    g_autoptr(GArray) pngs = list_stills(listing, folder, glob, "\\.png$");
    g_autoptr(GArray) jpegs = list_stills(listing, folder, glob, "\\.jpe?g$");
    GArray *list = pngs->len > 0 ? pngs : jpegs;
    if (list->len == 0)
        return fail_with(failure, STATUS_FILE,
                         "%s %s no numbered PNG or JPEG files, such as frame0001.png", path,
                         is_folder ? "is a folder with" : "matches");
    if (!sort_stills(list, failure))
        return false;
    *sequence = (struct sequence){g_array_ref(list), list == jpegs, renumber(list)};
    return true;
}
