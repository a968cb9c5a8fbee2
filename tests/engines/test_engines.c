// Runs the exported code. The argument names the engine; without that engine the test is skipped.
// "sid" names the real Godot 4, which scripts/godot4 fetches.
#include "engines/courses.h"
#include "engines/trials.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shell.h"

#include <string.h>

#define OLD_INPUT "ENABLE_LEGACY_INPUT_MANAGER"
#define INPUT_SYSTEM "ENABLE_INPUT_SYSTEM"

enum { SKIPPED = 77 };

static const double PLAIN_HEIGHT_PX = 57.75;

// Returns the standard output. Free with g_free.
static char *succeed(struct outcome outcome)
{
    if (outcome.status != 0 || strstr(outcome.err, "SCRIPT ERROR"))
        fail_msg("%.2000s%.2000s", outcome.err, outcome.out);
    g_free(outcome.err);
    return outcome.out;
}

static void copy_driver(const char *name)
{
    g_autofree char *engines = source_path("tests/engines");
    g_autofree char *folder = g_build_filename(engines, name, ".", NULL);
    g_autofree char *quoted = g_shell_quote(folder);
    g_free(succeed(run_command("cp -R %s .", quoted)));
}

static void save_scripts(const GPtrArray *scripts, const char *ending)
{
    for (guint i = 0; i < scripts->len; i++) {
        g_autofree char *name = g_strdup_printf("jump%u.%s", i, ending);
        write_text(name, scripts->pdata[i]);
    }
}

static void replace_in(const char *path, const char *old, const char *replacement)
{
    g_autofree char *before = read_text(path);
    g_autoptr(GString) text = g_string_new(before);
    g_string_replace(text, old, replacement, 0);
    write_text(path, text->str);
}

// One script, of a jump that rises by PLAIN_HEIGHT_PX.
static GPtrArray *plain_jump(enum engine engine)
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

static void export_project(const char *engine)
{
    write_text("report.json",
               "{\"format\": 1, \"game\": {\"tick_rate\": 60, \"tile_px\": 16}, \"models\": [{"
               "\"launch\": {\"value\": 5}, \"gravity_rise\": {\"value\": 0.25}, \"gravity_fall\": "
               "{\"value\": 0.25}}], \"movement\": {\"top_speed\": {\"value\": 1.5}}}");
    g_free(succeed(run_jumpscope("export report.json --engine %s --project try", engine)));
}

// These return the driver's output. Free with g_free.

static char *run_c(const GPtrArray *scripts, const char *driver)
{
    copy_driver("c");
    save_scripts(scripts, "h");
    GString *output = g_string_new(NULL);
    for (guint i = 0; i < scripts->len; i++) {
        g_free(succeed(run_command("cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror "
                                   "-include jump%u.h -x c %s.c.in -lm -o driver",
                                   i, driver)));
        g_autofree char *lines = succeed(run_command("./driver %u", i));
        g_string_append(output, lines);
    }
    return g_string_free(output, FALSE);
}

static char *run_love(const GPtrArray *scripts, const char *mode)
{
    copy_driver("love");
    save_scripts(scripts, "lua");
    return succeed(run_command("love . %s", mode));
}

static char *run_unity(const GPtrArray *scripts, const char *mode, const char *symbol)
{
    copy_driver("unity");
    for (guint i = 0; i < scripts->len; i++) {
        g_autofree char *name = g_strdup_printf("jump%u.cs", i);
        g_autofree char *code =
            g_strdup_printf("namespace Script%u {\n%s}\n", i, (const char *)scripts->pdata[i]);
        write_text(name, code);
    }
    g_free(succeed(run_command("c++ -shared -fPIC world.cpp -lbox2d -o libworld.so")));
    g_free(
        succeed(run_command("mcs -warnaserror -define:%s -recurse:*.cs -out:driver.exe", symbol)));
    return succeed(run_command("mono driver.exe %s", mode));
}

// The fixed frame rate frees it from the wall clock, and HOME keeps its logs in this folder.
static char *start_godot(bool real_godot4, const char *arguments)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *home = g_shell_quote(here);
    g_autofree char *script = source_path("scripts/godot4");
    g_autofree char *godot4 = g_shell_quote(script);
    return succeed(run_command("env HOME=%s %s %s --fixed-fps 15 %s", home,
                               real_godot4 ? godot4 : "godot3-server",
                               real_godot4 ? "--headless" : "", arguments));
}

