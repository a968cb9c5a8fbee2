#include "report/csv.h"
#include "report/json.h"
#include "report/numeral.h"
#include "report/text.h"
#include "report/text_layout.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { MANY_JUMPS = 500 };

// The article's jump, in a game whose video is scaled by 3 and has a border.
static int set_up(void **state)
{
    static struct jump jumps[MANY_JUMPS];
    static struct model model;
    static struct measurement measurement;
    for (int i = 0; i < MANY_JUMPS; i++)
        jumps[i] = (struct jump){.takeoff_frame = 100 * i + 30,
                                 .apex_frame = 100 * i + 52,
                                 .landing_frame = 100 * i + 74,
                                 .ticks_to_apex = 22,
                                 .air_ticks = 44,
                                 .apex_ticks = 3,
                                 .height_px = 64};
    model = (struct model){
        .rule = {.launch = 5.69,
                 .gravity_rise = 0.25,
                 .gravity_fall = 0.5,
                 .release_value = 2,
                 .release = RELEASE_CAP},
        .estimates = {[PART_LAUNCH] = {.value = 5.69, .low = 5.66, .high = 5.71},
                      [PART_GRAVITY_RISE] = {.value = 0.25, .low = 0.248, .high = 0.252, 0x40, 256},
                      [PART_GRAVITY_FALL] = {.value = 0.5, .low = 0.49, .high = 0.51},
                      [PART_RELEASE] = {.value = 2, .low = 1.9, .high = 2.1}},
        .takeoff_speed = {.value = 5.815, .low = 5.785, .high = 5.835},
        .height_px = 65.5,
        .ticks_to_apex = 23,
        .jump_count = 2,
        .air_ticks = 44,
        .longest_hold_ticks = 15,
        .shortest_height_px = 24,
        .speed_x_px_tick = -1.6,
    };
    measurement = (struct measurement){
        .video_path = "capture.avi",
        .video = {.grid = {GRID_DETECTED, 3, 3, 10, 0, 256, 240, NULL}},
        .grade = {GRADE_ROUGH, "This is why.", "Do this."},
        .track = {.pose_count = 1},
        .clock = {.fps = 50, .tick_rate = 50},
        .tiles = {.source = TILE_DETECTED, .size_px = 16},
        .presentation = {.player_height_px = 16},
        .analysis = {.jumps = jumps,
                     .jump_count = 2,
                     .models = &model,
                     .model_count = 1,
                     .has_article = true,
                     .article = {.height_px = 64,
                                 .ticks_to_apex = 22,
                                 .gravity_tiles_s2 = 41.322,
                                 .velocity_tiles_s = 18.182,
                                 .termination_velocity_tiles_s = NAN}},
    };
    *state = &measurement;
    return 0;
}

// Checks that the report has these parts in this order, whatever its spacing.
static void expect_parts(const struct measurement *measurement, const char *const *parts)
{
    g_autofree char *text = report_text(measurement, "out");
    g_auto(GStrv) words = g_regex_split_simple("[ \n]+", text, 0, 0);
    g_autofree char *line = g_strjoinv(" ", words);
    for (const char *rest = line; *parts; parts++) {
        rest = strstr(rest, *parts);
        if (!rest)
            print_error("no \"%s\" in its place in:\n%s", *parts, text);
        assert_non_null(rest);
    }
    assert_null(strstr(text, "nan"));
}

static void gives_the_answer_then_the_warnings_then_the_details(void **state)
{
    struct measurement *measurement = *state;
    notes_warn(&measurement->notes, "sprite-lost", "Lost in frame 9.");
    expect_parts(measurement,
                 (const char *[]){
                     "Grade: rough. This is why. Do this.", "4 tiles in 0.44 s",
                     "Use gravity 38.69 tiles/s² and jump velocity 17.80 tiles/s",
                     "4.09 tiles in 0.46 s", "Platformer Physics 101",
                     "22 frames, 64 px, 4 tiles: gravity 41.32 tiles/s², velocity 18.18 tiles/s",
                     "16 px (detected",
                     ("! Lost in frame 9. Affects the jumps in those frames, and the figures that "
                      "rest on them."),
                     "jumpscope export out", "standing jump", "replays 2 jumps", "6% above",
                     "64 px in 22 frames", "65.5 px in 23", "2 full 130 152 174 64 4 22 0.88",
                     "scaled 3 by 3 (detected)", NULL});
    notes_free(&measurement->notes);
}

