// What happens to the player never becomes a rule, and a rule that is no parabola is still found.
#include "e2e/fixture.h"

#include <math.h>
#include <string.h>

static struct result measure_game(struct game_options options)
{
    struct game *game = game_new(&options);
    game_write_clip(game, "new.avi", NULL);
    g_autofree char *sprite = sprite_options(&(struct recording){.game = game}, 0);
    game_free(game);
    return measure_clip("new.avi %s", sprite);
}

static size_t count_of(const struct result *result, const char *list)
{
    return json_array_size(json_object_get(result->report, list));
}

static void assert_the_meadows_rule_alone(const struct result *result)
{
    struct game_rule rule = game_meadow().rule;
    assert_int_equal(count_of(result, "models"), 1);
    assert_near(result_number(result, "models.0.launch.value"), rule.launch, 0.1);
    assert_near(result_number(result, "models.0.gravity_rise.value"), rule.gravity_rise, 0.006);
    assert_near(result_number(result, "article.height_px"), 57, 1);
    assert_int_equal(result_count_jumps(result, "double"), 0);
}

// NAN without such a move.
static double move_figure(const struct result *result, const char *kind, const char *figure)
{
    for (size_t i = 0; i < count_of(result, "moves"); i++) {
        const json_t *move = json_array_get(json_object_get(result->report, "moves"), i);
        if (g_str_equal(json_string_value(json_object_get(move, "kind")), kind))
            return json_number_value(json_object_get(move, figure));
    }
    return NAN;
}

static void an_event_is_no_rule(void **state)
{
    enum game_event event = *(enum game_event *)*state;
    struct result result = measure_game(game_with_event(event));
    assert_the_meadows_rule_alone(&result);
    if (event == GAME_EVENT_STOMP || event == GAME_EVENT_SPRING)
        assert_true(result_count_jumps(&result, "bounce") > 0);
    if (event == GAME_EVENT_CEILING)
        assert_int_equal(result_count_jumps(&result, "bump"), 3);
    if (event == GAME_EVENT_DASH)
        assert_near(move_figure(&result, "dash", "speed"), 4, 0.3);
    else
        assert_int_equal(count_of(&result, "moves"), 0);
    if (event == GAME_EVENT_ROOMS) {
        assert_int_equal(count_of(&result, "segments"), 3);
        // The player did not cross the picture.
        g_autofree char *track = read_text("out/track.csv");
        assert_null(strstr(track, "inferred"));
    }
    result_free(&result);
}

static void a_law_is_found(void **state)
{
    static const struct {
        const char *shape, *figure;
        double value, slack;
    } wanted[GAME_LAW_COUNT] = {
        [GAME_LAW_THRUST] = {"formula", "models.0.thrust.value", 0.625, 0.08},
        [GAME_LAW_DRAG] = {"formula", "models.0.drag.value", 0.06, 0.006},
        [GAME_LAW_STEADY] = {"steady", "models.0.launch.value", 2, 0.05},
        [GAME_LAW_TABLE] = {"table", "models.0.height_px", 48, 0.5},
    };
    enum game_law law = *(enum game_law *)*state;
    struct result result = measure_game(game_with_law(law));
    assert_int_equal(count_of(&result, "models"), 1);
    assert_string_equal(result_text(&result, "models.0.shape"), wanted[law].shape);
    assert_near(result_number(&result, wanted[law].figure), wanted[law].value, wanted[law].slack);
    result_free(&result);
}

#define EARTH "################"
#define THREE_JUMPS "15 42J 8 42J 8 6J 34 "

