#include "engines/drivers.h"

#include "support/check.h"
#include "support/files.h"

#include <string.h>

char *succeed(struct outcome outcome)
{
    if (outcome.status != 0 || strstr(outcome.err, "SCRIPT ERROR"))
        fail_msg("%.2000s%.2000s", outcome.err, outcome.out);
    g_free(outcome.err);
    return outcome.out;
}

// Free with g_free.
static char *quoted_source(const char *name)
{
    g_autofree char *path = source_path(name);
    return g_shell_quote(path);
}

static void prepare(const char *folder, const GPtrArray *scripts, const char *ending)
{
    g_autofree char *engines = quoted_source("tests/engines");
    g_free(succeed(run_command("cp -R %s/%s/. .", engines, folder)));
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

static char *run_c(const GPtrArray *scripts, const char *mode)
{
    prepare("c", scripts, "h");
    GString *output = g_string_new(NULL);
    for (guint i = 0; i < scripts->len; i++) {
        g_free(succeed(run_command("cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror "
                                   "-include jump%u.h -x c %s.c.in -lm -o driver",
                                   i, mode)));
        g_autofree char *lines = succeed(run_command("./driver %u", i));
        g_string_append(output, lines);
    }
    return g_string_free(output, FALSE);
}

// The start of a command line that keeps an engine's own files in this folder. Free with g_free.
static char *at_home(void)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *home = g_shell_quote(here);
    return g_strdup_printf("env -u XDG_DATA_HOME HOME=%s", home);
}

static char *run_love(const GPtrArray *scripts, const char *mode)
{
    prepare("love", scripts, "lua");
    g_autofree char *start = at_home();
    return succeed(run_command("%s love . %s", start, mode));
}

static char *run_unity_with(const GPtrArray *scripts, const char *mode, const char *symbol)
{
    g_autoptr(GPtrArray) wrapped = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < scripts->len; i++)
        g_ptr_array_add(wrapped, g_strdup_printf("namespace Script%u {\n%s}\n", i,
                                                 (const char *)scripts->pdata[i]));
    prepare("unity", wrapped, "cs");
    g_free(succeed(run_command("c++ -shared -fPIC world.cpp -lbox2d -o libworld.so")));
    g_free(succeed(
        run_command("mcs -warn:4 -warnaserror -define:%s -recurse:*.cs -out:driver.exe", symbol)));
    return succeed(run_command("mono driver.exe %s", mode));
}

static char *run_unity(const GPtrArray *scripts, const char *mode)
{
    return run_unity_with(scripts, mode, "ENABLE_INPUT_SYSTEM");
}

char *driver_run_old_unity(const GPtrArray *scripts, const char *mode)
{
    return run_unity_with(scripts, mode, "ENABLE_LEGACY_INPUT_MANAGER");
}

// The driver goes in addons/, where Godot gives no warnings.
static void prepare_godot(const GPtrArray *scripts, const char *mode)
{
    prepare("godot", scripts, "gd");
    g_free(succeed(run_command("install -D %s.gd addons/test/driver.gd", mode)));
}

// A fixed frame rate frees Godot from the wall clock.
static char *run_godot3(const GPtrArray *scripts, const char *mode)
{
    prepare_godot(scripts, mode);
    g_autofree char *start = at_home();
    return succeed(
        run_command("%s timeout 60 godot3-server --fixed-fps 15 --path . driver.tscn", start));
}

struct outcome driver_start_godot4(const char *script)
{
    g_autofree char *start = at_home();
    g_autofree char *godot = quoted_source("scripts/godot4");
    g_autofree char *command =
        g_strdup_printf("%s %s --headless --fixed-fps 15 --quit-after 20000", start, godot);
    if (!g_file_test("override.cfg", G_FILE_TEST_EXISTS)) {
        g_autofree char *strict = quoted_source("tests/engines/godot/strict.gd");
        g_autofree char *settings = succeed(run_command("%s --script %s", command, strict));
        assert_non_null(strstr(settings, "debug/"));
        write_text("override.cfg", strstr(settings, "debug/"));
    }
    return run_command("%s --path . %s", command, script);
}

// The drivers are written for Godot 3.
static char *run_godot4(const GPtrArray *scripts, const char *mode)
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
    prepare_godot(scripts, mode);
    for (size_t i = 0; i < G_N_ELEMENTS(renames); i++)
        replace_in("addons/test/driver.gd", renames[i][0], renames[i][1]);
    write_text("project.godot", "config_version=5\n");
    return succeed(driver_start_godot4("driver.tscn"));
}

static char *run_gamemaker(const GPtrArray *scripts, const char *mode)
{
    prepare("gamemaker", scripts, "js");
    return succeed(run_command("node driver.mjs %s", mode));
}

static char *run_phaser(const GPtrArray *scripts, const char *mode)
{
    prepare("phaser", scripts, "js");
    g_autofree char *source = quoted_source(".");
    return succeed(run_command("node driver.mjs %s %s", mode, source));
}

// Debian's pygame is for Debian's Python, which need not be the first on the path.
static char *run_pygame(const GPtrArray *scripts, const char *mode)
{
    prepare("pygame", scripts, "py");
    g_free(succeed(run_command("/usr/bin/python3 -m pyflakes .")));
    return succeed(run_command("/usr/bin/python3 driver.py %s", mode));
}

static const struct {
    char *(*run)(const GPtrArray *scripts, const char *mode);
    const char *probe; // for a shell in the source tree
} DRIVERS[ENGINE_COUNT] = {
    [ENGINE_C] = {run_c, "command -v cc"},
    [ENGINE_LOVE] = {run_love, "command -v love"},
    [ENGINE_GODOT4] = {run_godot4, "ls build-godot4/root && scripts/godot4 --headless --version"},
    [ENGINE_GODOT3] = {run_godot3, "command -v godot3-server"},
    [ENGINE_UNITY] = {run_unity, "command -v mcs && command -v mono && command -v c++"},
    [ENGINE_GAMEMAKER] = {run_gamemaker, "command -v node"},
    [ENGINE_PHASER] = {run_phaser, "ls node_modules/phaser && command -v ${CHROMIUM:-chromium}"},
    [ENGINE_PYGAME] = {run_pygame, "/usr/bin/python3 -c \"import pygame, pyflakes\""},
};

bool driver_is_installed(enum engine engine)
{
    g_autofree char *source = quoted_source(".");
    struct outcome outcome = run_command("env -C %s sh -c '%s'", source, DRIVERS[engine].probe);
    bool installed = outcome.status == 0;
    if (!installed)
        printf("skipped, as this fails: %s\n", DRIVERS[engine].probe);
    outcome_free(&outcome);
    return installed;
}

char *driver_run(enum engine engine, const GPtrArray *scripts, const char *mode)
{
    return DRIVERS[engine].run(scripts, mode);
}
