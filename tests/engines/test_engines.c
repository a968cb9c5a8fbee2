// Runs the exported code. The argument names the engine; without that engine the test is skipped.
#include "e2e/result.h"
#include "engines/courses.h"
#include "engines/drivers.h"
#include "engines/rules.h"
#include "engines/trials.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <string.h>

enum { SKIPPED = 77 };

static const double PLAIN_HEIGHT_PX = 57.75;
// Of the test game.
static const double GAME_HEIGHT_PX = 57.75, GAME_SPEED_PX_S = 120;

static enum engine engine;

// One script, of a jump that rises by PLAIN_HEIGHT_PX.
static GPtrArray *plain_jump(void)
{
    struct export_jump jump = {
        "plain", 60, 16, .rule = {.launch = 5.25, .gravity_rise = 0.25, .gravity_fall = 0.25}};
    GPtrArray *scripts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(scripts,
                    export_code(&jump, (struct export_target){.engine = engine, .rate = 60}));
    return scripts;
}

// The numbers after that word must all be near the value.
static void expect_numbers(const char *output, const char *word, int count, double value,
                           double slack)
{
    char *at = strstr(output, word);
    assert_non_null(at);
    at += strlen(word);
    for (int i = 0; i < count; i++)
        assert_near(g_ascii_strtod(at, &at), value, slack);
}

static void try_jumps(const char *mode, bool parabolas_only)
{
    struct trials trials = trials_plan(engine, parabolas_only);
    g_autofree char *output = driver_run(engine, trials.scripts, mode);
    trials_judge(&trials, output);
}

static void jumps_as_the_game_does(void **state G_GNUC_UNUSED)
{
    try_jumps("plan", false);
}

static void character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(engine);
    g_autofree char *output = driver_run(engine, courses.scripts, "course");
    courses_judge(&courses, output);
}

static void round_trip_comes_back_the_same(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan_round_trip(engine);
    g_autofree char *output = driver_run(engine, courses.scripts, "course");
    courses_judge_round_trip(&courses, output);
}

static void love_jumps_by_impulses(void **state G_GNUC_UNUSED)
{
    try_jumps("byImpulses", false);
}

static void love_jumps_by_the_one_impulse_of_the_comment(void **state G_GNUC_UNUSED)
{
    try_jumps("byOneImpulse", true);
}

static void expect_as_high_on_a_slope(void)
{
    g_autoptr(GPtrArray) scripts = plain_jump();
    g_autofree char *output = driver_run(engine, scripts, "slopes");
    expect_numbers(output, "slopes", 3, PLAIN_HEIGHT_PX, 0.5);
}

static void love_jumps_as_high_on_a_slope(void **state G_GNUC_UNUSED)
{
    expect_as_high_on_a_slope();
}

static void love_reaches_the_height_and_time_that_are_set(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < tried_game_count; i++) {
        struct export_jump jump = {"tuned", 60, TRIED_TILE_PX, .rule = tried_games[i].rule};
        g_ptr_array_add(scripts, export_code(&jump, (struct export_target){.engine = engine}));
    }
    g_autofree char *output = driver_run(engine, scripts, "tuned");
    expect_numbers(output, "tiles", tried_game_count, 6, 0.03 * 6);
    expect_numbers(output, "seconds", tried_game_count, 0.5, 2.01 / 60);
}

// Saves the manual's block of code in that language.
static void save_from_manual(const char *language, const char *path)
{
    g_autofree char *manual_path = source_path("docs/engines.md");
    g_autofree char *manual = read_text(manual_path);
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    const char *start = strstr(manual, fence);
    assert_non_null(start);
    start += strlen(fence);
    g_autofree char *code = g_strndup(start, strcspn(start, "`"));
    write_text(path, code);
}

static void export_project(void)
{
    measure_test_game();
    g_free(
        succeed(run_jumpscope("export out --engine %s --project try", engine_info(engine)->name)));
}

// The file that a project's last words name.
static void expect_its_log_the_same(const char *output)
{
    const char *start = strstr(output, "jumpscope fit ");
    assert_non_null(start);
    start += strlen("jumpscope fit ");
    g_autofree char *log = g_strndup(start, strstr(start, " --tile 16") - start);
    expect_same_as_measured(log);
}

static void love_project_plays_logs_and_is_tuned(void **state G_GNUC_UNUSED)
{
    export_project();
    save_from_manual("lua", "logger.lua");
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autofree char *output = driver_run(engine, none, "project");
    expect_its_log_the_same(output);
    expect_same_as_measured("jump.csv");
    expect_numbers(output, "speed", 1, GAME_SPEED_PX_S, 2);
    expect_numbers(output, "tuned", 1, 2 * GAME_HEIGHT_PX, 1);
    expect_numbers(output, "reset", 1, GAME_HEIGHT_PX, 0.5);
}

static void godot3_rests_on_a_slope(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) scripts = plain_jump();
    g_autofree char *output = driver_run(engine, scripts, "slopes");
    expect_numbers(output, "slid", 1, 0, 0.1);
}