// The drivers are written for Godot 3.
static void translate_to_godot4(const char *file)
{
    static const char *const renames[][2] = {
        {"var _plan := File.new()", "var _plan: FileAccess"},
        {"assert(_plan.open(", "_plan = (FileAccess.open("},
        {"File.READ) == OK)", "FileAccess.READ))"},
        {"KinematicBody2D", "AnimatableBody2D"},
        {"can_instance", "can_instantiate"},
        {"iterations_per_second", "physics_ticks_per_second"},
        {"extents = half", "size = 2 * half"},
        // A press shows as just made only from the next step, so the driver goes after the player.
        {"_ready() -> void:\n", "_ready() -> void:\n\tprocess_physics_priority = 1\n"},
        {"scancode", "keycode"},
        {"ord_at", "unicode_at"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(renames); i++)
        replace_in(file, renames[i][0], renames[i][1]);
    write_text("project.godot", "config_version=5\n");
}

static char *run_godot(const GPtrArray *scripts, const char *driver, bool real_godot4)
{
    copy_driver("godot");
    save_scripts(scripts, "gd");
    replace_in("driver.tscn", "driver.gd", driver);
    if (real_godot4)
        translate_to_godot4(driver);
    return start_godot(real_godot4, "--path . driver.tscn");
}

static void c_jumps_as_the_game_does(void **state G_GNUC_UNUSED)
{
    struct trials trials = trials_plan(ENGINE_C, false);
    g_autofree char *output = run_c(trials.scripts, "driver");
    trials_judge(&trials, output);
}

static void c_character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(ENGINE_C);
    g_autofree char *output = run_c(courses.scripts, "course");
    courses_judge(&courses, output);
}

static void c_character_follows_the_game_that_was_measured(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan_round_trip(ENGINE_C);
    g_autofree char *output = run_c(courses.scripts, "course");
    courses_judge(&courses, output);
}

static void try_love(const char *mode, bool parabolas_only)
{
    struct trials trials = trials_plan(ENGINE_LOVE, parabolas_only);
    g_autofree char *output = run_love(trials.scripts, mode);
    trials_judge(&trials, output);
}

static void love_jumps_by_hand(void **state G_GNUC_UNUSED)
{
    try_love("byHand", false);
}

static void love_jumps_by_impulses(void **state G_GNUC_UNUSED)
{
    try_love("byImpulses", false);
}

static void love_jumps_by_the_one_impulse_of_the_comment(void **state G_GNUC_UNUSED)
{
    try_love("byOneImpulse", true);
}

static void love_jumps_as_high_on_a_slope(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) scripts = plain_jump(ENGINE_LOVE);
    g_autofree char *output = run_love(scripts, "slopes");
    expect_numbers(output, "slopes", 3, PLAIN_HEIGHT_PX, 0.5);
}

static void love_character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(ENGINE_LOVE);
    g_autofree char *output = run_love(courses.scripts, "course");
    courses_judge(&courses, output);
}

static void love_character_follows_the_game_that_was_measured(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan_round_trip(ENGINE_LOVE);
    g_autofree char *output = run_love(courses.scripts, "course");
    courses_judge(&courses, output);
}

static void love_project_plays(void **state G_GNUC_UNUSED)
{
    export_project("love");
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autofree char *output = run_love(none, "project");
    expect_numbers(output, "went", 1, 80 * 1.5, 2);
}

static void godot3_jumps_as_the_game_does(void **state G_GNUC_UNUSED)
{
    struct trials trials = trials_plan(ENGINE_GODOT3, false);
    g_autofree char *output = run_godot(trials.scripts, "driver.gd", false);
    trials_judge(&trials, output);
}

static void godot3_rests_on_a_slope(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) scripts = plain_jump(ENGINE_GODOT3);
    g_autofree char *output = run_godot(scripts, "slopes.gd", false);
    expect_numbers(output, "slid", 1, 0, 0.1);
}

static void godot3_character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(ENGINE_GODOT3);
    g_autofree char *output = run_godot(courses.scripts, "course.gd", false);
    courses_judge(&courses, output);
}

static void godot4_script_jumps_on_a_stand_in_body(void **state G_GNUC_UNUSED)
{
    struct trials trials = trials_plan(ENGINE_GODOT4, false);
    for (guint i = 0; i < trials.scripts->len; i++) {
        g_autofree char *original = trials.scripts->pdata[i];
        GString *code = g_string_new(original);
        g_string_replace(code, "extends CharacterBody2D", "extends \"character_body_2d.gd\"", 1);
        trials.scripts->pdata[i] = g_string_free(code, FALSE);
    }
    g_autofree char *output = run_godot(trials.scripts, "driver.gd", false);
    trials_judge(&trials, output);
}

static void sid_godot4_jumps_as_the_game_does(void **state G_GNUC_UNUSED)
{
    struct trials trials = trials_plan(ENGINE_GODOT4, false);
    g_autofree char *output = run_godot(trials.scripts, "driver.gd", true);
    trials_judge(&trials, output);
}

