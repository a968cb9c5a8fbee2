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

// Each folder followed by each name in it that matches, and then by `separator`.
static GPtrArray *extend(const GPtrArray *folders, const char *part, const char *separator)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        g_autoptr(GPtrArray) names =
            strpbrk(part, WILDCARDS) ? names_that_match(folder, part) : NULL;
        if (!names)
            g_ptr_array_add(paths, g_strconcat(folder, part, separator, NULL));
        for (guint j = 0; names && j < names->len; j++)
            g_ptr_array_add(paths, g_strconcat(folder, names->pdata[j], separator, NULL));
    }
    return paths;
}

static void add_matches(const char *pattern, GPtrArray *paths)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(found, g_strdup(""));
    while (*pattern) {
        g_autofree char *part = g_strndup(pattern, strcspn(pattern, SEPARATORS));
        pattern += strlen(part);
        g_autofree char *separator = g_strndup(pattern, strspn(pattern, SEPARATORS));
        pattern += strlen(separator);
        g_autoptr(GPtrArray) folders = found;
        found = extend(folders, part, separator);
    }
    for (guint i = 0; i < found->len; i++)
        if (g_file_test(found->pdata[i], G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_strdup(found->pdata[i]));
}

void wildcards_expand(const char *word, GPtrArray *paths)
{
    guint before = paths->len;
    g_autofree char *lower = g_ascii_strdown(word, -1);
    if (!g_str_has_suffix(lower, ".png"))
        add_matches(word, paths);
    if (paths->len == before)
        g_ptr_array_add(paths, g_strdup(word));
}