static void expect_no_wall_in_a_slope(void)
{
    struct courses courses = courses_plan(engine);
    g_ptr_array_remove_range(courses.scripts, 0, courses.scripts->len - 1); // to the special moves
    g_autofree char *output = driver_run(engine, courses.scripts, "slopes");
    expect_numbers(output, "wall", 1, 0, 0);
    courses_free(&courses);
}

static void godot3_takes_no_slope_for_a_wall(void **state G_GNUC_UNUSED)
{
    expect_no_wall_in_a_slope();
}

static void godot4_takes_no_slope_for_a_wall(void **state G_GNUC_UNUSED)
{
    expect_no_wall_in_a_slope();
}

static void godot4_is_run_with_warnings_as_errors(void **state G_GNUC_UNUSED)
{
    write_text("project.godot", "config_version=5\n");
    write_text("lax.gd", "extends SceneTree\nvar inferred := 1\nfunc _init() -> void:\n\tquit()\n");
    struct outcome outcome = driver_start_godot4("--script lax.gd");
    assert_non_null(strstr(outcome.err, "Warning treated as error"));
    outcome_free(&outcome);
}

static void godot4_project_plays_logs_and_is_tuned(void **state G_GNUC_UNUSED)
{
    export_project();
    g_autofree char *driver = source_path("tests/engines/godot/project.gd");
    g_autofree char *driver_code = read_text(driver);
    assert_int_equal(g_mkdir("try/addons", 0700), 0);
    write_text("try/addons/project.gd", driver_code);
    save_from_manual("gdscript", "manual.gd");
    g_autofree char *manual_code = read_text("manual.gd");
    g_autoptr(GString) logger = g_string_new(manual_code);
    assert_int_equal(g_string_replace(logger, "user://", "res://", 0), 1); // apart from the other
    write_text("try/logger.gd", logger->str);
    assert_int_equal(g_chdir("try"), 0);
    g_autofree char *output = succeed(driver_start_godot4("--script addons/project.gd"));
    assert_int_equal(g_chdir(".."), 0);
    expect_its_log_the_same(output);
    expect_same_as_measured("try/jump.csv");
    expect_numbers(output, "speed", 1, GAME_SPEED_PX_S / 2, 1);
    expect_numbers(output, "tuned", 1, 2 * GAME_TILE_PX, 0.25);
    expect_numbers(output, "reset", 1, GAME_HEIGHT_PX, 0.5);
}

static void unity_jumps_as_high_on_a_slope(void **state G_GNUC_UNUSED)
{
    expect_as_high_on_a_slope();
}

static void unity_character_moves_by_the_input_manager(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(engine);
    g_autofree char *output = driver_run_old_unity(courses.scripts, "course");
    courses_judge(&courses, output);
}

static void unity_character_kicks_off_walls_that_lean(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(engine);
    g_autofree char *output = driver_run(engine, courses.scripts, "walls");
    expect_numbers(output, "kicks", 6, COURSE_KICK_AWAY_PX_TICK, 0.1);
    courses_free(&courses);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int main(int argc, char **argv)
{
    const struct CMUnitTest of_every_engine[] = {
        IN_SCRATCH(jumps_as_the_game_does),
        IN_SCRATCH(character_moves_as_the_simulator_does),
        IN_SCRATCH(round_trip_comes_back_the_same),
    };
    const struct CMUnitTest of_one_engine[] = {
        IN_SCRATCH(love_jumps_by_impulses),
        IN_SCRATCH(love_jumps_by_the_one_impulse_of_the_comment),
        IN_SCRATCH(love_jumps_as_high_on_a_slope),
        IN_SCRATCH(love_reaches_the_height_and_time_that_are_set),
        IN_SCRATCH(love_project_plays_logs_and_is_tuned),
        IN_SCRATCH(godot3_rests_on_a_slope),
        IN_SCRATCH(godot3_takes_no_slope_for_a_wall),
        IN_SCRATCH(godot4_takes_no_slope_for_a_wall),
        IN_SCRATCH(godot4_is_run_with_warnings_as_errors),
        IN_SCRATCH(godot4_project_plays_logs_and_is_tuned),
        IN_SCRATCH(unity_jumps_as_high_on_a_slope),
        IN_SCRATCH(unity_character_moves_by_the_input_manager),
        IN_SCRATCH(unity_character_kicks_off_walls_that_lean),
    };
    for (engine = 0; argc == 2 && engine < ENGINE_COUNT; engine++) {
        if (!g_str_equal(argv[1], engine_info(engine)->name))
            continue;
        if (!driver_is_installed(engine))
            return SKIPPED;
        int failed = cmocka_run_group_tests(of_every_engine, NULL, NULL);
        g_autofree char *pattern = g_strconcat(argv[1], "_*", NULL);
        cmocka_set_test_filter(pattern);
        return failed + cmocka_run_group_tests(of_one_engine, NULL, NULL);
    }
    fputs("name one engine, as --engine does\n", stderr);
    return 2;
}
