#include "output/file.h"
#include "output/seal.h"
#include "report/draw/png.h"
#include "support/check.h"
#include "support/files.h"

#include <string.h>

static bool is_intact(const GString *file)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->str, file->len);
    return seal_is_intact(bytes);
}

static GString *take(GBytes *bytes)
{
    GString *file =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    return file;
}

static void any_edit_of_a_text_breaks_its_seal(void **state G_GNUC_UNUSED)
{
    GBytes *texts[] = {seal_code("x = 1\n", "--"), seal_markup("<svg/>\n"), seal_csv("a\n1\n2\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) text = take(texts[i]);
        assert_true(is_intact(text));
        for (size_t at = 0; at <= text->len; at++) {
            g_autoptr(GString) longer = g_string_insert_c(g_string_new(text->str), (gssize)at, '0');
            assert_false(is_intact(longer));
        }
        for (size_t at = 0; at < text->len; at++) {
            g_autoptr(GString) shorter = g_string_erase(g_string_new(text->str), (gssize)at, 1);
            g_autoptr(GString) start = g_string_new_len(text->str, (gssize)at);
            assert_false(is_intact(shorter) || is_intact(start));
        }
        g_string_replace(text, "\n", "\r\n", 0);
        assert_true(is_intact(text));
    }
}

static void a_table_gains_one_column(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) csv = take(seal_csv("name,height\n\"two\nlines\",1\nb,2\n"));
    assert_true(g_regex_match_simple(
        "^name,height,checksum\n\"two\nlines\",1,\nb,2,jumpscope checksum [0-9a-f]{8}\n\\z",
        csv->str, 0, 0));
}

static void a_sealed_picture_is_the_same_picture(void **state G_GNUC_UNUSED)
{
    g_autoptr(GBytes) png = png_from_pixels((const unsigned char[]){1, 2, 3}, 1, 1, 3);
    assert_false(seal_is_intact(png));
    GBytes *sealed = seal_png(png);
    assert_int_equal(file_write("a.png", sealed), 0);
    cairo_surface_t *picture = read_png("a.png");
    assert_int_equal(pixel_at(picture, 0, 0), 0x010203);
    cairo_surface_destroy(picture);

    g_autoptr(GString) file = take(sealed);
    assert_true(is_intact(file));
    file->str[g_bytes_get_size(png) - 20] ^= 1;
    assert_false(is_intact(file));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edit_of_a_text_breaks_its_seal),
        cmocka_unit_test(a_table_gains_one_column),
        cmocka_unit_test(a_sealed_picture_is_the_same_picture),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
