#include "support/files.h"

#include "support/check.h"

#include <string.h>

void expect_refusal(struct outcome outcome, int status, const char *words)
{
    if (outcome.status != status || !strstr(outcome.err, words))
        fail_msg("expected status %d and \"%s\", not %d and: %s", status, words, outcome.status,
                 outcome.err);
    assert_true(g_str_has_prefix(outcome.err, "jumpscope: "));
    assert_string_equal(strchr(outcome.err, '\n'), "\n");
    assert_string_equal(outcome.out, "");
    outcome_free(&outcome);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void expect_listing(const char *folder, const char *expected)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    assert_non_null(listing);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)names->pdata);
    assert_string_equal(found, expected);
}

void expect_text(const char *path, const char *expected)
{
    g_autofree char *text = read_text(path);
    assert_string_equal(text, expected);
}

void write_text(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

cairo_surface_t *read_png(const char *path)
{
    cairo_surface_t *surface = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    return surface;
}

uint32_t pixel_at(cairo_surface_t *surface, int x, int y)
{
    int width = cairo_image_surface_get_width(surface);
    assert_in_range(x, 0, width - 1);
    assert_in_range(y, 0, cairo_image_surface_get_height(surface) - 1);
    const uint32_t *words = (const void *)cairo_image_surface_get_data(surface);
    return words[y * width + x] & 0xffffff;
}
