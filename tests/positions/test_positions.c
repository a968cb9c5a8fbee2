// Tables of positions as programs write them, their direction, and their scale.
#include "positions/positions.h"
#include "support/check.h"
#include "support/position_log.h"

#include <string.h>

struct parsed {
    struct track track;
    struct positions_info info;
    struct failure failure;
    bool read, warned;
};

static struct parsed parse_bytes(const char *bytes, size_t size, struct positions_options options)
{
    struct parsed parsed = {0};
    struct notes notes = {0};
    parsed.read = positions_parse(bytes, size, &options, &parsed.track, &parsed.info, &notes,
                                  &parsed.failure);
    parsed.warned = notes.warnings.count > 0;
    notes_free(&notes);
    return parsed;
}

static struct parsed parse(const char *text, struct positions_options options)
{
    struct parsed parsed = parse_bytes(text, strlen(text), options);
    if (!parsed.read)
        fail_msg("%s\n%.200s", parsed.failure.message, text);
    return parsed;
}

// Three pictures, 20 ms apart, at (1.5, -2.25), (2, -3) and (1002.5, -4).
static void expect_three(struct parsed parsed)
{
    static const double PLACES[][2] = {{1.5, -2.25}, {2, -3}, {1002.5, -4}};
    assert_int_equal(parsed.track.count, 3);
    for (int i = 0; i < 3; i++) {
        const struct observation *seen = &parsed.track.observations[i];
        const struct observation *first = parsed.track.observations;
        assert_near(seen->time_s, 0.02 * i, 1e-9);
        assert_near(seen->body_x - first->body_x, PLACES[i][0] - PLACES[0][0], 1e-9);
        assert_near(seen->body_y - first->body_y, PLACES[i][1] - PLACES[0][1], 1e-9);
    }
    track_free(&parsed.track);
}

