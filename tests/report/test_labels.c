// Names that are cut to fit, and where a plot puts them.
#include "report/draw/plot_labels.h"
#include "report/short_names.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { GAMES = 8, TRIALS = 40 };

static void expect_short(const char *const *names, int room, const char *expected)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; names[i]; i++) {
        g_autofree char *name = short_name(names, i, room);
        g_string_append_printf(all, "%s%s", i ? "|" : "", name);
    }
    assert_string_equal(all->str, expected);
}

static void a_long_name_keeps_the_part_that_differs(void **state G_GNUC_UNUSED)
{
    expect_short((const char *[]){"Fox Quest 2 (Europe) capture.avi",
                                  "Fox Quest 3 (Europe) capture.avi", "short.avi", NULL},
                 16, "Fox Quest 2…|Fox Quest 3…|short.avi");
    expect_short((const char *[]){"capture-of-meadow-on-monday-1.avi",
                                  "capture-of-meadow-on-monday-2.avi",
                                  "capture-of-cavern-on-monday-1.avi", NULL},
                 12, "…meadow…1…|…meadow…2…|…cavern…1…");
    expect_short((const char *[]){"TheLongTaleOfTheFoxOld", "TheLongTaleOfTheFoxNew", NULL}, 12,
                 "TheLong…Old|TheLong…New");
    expect_short((const char *[]){"狐の大冒険の録画その一", "狐の大冒険の録画その二", NULL}, 9,
                 "狐の大…一|狐の大…二");
    expect_short((const char *[]){"one recording of a jump", "one recording of a jump again", NULL},
                 12, "one…|…jump again");
    expect_short((const char *[]){"Platformer demo", NULL}, 8, "Platformer…");
}

// What a plot drew.
struct marks {
    struct plot_sheet sheet;
    double label_y[GAMES], sample_y[GAMES], leader_end_y[GAMES], text_size;
    struct plot_point peak[GAMES], leader_start[GAMES];
};

static void ignore_fill(void *marks G_GNUC_UNUSED, struct box box G_GNUC_UNUSED,
                        uint32_t colour G_GNUC_UNUSED)
{
}

static void note_text(void *context, struct plot_text text)
{
    struct marks *marks = context;
    if (!g_regex_match_simple("game.*[0-9]", text.words, 0, 0))
        return;
    marks->label_y[*strpbrk(text.words, G_CSET_DIGITS) - '0'] = text.y;
    marks->text_size = text.type.size;
    assert_true(text.x + plot_text_width(text.type, text.words) <
                marks->sheet.size.width_px / marks->sheet.zoom);
    assert_true(text.y > text.type.size / 2 &&
                text.y + text.type.size / 2 < marks->sheet.size.height_px / marks->sheet.zoom);
}

static void note_series(void *context, const struct plot_series *series)
{
    struct marks *marks = context;
    const struct plot_point *points = series->points;
    uint32_t game = series->colour;
    if (series->style == PLOT_HAIRLINE) {
        marks->leader_start[game] = points[0];
        marks->leader_end_y[game] = points[series->count - 1].y;
    } else if (series->style == PLOT_LINE && points[0].y == points[1].y) {
        marks->sample_y[game] = points[0].y;
    } else if (series->style == PLOT_LINE) {
        marks->peak[game] = points[1];
    }
}

static void expect_clear_labels(const struct marks *marks)
{
    for (int i = 0; i < GAMES; i++) {
        assert_memory_equal(&marks->leader_start[i], &marks->peak[i], sizeof *marks->peak);
        assert_true(marks->label_y[i] == marks->leader_end_y[i] &&
                    marks->label_y[i] == marks->sample_y[i]);
        for (int j = 0; j < i; j++) {
            double apart = marks->label_y[i] - marks->label_y[j];
            assert_true(fabs(apart) > marks->text_size);
            assert_true(apart * (marks->peak[i].y - marks->peak[j].y) >= 0); // no lines cross
        }
    }
}

static void each_arc_is_joined_to_a_label_that_no_other_covers(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < TRIALS; trial++) {
        struct plot_point points[GAMES][3] = {0};
        struct plot_series series[GAMES];
        char names[GAMES][64];
        for (int i = 0; i < GAMES; i++) {
            points[i][1] = (struct plot_point){0.4, g_rand_int_range(random, 1, 2 + trial)};
            points[i][2].x = 0.8;
            g_snprintf(names[i], sizeof names[i], "game of a very long name, part %d", i);
            series[i] = (struct plot_series){names[i], PLOT_LINE, i, points[i], 3, NULL};
        }
        struct plot plot = {"Title", NULL, "x", "y", series, GAMES, true, {0, 0, 0}};
        if (trial > 0)
            plot.size = (struct plot_size){g_rand_int_range(random, 226, 1200),
                                           g_rand_int_range(random, 151, 700), 1};
        struct marks marks = {.sheet = plot_sheet_of(&plot)};
        plot_lay_out(&plot,
                     &(struct plot_paper){&marks, ignore_fill, note_text, note_series, NULL});
        expect_clear_labels(&marks);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_name_keeps_the_part_that_differs),
        cmocka_unit_test(each_arc_is_joined_to_a_label_that_no_other_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