static void sid_godot4_character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(ENGINE_GODOT4);
    g_autofree char *output = run_godot(courses.scripts, "course.gd", true);
    courses_judge(&courses, output);
}

static void sid_godot4_project_plays(void **state G_GNUC_UNUSED)
{
    export_project("godot4");
    copy_driver("godot");
    g_free(succeed(run_command("cp project.gd try")));
    g_autofree char *output = start_godot(true, "--path try --script project.gd");
    expect_numbers(output, "went", 1, 80 * 1.5, 4);
}

static void unity_script_jumps_in_box2d(void **state G_GNUC_UNUSED)
{
    struct trials trials = trials_plan(ENGINE_UNITY, false);
    g_autofree char *output = run_unity(trials.scripts, "plan", OLD_INPUT);
    trials_judge(&trials, output);
}

static void unity_script_jumps_as_high_on_a_slope(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) scripts = plain_jump(ENGINE_UNITY);
    g_autofree char *output = run_unity(scripts, "slopes", INPUT_SYSTEM);
    expect_numbers(output, "slopes", 3, PLAIN_HEIGHT_PX, 0.5);
}

static void unity_character_moves_as_the_simulator_does(void **state G_GNUC_UNUSED)
{
    for (int input_system = 0; input_system < 2; input_system++) {
        struct courses courses = courses_plan(ENGINE_UNITY);
        g_autofree char *output =
            run_unity(courses.scripts, "course", input_system ? INPUT_SYSTEM : OLD_INPUT);
        courses_judge(&courses, output);
    }
}

static void unity_character_kicks_off_walls_that_lean(void **state G_GNUC_UNUSED)
{
    struct courses courses = courses_plan(ENGINE_UNITY);
    g_autofree char *output = run_unity(courses.scripts, "walls", INPUT_SYSTEM);
    expect_numbers(output, "kicks", 6, COURSE_KICK_AWAY_PX_TICK, 0.1);
    courses_free(&courses);
}

static bool is_installed(const char *const *programs)
{
    for (; *programs; programs++) {
        g_autofree char *path = g_find_program_in_path(*programs);
        if (!path) {
            printf("%s is not installed\n", *programs);
            return false;
        }
    }
    return true;
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(c_jumps_as_the_game_does),
        IN_SCRATCH(c_character_moves_as_the_simulator_does),
        IN_SCRATCH(c_character_follows_the_game_that_was_measured),
        IN_SCRATCH(love_jumps_by_hand),
        IN_SCRATCH(love_jumps_by_impulses),
        IN_SCRATCH(love_jumps_by_the_one_impulse_of_the_comment),
        IN_SCRATCH(love_jumps_as_high_on_a_slope),
        IN_SCRATCH(love_character_moves_as_the_simulator_does),
        IN_SCRATCH(love_character_follows_the_game_that_was_measured),
        IN_SCRATCH(love_project_plays),
        IN_SCRATCH(godot3_jumps_as_the_game_does),
        IN_SCRATCH(godot3_rests_on_a_slope),
        IN_SCRATCH(godot3_character_moves_as_the_simulator_does),
        IN_SCRATCH(godot4_script_jumps_on_a_stand_in_body),
        IN_SCRATCH(sid_godot4_jumps_as_the_game_does),
        IN_SCRATCH(sid_godot4_character_moves_as_the_simulator_does),
        IN_SCRATCH(sid_godot4_project_plays),
        IN_SCRATCH(unity_script_jumps_in_box2d),
        IN_SCRATCH(unity_script_jumps_as_high_on_a_slope),
        IN_SCRATCH(unity_character_moves_as_the_simulator_does),
        IN_SCRATCH(unity_character_kicks_off_walls_that_lean),
    };
    static const char *const needs[ENGINE_COUNT][4] = {
        [ENGINE_C] = {"cc"},
        [ENGINE_LOVE] = {"love"},
        [ENGINE_GODOT4] = {"godot3-server"},
        [ENGINE_GODOT3] = {"godot3-server"},
        [ENGINE_UNITY] = {"mcs", "mono", "c++"},
    };
    if (argc == 2 && g_str_equal(argv[1], "sid")) {
        cmocka_set_test_filter("sid_*");
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
    for (int engine = 0; argc == 2 && engine < ENGINE_COUNT; engine++) {
        if (!g_str_equal(argv[1], engine_info(engine)->name))
            continue;
        if (!is_installed(needs[engine]))
            return SKIPPED;
        g_autofree char *pattern = g_strconcat(argv[1], "_*", NULL);
        cmocka_set_test_filter(pattern);
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
    fputs("name one engine, as --engine does\n", stderr);
    return 2;
}