static void reads_what_programs_write(void **state G_GNUC_UNUSED)
{
    static const char *const FILES[] = {
        "time,x,y\n7,1.5,-2.25\n7.02,2,-3\n7.04,1002.5,-4",
        // Tracker: a title, tabs and full precision; then with a Swedish comma and minus sign.
        "mass_A\nt\tx\ty\n0.0E0\t1.5E0\t-2.25E0\n2.0E-2\t2.0E0\t-3.0E0\n4.0E-2\t1.0025E3\t-4E0\n",
        ";massa A;\r\nt;x;y;v_{x};v_{y};\r\n0,0E0;1,5;−2,25;;;\r\n2,0E−2;2;−3;1;1;\r\n"
        "4,0E−2;1.002,5;−4;;;\r\n",
        // Kinovea: its CSV in milliseconds, its text, and the text of its older releases.
        "\xEF\xBB\xBF\"Time\";\"Trajectory 1/0/X\";\"Trajectory "
        "1/0/Y\"\r\n\"0\";\"1,5\";\"-2,25\"\r\n"
        "\"20\";\"2\";\"-3\"\r\n\"40\";\"1002,5\";\"-4\"\r\n",
        "#Kinovea Trajectory data export\n#T X Y\n\n# Trajectory 1\n0 1.5 -2.25\n0,02 2 -3\n"
        "0,04 1002.5 -4\n\n",
        "#Kinovea Trajectory data export\n#T X Y\n0:00:59:98 1.50 -2.25 \n0:01:00:00 2.00 -3.00 \n"
        "0:01:00:02 1002.50 -4.00 \n",
        "Plot of x and y\n\nvel_y, camera_x, Position.Y, playerX, ticks_usec\n9, 9, -2.25, 1.5, 0\n"
        ",,,\n9, 9, -3, 2, 20000\n9, 9, -4, \"1,002.5\", 40000\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        expect_three(parse(FILES[i], (struct positions_options){.y_axis = Y_AXIS_DOWN}));
    gsize size = 0;
    g_autofree char *wide = g_convert(FILES[2], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    expect_three(parse_bytes(wide, size, (struct positions_options){.y_axis = Y_AXIS_DOWN}));
    expect_three(parse("#multi:\n\tA\t\tB\nt\tx\ty\tx\ty\n0\t9\t9\t1.5\t-2.25\n0.02\t9\t9\t2\t-3\n"
                       "0.04\t\t\t1002.5\t-4\n",
                       (struct positions_options){"4", "5", Y_AXIS_DOWN, .fps = 0}));
    expect_three(parse("frame,x,y\n10,1.5,-2.25\n13,2,-3\n16,1002.5,-4\n",
                       (struct positions_options){.y_axis = Y_AXIS_DOWN, .fps = 150}));
    expect_three(parse("left,top\n1.5,-2.25\n2,-3\n1002.5,-4\n",
                       (struct positions_options){"Left", "top", Y_AXIS_DOWN, .fps = 50}));
}

static void a_gap_is_lost_and_a_repeat_is_one_frame(void **state G_GNUC_UNUSED)
{
    struct parsed parsed =
        parse("frame,x,y\n9,0,0\n10,0,0\n10,0,0\n11,,\n14,5,6\n15,NaN,1\n16,0,0\n",
              (struct positions_options){
                  .fps = 50, .from = {POSITION_FRAME, 10}, .to = {POSITION_SECONDS, 0.12}});
    static const char SEEN[] = "+---+-";
    assert_int_equal(parsed.track.count, strlen(SEEN));
    for (int i = 0; i < parsed.track.count; i++) {
        const struct observation *observation = &parsed.track.observations[i];
        assert_int_equal(observation->frame, 10 + i);
        assert_near(observation->time_s, 0.02 * (i + 1), 1e-9);
        assert_int_equal(observation->sighting, SEEN[i] == '+' ? SIGHTING_SEEN : SIGHTING_LOST);
    }
    track_free(&parsed.track);
}

static void says_what_is_wrong(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text, *words;
        enum status status;
    } CASES[] = {
        {"", "no header", STATUS_FILE},
        {"0,1,2\n1,1,2\n", "time,x,y", STATUS_FILE},
        {"t,x,y\n", "no rows", STATUS_NOTHING},
        {"t,x,y\n0,,\n", "no row with both", STATUS_NOTHING},
        {"frame,x,y\n0,1,2\n", "--fps 60", STATUS_USAGE},
        {"Time,x,y\n0,1,2\n1,1,2\n2,1,2\n", "counts frames", STATUS_USAGE},
        {"t,x,y,x,y\n0,1,2,3,4\n", "as in --x 2", STATUS_USAGE},
        {"t,x,y\n0,1,2\n0.1,1,high\n", "'high' in row 3, column 3 (y)", STATUS_FILE},
        {"t,x,y\n0,02,1,5,2\n", "semicolons", STATUS_FILE},
        {"t,x,y\n0,1,2\n0.1,1,2\n0,1,2\n", "goes back from time 0.1 to 0 in row 4", STATUS_FILE},
        {"t,x,y\n0,1,2\n,1,2\n", "no time in row 3", STATUS_FILE},
        {"t,x,y\n0,1,2\n0,1,3\n0.1,1,4\n", "two places for one moment in row 3", STATUS_FILE},
        {"t,x (m),y (cm)\n0,1,2\n", "x in m and y in cm", STATUS_FILE},
        {"frame,t,x,y\n0,0,1,2\n900000000,0.5,1,2\n", "with only 2 rows", STATUS_FILE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        struct parsed parsed =
            parse_bytes(CASES[i].text, strlen(CASES[i].text), (struct positions_options){0});
        if (parsed.read || !strstr(parsed.failure.message, CASES[i].words))
            fail_msg("not '%s' but '%s'", CASES[i].words, parsed.failure.message);
        assert_int_equal(parsed.failure.status, CASES[i].status);
        track_free(&parsed.track);
    }
}

static void expect_direction(struct game_options options)
{
    struct game *game = game_new(&options);
    for (int style = 0; style < 8; style++) {
        bool y_up = style & 1;
        g_autofree char *text =
            position_log(game, (struct log_style){NULL, 40, style & 4 ? 0.7 : 0, 5, y_up,
                                                  .whole_px = style & 2});
        struct parsed parsed = parse(text, (struct positions_options){0});
        if (parsed.warned || parsed.info.y_axis != (y_up ? Y_AXIS_UP : Y_AXIS_DOWN))
            fail_msg("wrong or unsure in style %d of '%s'", style, options.script);
        track_free(&parsed.track);
    }
    game_free(game);
}

static void finds_which_way_is_up(void **state G_GNUC_UNUSED)
{
    for (enum game_law law = 0; law < GAME_LAW_COUNT; law++)
        expect_direction(game_with_law(law));
    for (enum game_event event = 0; event < GAME_EVENT_COUNT; event++)
        expect_direction(game_with_event(event));
    expect_direction(game_cavern());
    struct game_options one_flight = game_article();
    one_flight.script = "1 43J";
    expect_direction(one_flight);
}

static void warns_when_told_the_other_way(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_article();
    struct game *game = game_new(&options);
    g_autofree char *text = position_log(game, (struct log_style){.whole_px = true});
    struct parsed parsed = parse(text, (struct positions_options){.y_axis = Y_AXIS_UP});
    assert_true(parsed.warned && parsed.info.y_axis == Y_AXIS_UP);
    track_free(&parsed.track);
    game_free(game);
}

static void any_unit_gives_the_same_track(void **state G_GNUC_UNUSED)
{
    static const double UNITS_PX[] = {16, 100, 37.3, 1 / 256.0};
    struct game_options options = game_meadow();
    options.rule.gravity_rise *= 1.013; // so that it keeps to no fraction of a pixel
    struct game *game = game_new(&options);
    for (int kind = 0; kind < 3; kind++) {
        struct log_style style = {.decimals = 7, .whole_px = kind == 0, .noise_px = kind == 2};
        g_autofree char *text = position_log(game, style);
        struct parsed plain = parse(text, (struct positions_options){0});
        assert_string_equal(plain.info.unit, "px");
        assert_true(kind != 0 || plain.info.px_per_unit == 1);
        assert_int_equal(plain.track.noisy, kind == 2);
        for (size_t i = 0; i < G_N_ELEMENTS(UNITS_PX); i++) {
            style.unit_px = UNITS_PX[i];
            style.y_up = true;
            style.decimals = kind == 0 ? 4 : 7;
            g_autofree char *other_text = position_log(game, style);
            struct parsed other = parse(other_text, (struct positions_options){0});
            assert_string_equal(other.info.unit, "units");
            assert_near(other.info.px_per_unit / plain.info.px_per_unit / UNITS_PX[i], 1, 1e-3);
            for (int tick = 0; tick < game->tick_count; tick++)
                assert_near(other.track.observations[tick].body_y,
                            plain.track.observations[tick].body_y, 0.01);
            track_free(&other.track);
        }
        track_free(&plain.track);
    }
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_programs_write),
        cmocka_unit_test(a_gap_is_lost_and_a_repeat_is_one_frame),
        cmocka_unit_test(says_what_is_wrong),
        cmocka_unit_test(finds_which_way_is_up),
        cmocka_unit_test(warns_when_told_the_other_way),
        cmocka_unit_test(any_unit_gives_the_same_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