static void expect_recommended(const struct measurement *measurement, const char *source,
                               double gravity_tiles_s2, double velocity_px_s)
{
    json_auto_t *json = report_json(measurement);
    const json_t *pair = json_object_get(json, "recommended");
    assert_string_equal(json_string_value(json_object_get(pair, "source")), source);
    assert_float_equal(json_number_value(json_object_get(pair, "gravity_tiles_s2")),
                       gravity_tiles_s2, 0.01);
    assert_float_equal(json_number_value(json_object_get(pair, "velocity_px_s")), velocity_px_s,
                       0.01);
}

static void recommends_the_games_own_pair_where_it_has_one(void **state)
{
    struct measurement *measurement = *state;
    struct rule *rule = &measurement->analysis.models[0].rule;
    expect_recommended(measurement, "rule", 38.69, 284.78);
    rule->gravity_fall = rule->gravity_rise;
    rule->terminal = 6;
    expect_recommended(measurement, "game", 39.06, 290.75);
    expect_parts(measurement,
                 (const char *[]){"Use gravity 39.06 tiles/s² and jump velocity 18.17 tiles/s",
                                  "The game's own jump seems to follow these",
                                  "limits a fall to 18.75 tiles/s", "gravity 41.32", NULL});
    measurement->grade.level = GRADE_GOOD;
    expect_parts(measurement, (const char *[]){"The game's own jump follows these", NULL});
    rule->hold_ticks = 5;
    expect_recommended(measurement, "rule", 38.69, 284.78);
    measurement->analysis.model_count = 0;
    expect_recommended(measurement, "article", 41.32, 290.91);
    measurement->grade.level = GRADE_POOR;
    expect_parts(measurement, (const char *[]){"A first guess is gravity 41.32", NULL});
}

static void shows_a_fall_that_may_be_heavier_than_the_one_gravity(void **state)
{
    struct model *model = ((struct measurement *)*state)->analysis.models;
    model->rule.gravity_fall = 0.25;
    model->estimates[PART_GRAVITY_FALL] =
        (struct estimate){.value = 0.25, .low = 0.24, .high = 0.5};
    expect_parts(*state, (const char *[]){"gravity 0.2500 ±0.0020",
                                          "falling gravity 0.25 -0.01/+0.25", NULL});
}

static void gives_a_loose_speed_with_its_interval(void **state)
{
    struct measurement *measurement = *state;
    measurement->steering.top_speed = (struct estimate){.value = 1.6, .low = 1.59, .high = 1.61};
    measurement->steering.run_speed = (struct estimate){.value = 3.2, .low = 3.2, .high = 3.52};
    expect_parts(
        measurement,
        (const char *[]){"Speed: 5 tiles/s, or 10 at a run (anywhere from 10 to 11);", NULL});
}

static void keeps_the_terminal_to_plain_words(void **state)
{
    g_autofree char *screen = report_text_screen(*state, "-out");
    assert_non_null(strstr(screen, "\n  jumpscope export ./-out --engine godot4\n"));
    assert_false(g_regex_match_simple("tick|0x|model|launch|takeoff|px/s", screen, 0, 0));
}

static void leads_with_pixels_when_the_tile_is_a_guess(void **state)
{
    struct measurement *measurement = *state;
    measurement->tiles.source = TILE_ASSUMED;
    expect_parts(measurement, (const char *[]){"rises 64 px in 0.44 s", "Use gravity 619.1 px/s²",
                                               "4 tiles: gravity 41.32", "16 px (assumed",
                                               "px/tick px/s candidate", NULL});
}

static void gives_gravity_in_g_beside_metres(void **state)
{
    struct measurement *measurement = *state;
    measurement->presentation.unit = LENGTH_METRES;
    measurement->presentation.player_height_m = 1.5;
    expect_parts(measurement, (const char *[]){"rises 6 m in", "58.04 m/s² (5.92 g)", "26.70 m/s",
                                               "rising gravity", "58.59 ±0.47 (5.97 g)", NULL});
}

static void gives_the_rules_height_when_no_jump_was_full(void **state)
{
    struct measurement *measurement = *state;
    measurement->analysis.has_article = false;
    expect_parts(measurement, (const char *[]){"No full jump was seen clearly",
                                               "a full one would rise 4.09 tiles in 0.46 s",
                                               "gravity 38.69", NULL});
}

