// `fit`, from a file of positions to its report, its code and its comparison.
#include "support/check.h"
#include "support/files.h"
#include "support/position_log.h"

#include <jansson.h>
#include <string.h>

enum { UNIT_PX = 40 };

static void write_log(const char *path, struct game_options options, struct log_style style)
{
    struct game *game = game_new(&options);
    g_autofree char *text = position_log(game, style);
    write_text(path, text);
    game_free(game);
}

static json_t *json_of(struct outcome outcome)
{
    if (outcome.status != 0)
        fail_msg("%s", outcome.err);
    json_t *json = json_loads(outcome.out, 0, NULL);
    outcome_free(&outcome);
    return json;
}

// Such as "models.0.launch.value".
static json_t *at(json_t *json, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++)
        json =
            json_is_array(json) ? json_array_get(json, **key - '0') : json_object_get(json, *key);
    assert_non_null(json);
    return json;
}

static double number_at(json_t *json, const char *path)
{
    assert_true(json_is_number(at(json, path)));
    return json_number_value(at(json, path));
}

static void expect_words(struct outcome outcome, const char *words)
{
    if (!strstr(outcome.out, words))
        fail_msg("no '%s' in:\n%s%s", words, outcome.out, outcome.err);
    outcome_free(&outcome);
}

static int set_up(void **state)
{
    scratch_enter(state);
    write_log("px.csv", game_with_steering(), (struct log_style){.decimals = 5});
    write_log("m.csv", game_with_steering(),
              (struct log_style){"t,x (m),y (m)", UNIT_PX, .decimals = 7, .y_up = true});
    return 0;
}

static void a_log_in_metres_gives_the_rule_of_one_in_pixels(void **state G_GNUC_UNUSED)
{
    static const char *const LENGTHS[] = {
        "article.height_px",           "jumps.0.height_px",
        "models.0.launch.value",       "models.0.launch.px_s.high",
        "models.0.gravity_rise.low",   "models.0.gravity_fall.px_s2.value",
        "movement.top_speed.value",    "movement.stop_px.value",
        "movement.running_jump.gap_px"};
    static const char *const OTHERS[] = {"article.seconds_to_apex", "game.tick_rate",
                                         "movement.ticks_to_top.value"};
    json_auto_t *px = json_of(run_jumpscope("fit px.csv --json"));
    json_auto_t *metres = json_of(run_jumpscope("fit m.csv --json"));
    assert_near(number_at(px, "models.0.gravity_rise.value"),
                game_with_steering().rule.gravity_rise, 0.001);
    for (size_t i = 0; i < G_N_ELEMENTS(LENGTHS); i++)
        assert_near(UNIT_PX * number_at(metres, LENGTHS[i]) / number_at(px, LENGTHS[i]), 1, 1e-4);
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        assert_near(number_at(metres, OTHERS[i]), number_at(px, OTHERS[i]), 1e-6);
    assert_near(number_at(metres, "article.height_tiles") * number_at(metres, "game.tile_px"),
                number_at(metres, "article.height_px"), 1e-6);
    assert_string_equal(json_string_value(at(metres, "positions.unit")), "m");
    assert_string_equal(json_string_value(at(metres, "positions.y_axis")), "up");
    assert_string_equal(json_string_value(at(px, "positions.y_axis")), "down");

    g_autofree char *text = read_text("m.jumpscope/report.txt");
    assert_null(strstr(text, "px"));
    assert_non_null(strstr(text, "y grows upwards"));
    struct outcome code = run_jumpscope("export m.jumpscope --engine love");
    double tile = g_ascii_strtod(strstr(code.out, "tileSize = ") + strlen("tileSize = "), NULL);
    double height =
        g_ascii_strtod(strstr(code.out, "jumpHeight = ") + strlen("jumpHeight = "), NULL);
    assert_near(tile * height / number_at(metres, "article.height_px"), 1, 0.005);
    expect_words(code, "one tile of your game, in m");
    write_text("keys.csv", "button\n1\n");
    g_autofree char *step = g_strdup_printf("0,0,%.3f", number_at(metres, "models.0.launch.value"));
    expect_words(run_jumpscope("replay m.jumpscope keys.csv"), step);
}

