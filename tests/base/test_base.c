// Typed text, notes, words, boxes, pictures and trends.
#include "base/notes.h"
#include "base/trend.h"
#include "base/words.h"
#include "image/picture.h"
#include "support/check.h"

#include <string.h>

static void keeps_warnings_and_remarks_apart_and_in_order(void **state G_GNUC_UNUSED)
{
    struct notes notes = {0};
    notes_warn(&notes, "first", "frame %d", 7);
    notes_remark(&notes, "aside", "%s", "100%");
    notes_warn(&notes, "second", "more");
    assert_int_equal(notes.warnings.count, 2);
    assert_string_equal(notes.warnings.items[0].message, "frame 7");
    assert_string_equal(notes.warnings.items[1].code, "second");
    assert_int_equal(notes.remarks.count, 1);
    assert_string_equal(notes.remarks.items[0].message, "100%");
    notes_free(&notes);
    assert_int_equal(notes.warnings.count + notes.remarks.count, 0);
}

// Frees the text.
static void expect_words(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    g_free(text);
}

static void names_stretches_of_frames(void **state G_GNUC_UNUSED)
{
    const int frames[] = {4, 5, 5, 6, 9, 11, 12, 20, 30, 40, 50, 51, 60};
    expect_words(notes_name_frames(frames, 1), "frame 4");
    expect_words(notes_name_frames(frames, 7), "frames 4-6, 9, 11-12");
    expect_words(notes_name_frames(frames, 10), "frames 4-6, 9, 11-12, 20, 30, 40");
    expect_words(notes_name_frames(frames, 12),
                 "frames 4-6, 9, 11-12, 20, 30, 40 and 1 more stretch");
    expect_words(notes_name_frames(frames, 13),
                 "frames 4-6, 9, 11-12, 20, 30, 40 and 2 more stretches");
}

static void makes_a_name_fit_to_print(void **state G_GNUC_UNUSED)
{
    expect_words(words_printable("跳跃 é.avi"), "跳跃 é.avi");
    expect_words(words_printable("a\n\033[2J\xc2\x9b."), "a??[2J?.");
    expect_words(words_printable("caf\xe9.avi"), "caf\uFFFD.avi");
}

static void quotes_only_what_a_shell_would_change(void **state G_GNUC_UNUSED)
{
    if (G_DIR_SEPARATOR != '/')
        skip(); // test_system has the quoting for Windows
    expect_words(words_for_shell("clips/run-2.avi"), "clips/run-2.avi");
    static const char *const texts[] = {"", "two words", "it's", "$HOME", "*.avi", "~"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *quoted = words_for_shell(texts[i]);
        assert_int_equal(quoted[0], '\'');
        expect_words(g_shell_unquote(quoted, NULL), texts[i]);
    }
}

static void expect_box(struct box box, struct box expected)
{
    assert_memory_equal(&box, &expected, sizeof box);
}

static void boxes_end_before_their_far_edges(void **state G_GNUC_UNUSED)
{
    const struct box box = {-2, 3, 10, 5};
    assert_true(box_holds(box, -2, 3) && box_holds(box, 7, 7));
    assert_false(box_holds(box, 8, 7) || box_holds(box, 7, 8) || box_holds(box, -3, 3));
    assert_true(box_contains(box, box));
    assert_false(box_contains(box, box_moved(box, 0, 1)));
    assert_true(box_is_empty(box_overlap(box, box_moved(box, 10, 0))));
    assert_true(box_is_empty(box_grown(box, 0, -3)));
    expect_box(box_overlap(box, (struct box){5, 0, 9, 4}), (struct box){5, 3, 3, 1});
    expect_box(box_around_both(box, (struct box){5, 0, 9, 4}), (struct box){-2, 0, 16, 8});
    expect_box(box_around_both((struct box){90, 90, 0, 4}, box), box);
    expect_box(box_core(box), (struct box){0, 4, 6, 3});
}

static void colours_come_back_within_a_level(void **state G_GNUC_UNUSED)
{
    struct picture picture = picture_new(1, 1);
    for (int i = 0; i < 16 * 16 * 16; i++) {
        struct rgb colour = {17 * (i % 16), 17 * (i / 16 % 16), 17 * (i / 256)};
        picture_set_rgb(&picture, 0, 0, colour);
        struct rgb back = picture_get_rgb(&picture, 0, 0);
        assert_near(picture.plane[0][0],
                    0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue, 0.51);
        assert_near(back.red, colour.red, 1);
        assert_near(back.green, colour.green, 1);
        assert_near(back.blue, colour.blue, 1);
    }
    picture_free(&picture);
}

static void a_crop_repeats_the_edge_outside_the_picture(void **state G_GNUC_UNUSED)
{
    struct picture from = picture_new(5, 4);
    struct picture to = picture_new(7, 3);
    for (int i = 0; i < PLANE_COUNT * 4 * 5; i++)
        picture_row(&from, i / 20, i / 5 % 4)[i % 5] = i;
    for (int left = -9; left <= 7; left++) {
        for (int top = -4; top <= 5; top++) {
            picture_crop(&from, (struct point){left, top}, &to);
            for (int i = 0; i < PLANE_COUNT * 3 * 7; i++) {
                int plane = i / 21, y = i / 7 % 3, x = i % 7;
                assert_int_equal(picture_row(&to, plane, y)[x],
                                 20 * plane + 5 * CLAMP(top + y, 0, 3) + CLAMP(left + x, 0, 4));
            }
        }
    }
    picture_free(&to);
    picture_free(&from);
}

static void a_trend_finds_a_parabola_at_uneven_times_far_from_zero(void **state G_GNUC_UNUSED)
{
    const double times[] = {0, 1, 3, 4};
    double values[4];
    struct trend_sums sums = {0};
    for (int i = 0; i < 4; i++) {
        values[i] = 7 + 2 * times[i] - 0.5 * times[i] * times[i];
        trend_add(&sums, 1e7 + times[i], values[i]);
    }
    struct trend trend = trend_of(&sums);
    assert_near(trend.curve, -0.5, 1e-9);
    assert_near(trend.slope, 0, 1e-9);
    assert_near(trend.middle_time, 1e7 + 2, 1e-6);
    assert_near(trend.middle_value, 7.75, 1e-9);
    assert_near(trend.rms, 0.75, 1e-9);
    assert_near(third_difference(times, values), 0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_warnings_and_remarks_apart_and_in_order),
        cmocka_unit_test(names_stretches_of_frames),
        cmocka_unit_test(makes_a_name_fit_to_print),
        cmocka_unit_test(quotes_only_what_a_shell_would_change),
        cmocka_unit_test(boxes_end_before_their_far_edges),
        cmocka_unit_test(colours_come_back_within_a_level),
        cmocka_unit_test(a_crop_repeats_the_edge_outside_the_picture),
        cmocka_unit_test(a_trend_finds_a_parabola_at_uneven_times_far_from_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
