#include "cli/wildcards.h"

#include <stdbool.h>
#include <string.h>

#define WILDCARDS "*?"
#define SEPARATORS "/" G_DIR_SEPARATOR_S

static char *folded(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

static int by_name(const void *name, const void *other)
{
    return strcmp(*(char *const *)name, *(char *const *)other);
}

static GPtrArray *names_that_match(const char *folder, const char *pattern)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folded_pattern = folded(pattern);
    g_autoptr(GDir) listing = g_dir_open(*folder ? folder : ".", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folded_name = folded(name);
        bool hidden = name[0] == '.' && pattern[0] != '.';
        if (!hidden && g_pattern_match_simple(folded_pattern, folded_name))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, by_name);
    return names;
}

// The first `settled` bytes are names that were found, and hold no pattern.
static void add_matches(const char *path, size_t settled, GPtrArray *paths)
{
    const char *start = strpbrk(path + settled, WILDCARDS);
    if (!start) {
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_strdup(path));
        return;
    }
    const char *rest = start + strcspn(start, SEPARATORS);
    while (start > path && !G_IS_DIR_SEPARATOR(start[-1]))
        start--;
    g_autofree char *folder = g_strndup(path, start - path);
    g_autofree char *pattern = g_strndup(start, rest - start);
    g_autoptr(GPtrArray) names = names_that_match(folder, pattern);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *match = g_strconcat(folder, names->pdata[i], rest, NULL);
        add_matches(match, strlen(match) - strlen(rest), paths);
    }
}

void wildcards_expand(const char *word, GPtrArray *paths)
{
    guint before = paths->len;
    g_autofree char *lower = g_ascii_strdown(word, -1);
    if (!g_str_has_suffix(lower, ".png"))
        add_matches(word, 0, paths);
    if (paths->len == before)
        g_ptr_array_add(paths, g_strdup(word));
}