static void names_a_rule_that_is_not_a_parabola(void **state)
{
    struct measurement *measurement = *state;
    struct rule *rule = &measurement->analysis.models[0].rule;
    rule->thrust = 0.2;
    rule->thrust_ticks = 12.5;
    rule->drag = 0.02;
    expect_parts(measurement, (const char *[]){"drag", "thrust",
                                               "fades to nothing in 12.5 ticks (0.25 s)", NULL});
    rule->table_ticks = 31;
    expect_parts(measurement, (const char *[]){"a table of 31 heights", NULL});
    *rule = (struct rule){
        .launch = 2, .gravity_rise = 5, .gravity_fall = 5, .terminal = 3, .hold_ticks = 20};
    measurement->analysis.models[0].ticks_to_apex = 20;
    expect_parts(measurement,
                 (const char *[]){"up for 20 ticks (0.4 s) and down, at constant speeds", NULL});
    g_autofree char *text = report_text(measurement, "out");
    assert_null(strstr(text, "px/tick²"));
}

static void sets_the_articles_gravity_against_no_table(void **state)
{
    struct measurement *measurement = *state;
    g_autofree char *of_formula = report_text(measurement, "out");
    assert_non_null(strstr(of_formula, "The article's gravity is 6% above"));
    measurement->analysis.models[0].rule.table_ticks = 31;
    g_autofree char *of_table = report_text(measurement, "out");
    assert_null(strstr(of_table, "The article's gravity is"));
}

static void gives_constants_in_three_units(void **state)
{
    expect_parts(*state, (const char *[]){
                             "px/tick px/s tiles/s", "launch 5.690 ±0.030 284.5 ±1.5 17.781 ±0.094",
                             "speed at takeoff 5.815", "cap on release 2.00 ±0.10",
                             "px/tick² px/s² tiles/s²",
                             "rising gravity 0.2500 ±0.0020 625.0 ±5.0 39.06 ±0.32 0x40/256",
                             "falling gravity 0.500", "holding matters for 15 ticks (0.3 s)",
                             "is 1.5 tiles", "5 tiles/s, which covers 4.4 tiles", NULL});
    g_autofree char *text = report_text(*state, "out");
    assert_null(strstr(text, "terminal"));
}

static void fits_on_one_screen_however_much_there_is(void **state)
{
    struct measurement *measurement = *state;
    measurement->analysis.jump_count = MANY_JUMPS;
    for (int i = 0; i < 20; i++) {
        notes_warn(&measurement->notes, "sprite-lost", "Lost in frame %d.", i);
        notes_remark(&measurement->notes, "paused", "Paused in frame %d.", i);
    }
    expect_parts(measurement, (const char *[]){"500 full", "frame 0.", "Lost in frame 19.",
                                               "Paused in frame 19.", "300 more", NULL});
    g_autofree char *screen = report_text_screen(measurement, "out");
    assert_non_null(strstr(screen, "17 more warnings and 20 remarks."));
    g_autofree char *text = report_text(measurement, "out");
    assert_true(g_str_has_prefix(text, screen));
    assert_non_null(strstr(text, "More warnings\n  ! Lost in frame 3."));
    assert_ptr_equal(strstr(text, "\nRemarks\n"), g_strrstr(text, "\nRemarks\n"));
    g_auto(GStrv) lines = g_strsplit(screen, "\n", -1);
    assert_in_range(g_strv_length(lines), 20, 30);
    notes_free(&measurement->notes);
}

static void lists_runners_up_in_video_pixels(void **state)
{
    struct measurement *measurement = *state;
    measurement->choice = (struct choice){
        .method = CHOICE_AUTOMATIC,
        .candidates = {{.frame = 5, .box = {10, 20, 16, 24}}, {.frame = 7, .box = {0, 0, 8, 8}}},
        .count = 2};
    expect_parts(measurement, (const char *[]){"--sprite 40,60,48,72 --at 5 (chosen automatically)",
                                               "--sprite 10,0,24,24 --at 7 (runner-up", NULL});
}

static void keeps_a_file_name_from_the_terminal(void **state G_GNUC_UNUSED)
{
    expect_parts(&(struct measurement){.video_path = "a\033[2J\n\xff%s.avi"},
                 (const char *[]){"a?[2J?\uFFFD%s.avi", "No jump was found.", NULL});
}