static void other_units_are_compared_by_their_tiles(void **state G_GNUC_UNUSED)
{
    expect_words(run_jumpscope("fit px.csv -o a --tile 16"), "Tile:    16 px (as given)");
    expect_words(run_jumpscope("fit m.csv -o b --tile 0.4"), "Tile:    0.4 m (as given)");
    expect_words(run_jumpscope("fit m.csv -o c --tile 0.2"), "Grade: ");
    expect_words(run_jumpscope("fit m.csv -o d"), "assumed");
    expect_words(run_jumpscope("compare a b --json"), "\"differences\": [],\n  \"doubts\": []");
    expect_words(run_jumpscope("compare a c"), "Different");
    expect_words(run_jumpscope("compare a d"), "Unsure");
    expect_words(run_jumpscope("compare a d"), "Only times were compared");
}

static void a_track_gives_the_answer_of_its_video(void **state G_GNUC_UNUSED)
{
    static const char *const FIELDS[] = {"article", "jumps", "models", "movement", "track"};
    g_autofree char *clip = source_path("samples/cavern.avi");
    json_auto_t *measured = json_of(run_jumpscope("measure '%s' --frames none --json", clip));
    json_auto_t *fitted = json_of(run_jumpscope("fit cavern.jumpscope/track.csv --json"));
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        if (!json_equal(at(measured, FIELDS[i]), at(fitted, FIELDS[i])))
            fail_msg("%s differs", FIELDS[i]);

    g_autofree char *track = read_text("track.jumpscope/track.csv");
    expect_refusal(run_jumpscope("fit track.jumpscope/track.csv --from 50 --force"), 2, "input");
    expect_text("track.jumpscope/track.csv", track);
}

static void says_so_when_nothing_jumps(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.script = "10 40R 10";
    write_log("flat.csv", options, (struct log_style){.decimals = 3});
    struct outcome outcome = run_jumpscope("fit flat.csv");
    assert_int_equal(outcome.status, 3);
    assert_non_null(strstr(outcome.err, "flat.csv shows no jump"));
    assert_non_null(strstr(outcome.out, "Grade: poor"));
    outcome_free(&outcome);
}

static void reads_a_log_that_leaves_out_the_rests(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.script = "30 50J 40 50J 40 50J 40 8J 60 12J 60";
    struct game *game = game_new(&options);
    g_autofree char *whole = position_log(game, (struct log_style){"time,x,y", .decimals = 3});
    g_auto(GStrv) rows = g_strsplit(g_strchomp(whole), "\n", -1);
    g_autoptr(GString) changes = g_string_new(NULL);
    for (int i = 0; rows[i]; i++)
        if (i == 0 || !g_str_equal(strchr(rows[i], ','), strchr(rows[i - 1], ',')))
            g_string_append_printf(changes, "%s\n", rows[i]);
    write_text("changes.csv", changes->str);
    json_auto_t *report = json_of(run_jumpscope("fit changes.csv --json"));
    assert_int_equal(json_array_size(at(report, "jumps")), 5);
    assert_near(number_at(report, "models.0.jump_count"), 5, 0);
    assert_near(number_at(report, "models.0.launch.value"), options.rule.launch, 0.01);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_in_metres_gives_the_rule_of_one_in_pixels),
        cmocka_unit_test(other_units_are_compared_by_their_tiles),
        cmocka_unit_test(a_track_gives_the_answer_of_its_video),
        cmocka_unit_test(says_so_when_nothing_jumps),
        cmocka_unit_test(reads_a_log_that_leaves_out_the_rests),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