static void a_wall_slide_and_a_wall_jump_are_moves(void **state G_GNUC_UNUSED)
{
    static const char *const level[] = {"         ##     ",
                                        "         ##     ",
                                        "         ##     ",
                                        "         ##     ",
                                        "         ##     ",
                                        "         ##     ",
                                        "         ##     ",
                                        " bf  P f ##  b  ",
                                        EARTH,
                                        EARTH,
                                        NULL};
    struct game_options options = game_meadow();
    options.level = level;
    options.rule.acceleration = 0.25;
    options.rule.wall_slide = 1;
    options.rule.wall_launch = 4.5;
    options.script = THREE_JUMPS "22R 30RJ 16R 1RJ 45LJ 15";
    struct result result = measure_game(options);
    assert_the_meadows_rule_alone(&result);
    assert_near(move_figure(&result, "wall_slide", "speed"), 1, 0.15);
    assert_near(move_figure(&result, "wall_jump", "launch"), 4.5, 0.25);
    result_free(&result);
}

static void a_late_jump_bounds_the_grace_time(void **state G_GNUC_UNUSED)
{
    static const char *const level[] = {
        " bf P f         ", "########        ", "######## f  b   ", EARTH, EARTH, NULL};
    struct game_options options = game_meadow();
    options.level = level;
    options.rule.grace_ticks = 6;
    options.script = THREE_JUMPS "39R 50RJ 20";
    struct result result = measure_game(options);
    assert_the_meadows_rule_alone(&result);
    assert_near(move_figure(&result, "late_jump", "ticks_late"), 4.5, 1.5);
    result_free(&result);
}

static void steering_is_measured_and_what_is_not_shown_is_null(void **state G_GNUC_UNUSED)
{
    struct result result = measure_game(game_with_steering());
    assert_near(result_number(&result, "movement.top_speed.value"), 2, 0.02);
    assert_true(isnan(result_number(&result, "movement.run_speed.value")));
    assert_string_equal(result_text(&result, "movement.start.law"), "linear");
    assert_near(result_number(&result, "movement.start.value"), 0.125, 0.015);
    assert_near(result_number(&result, "movement.stop_px.value"), 31, 2);
    assert_near(result_number(&result, "movement.turn_ticks.value"), 31, 2);
    assert_near(result_number(&result, "movement.running_jump.gap_px"), 2 * 38, 3);
    result_free(&result);
    // Its longest jump goes to the left, and the page replays that ahead of the player.
    g_autofree char *page = read_text("out/report.html");
    assert_true(g_regex_match_simple("\"tick\":38,\"x\":6\\d", page, 0, 0));

    result = measure_game(game_article());
    assert_true(json_is_null(json_object_get(result.report, "movement")));
    assert_true(result_has_note(&result, "remarks", "movement-partial"));
    result_free(&result);
}

#define EVENT(name)                                                                                \
    {                                                                                              \
#name, an_event_is_no_rule, NULL, NULL, &(enum game_event)                                 \
        {                                                                                          \
            name                                                                                   \
        }                                                                                          \
    }
#define LAW(name)                                                                                  \
    {                                                                                              \
#name, a_law_is_found, NULL, NULL, &(enum game_law)                                        \
        {                                                                                          \
            name                                                                                   \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVENT(GAME_EVENT_STOMP),
        EVENT(GAME_EVENT_SPRING),
        EVENT(GAME_EVENT_LIFT),
        EVENT(GAME_EVENT_CEILING),
        EVENT(GAME_EVENT_KNOCK),
        EVENT(GAME_EVENT_DASH),
        EVENT(GAME_EVENT_LEDGE),
        EVENT(GAME_EVENT_OUT_OF_VIEW),
        EVENT(GAME_EVENT_PAUSE),
        EVENT(GAME_EVENT_ROOMS),
        LAW(GAME_LAW_THRUST),
        LAW(GAME_LAW_DRAG),
        LAW(GAME_LAW_STEADY),
        LAW(GAME_LAW_TABLE),
        cmocka_unit_test(a_wall_slide_and_a_wall_jump_are_moves),
        cmocka_unit_test(a_late_jump_bounds_the_grace_time),
        cmocka_unit_test(steering_is_measured_and_what_is_not_shown_is_null),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