static void writes_the_track_in_video_pixels(void **state)
{
    struct measurement *measurement = *state;
    struct observation observations[] = {
        {.frame = 7,
         .time_s = 0.14,
         .sighting = SIGHTING_SEEN,
         .foot_x = 2,
         .foot_y = 9,
         .match = 1},
        {.frame = 8, .tick = 1, .time_s = 0.16, .camera_x = -1.5},
    };
    struct heights heights[] = {{.foot_px = 3, .body_px = 2.25, .model_px = NAN}, {.foot_px = 0}};
    measurement->track = (struct track){.observations = observations, .count = 2};
    measurement->analysis.heights = heights;
    g_autofree char *csv = report_csv(measurement);
    assert_string_equal(csv,
                        "frame,time_s,tick,status,foot_x,foot_y,camera_x,camera_y,height_px,"
                        "body_px,model_px,pose,match,x,y,foot_dx,foot_dy,box_x,box_y,box_width,"
                        "box_height,sigma_px,change,tile_px,contacts,flags\n"
                        "7,0.14,0,seen,17,28,0,0,3,2.25,,0,1,0,0,,,,,,,,0,16,,\n"
                        "8,0.16,1,lost,,,-1.5,0,,,,,,,,,,,,,,,0,16,,\n");
}

static void rounds_numerals(void **state G_GNUC_UNUSED)
{
    assert_string_equal(numeral(100, 2).text, "100");
    assert_string_equal(numeral(0.05, 3).text, "0.05");
    assert_string_equal(numeral(-9.996, 2).text, "-10");
    assert_string_equal(numeral(-0.001, 2).text, "0");
    assert_string_equal(numeral(INFINITY, 2).text, "-");
}

static void restates_a_message_in_a_logs_unit(void **state G_GNUC_UNUSED)
{
    struct ruler ruler =
        source_ruler((struct yardsticks){.source_unit_px = 100, .source_unit = "m"});
    g_autofree char *text = ruler_restate(ruler, "Frame 12 is 2.5 px off, at 3 px/tick.");
    assert_string_equal(text, "Frame 12 is 0.025 m off, at 0.03 m/tick.");
}

static void keeps_an_option_with_its_value(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new(NULL);
    text_paragraph(text, "! ", "%070d --tile 16 it", 0);
    assert_true(g_str_has_suffix(text->str, "0\n  --tile 16 it\n"));
}

static void lines_up_wide_characters(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new(NULL);
    text_table(text, "llr", "name\tunused\tpx\n跳跃\t\t4\n");
    assert_string_equal(text->str, "  name  px\n  跳跃   4\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(gives_the_answer_then_the_warnings_then_the_details, set_up),
        cmocka_unit_test_setup(recommends_the_games_own_pair_where_it_has_one, set_up),
        cmocka_unit_test_setup(shows_a_fall_that_may_be_heavier_than_the_one_gravity, set_up),
        cmocka_unit_test_setup(gives_a_loose_speed_with_its_interval, set_up),
        cmocka_unit_test_setup(keeps_the_terminal_to_plain_words, set_up),
        cmocka_unit_test_setup(leads_with_pixels_when_the_tile_is_a_guess, set_up),
        cmocka_unit_test_setup(gives_gravity_in_g_beside_metres, set_up),
        cmocka_unit_test_setup(gives_the_rules_height_when_no_jump_was_full, set_up),
        cmocka_unit_test_setup(names_a_rule_that_is_not_a_parabola, set_up),
        cmocka_unit_test_setup(sets_the_articles_gravity_against_no_table, set_up),

        cmocka_unit_test_setup(gives_constants_in_three_units, set_up),
        cmocka_unit_test_setup(fits_on_one_screen_however_much_there_is, set_up),
        cmocka_unit_test_setup(lists_runners_up_in_video_pixels, set_up),
        cmocka_unit_test_setup(writes_the_track_in_video_pixels, set_up),
        cmocka_unit_test(keeps_a_file_name_from_the_terminal),
        cmocka_unit_test(rounds_numerals),
        cmocka_unit_test(lines_up_wide_characters),
        cmocka_unit_test(restates_a_message_in_a_logs_unit),
        cmocka_unit_test(keeps_an_option_with_its_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
