// design, export and compare, as a user runs them. tests/engines runs the code that they write.
#include "base/png_mark.h"
#include "support/check.h"
#include "support/shell.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>

static const char THREE_RULES[] =
    "{'format': 1, 'video': {'name': 'cave\\n.avi'}, 'game': {'tick_rate': 60, 'tile_px': 16},"
    " 'article': {'height_px': 48, 'seconds_to_apex': 0.3}, 'models': ["
    "  {'kind': 'double', 'launch': {'value': 3}, 'gravity_rise': {'value': 0.25},"
    "   'gravity_fall': {'value': 0.25}},"
    "  {'kind': 'standing', 'launch': {'value': 4.75}, 'gravity_rise': {'value': 0.25},"
    "   'gravity_fall': {'value': 0.25}, 'cut': {'kind': 'clamp', 'variant': 'cap', 'value': 2}},"
    "  {'kind': 'running', 'launch': {'value': 6}, 'gravity_rise': {'value': 0.25},"
    "   'gravity_fall': {'value': 0.25}, 'speed_x_px_tick': -2}],"
    " 'warnings': [{'code': 'sprite-lost', 'message': 'lost in frames 4-9'}]}";
static const char NO_RULE[] = "{'format': 1, 'game': {'tick_rate': 50, 'tile_px': 8}, 'models': [],"
                              " 'article': {'height_px': 32, 'seconds_to_apex': 0.44}}";
static const char NEVER_LANDS[] =
    "{'format': 1, 'game': {'tick_rate': 50, 'tile_px': 8}, 'models': [{'launch': {'value': 6},"
    " 'gravity_rise': {'value': 1e-6}, 'gravity_fall': {'value': 1e-6}}]}";
static const char NO_JUMP[] = "{'format': 1, 'game': {}, 'models': [], 'article': null}";

static void save_report(const char *path, const char *report)
{
    g_autofree char *text = g_strdelimit(g_strdup(report), "'", '"');
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static int set_up(void **state)
{
    if (scratch_enter(state) != 0 || g_mkdir("cave", 0700) != 0)
        return -1;
    save_report("cave/report.json", THREE_RULES);
    save_report("no-rule.json", NO_RULE);
    save_report("no-jump.json", NO_JUMP);
    save_report("never-lands.json", NEVER_LANDS);
    return 0;
}

// Both streams, with each run of spaces as one. Free with g_free.
static char *output_of(const char *arguments, int status)
{
    struct outcome outcome = run_jumpscope("%s", arguments);
    GString *text = g_string_new(outcome.out);
    g_string_append(text, outcome.err);
    while (g_string_replace(text, "  ", " ", 0))
        continue;
    if (outcome.status != status)
        fail_msg("`%s` gave status %d: %s", arguments, outcome.status, text->str);
    outcome_free(&outcome);
    return g_string_free(text, FALSE);
}

// Each part must be in the output, or absent from it when it starts with "!".
G_GNUC_NULL_TERMINATED static void expect(const char *arguments, int status, ...)
{
    g_autofree char *text = output_of(arguments, status);
    va_list parts;
    va_start(parts, status);
    for (const char *part; (part = va_arg(parts, const char *));) {
        bool unwanted = *part == '!';
        if ((strstr(text, part + unwanted) != NULL) == unwanted)
            fail_msg("`%s` fails on '%s':\n%s", arguments, part, text);
    }
    va_end(parts);
}

static void design_prints_the_articles_figures(void **state G_GNUC_UNUSED)
{
    expect("design --height 4 --time 0.44 --min-height 1", 0, "Gravity 41.32", "velocity 18.18",
           "velocity 9.09", "time 0.22", "tap 3.81", "out of human reach", "!Impulse", NULL);
    expect("design --height 4 --time 0.44 --min-height 0.25", 0, "time 0.33", NULL);
    expect("design --height 4 --time 0.44 --min-height 3.5", 0, "!out of human reach", NULL);
}

static void design_prints_json(void **state G_GNUC_UNUSED)
{
    g_autofree char *text =
        output_of("design --height 5 --gravity -40 --mass 3 --step 0.02 --json", 0);
    json_auto_t *json = json_loads(text, 0, NULL);
    assert_near(json_number_value(json_object_get(json, "gravity")), 40, 1e-9);
    assert_near(json_number_value(json_object_get(json, "jump_velocity")), 20, 1e-9);
    assert_near(json_number_value(json_object_get(json, "impulse")), 60, 1e-9);
    assert_near(json_number_value(json_object_get(json, "force")), 3000, 1e-9);
    assert_true(json_is_null(json_object_get(json, "termination_velocity")));
}

static void design_refuses_with_the_reason(void **state G_GNUC_UNUSED)
{
    expect("design --height 4", 2, "any two", NULL);
    expect("design --height 4 --time 1 --gravity 8", 2, "only two", NULL);
    expect("design --height -4 --time 1", 2, "a jump goes up", NULL);
    expect("design --height 4 --gravity 0", 2, "no apex", NULL);
    expect("design --height 1e300 --time 1e-300", 2, "another unit", NULL);
    expect("design --height 4 --time 1 --min-height 5", 2, "above the full jump", NULL);
    expect("design --height 4 --time 1 --min-height -1", 2, "negative", NULL);
    expect("design --height 4 --time 1 --step 0.02", 2, "--mass", NULL);
    expect("design --height 4 --time 1 --tile 32", 2, "--engine", NULL);
    expect("design --height 4 --time 0.001 --engine c", 2, "raise --rate", NULL);
    expect("design --height 4 --time 1e6 --engine c", 2, "lower --rate", NULL);
}

static void design_writes_code_on_its_parabola(void **state G_GNUC_UNUSED)
{
    expect("design --height 5 --time 0.5 --engine godot4 --tile 32 --rate 64", 0,
           "tile_size: float = 32.0", "jump_height: float = 5.0 ", "time_to_apex: float = 0.5 ",
           "gravity: float = 2.0 * jump_height", "!release", "!_holding", "!max_fall", "!double",
           NULL);
    expect("design --height 4 --time 0.44 --engine unity", 0,
           "[SerializeField] float jumpHeight = 4.0f", "timeToApex = 0.44f", NULL);
}

// A launch L under gravity g is a parabola that rises (L + g/2)² / 2g.
static void export_picks_a_model_and_passes_warnings_on(void **state G_GNUC_UNUSED)
{
    expect("export cave --engine godot3", 0, "cave_.avi", "jump_height: float = 2.9707 ",
           "double_jump_speed_scale: float = 0.631579", "exported model 1", "lost in frames 4-9",
           NULL);
    expect("export cave/report.json --engine c --model 2 --tile 32", 0, " JUMP_HEIGHT = 4.68945f",
           "TILE_SIZE = 32.0f", "!RELEASE", "No short jump was measured", NULL);
    expect("export cave --engine love --model 0", 0, "jumpHeight = 1.2207,", "!double", NULL);
}

static void export_writes_a_file(void **state G_GNUC_UNUSED)
{
    expect("export cave --engine unity -o Jump.cs", 0, "!class", NULL);
    g_autofree char *code = read_text("Jump.cs");
    assert_non_null(strstr(code, "public class Jump : MonoBehaviour"));
    expect("export cave --engine c -o missing/jump.h", 1, "missing/jump.h", NULL);
}

static void export_refuses_clearly(void **state G_GNUC_UNUSED)
{
    expect("export cave", 2, "needs --engine", NULL);
    expect("export cave --engine godot", 2, "godot4, godot3", NULL);
    expect("export cave --engine c --model 3", 2, "0 double, 1 standing, 2 running", NULL);
    expect("export cave --engine c -o cave/report.json", 2, "replace the input", NULL);
    expect("export absent.json --engine c", 1, "cannot read absent.json", NULL);
    expect("export never-lands.json --engine c", 3, "never comes down", NULL);
    expect("export no-jump.json --engine c", 3, "no jump", NULL);
    expect("export no-rule.json --engine c", 3, "design --height 4 --time 0.44", NULL);
}

static void compare_works_in_tiles_and_seconds(void **state G_GNUC_UNUSED)
{
    expect("compare cave no-rule.json -o arcs.png", 0, "cave?.avi no-rule.json",
           "Height (tiles) 3.00 4.00", "Gravity (tiles/s²) 66.67 41.32", "Launch (tiles/s) 17.81 -",
           "Letting go caps speed", "lost in frames 4-9", "!Fastest fall", NULL);
    assert_true(png_is_ours("arcs.png"));
    expect("compare cave --all-models --label cave", 0, "cave, double cave, standing cave, running",
           "Launch (tiles/s) 11.25 17.81 22.50", "Speed in these jumps (tiles/s) - - 7.50", NULL);
    expect("compare cave never-lands.json -o arcs.png", 0, "Launch (tiles/s) 17.81 -", NULL);
    expect("compare cave cave/report.json", 0, " cave cave/report.json Difference\n", NULL);
}

static void compare_refuses_clearly(void **state G_GNUC_UNUSED)
{
    expect("compare cave no-jump.json", 3, "no-jump.json holds no jump", NULL);
    expect("compare cave absent.json", 1, "cannot read absent.json", NULL);
    expect("compare cave -o no-rule.json", 2, ".png", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(design_prints_the_articles_figures),
        cmocka_unit_test(design_prints_json),
        cmocka_unit_test(design_refuses_with_the_reason),
        cmocka_unit_test(design_writes_code_on_its_parabola),
        cmocka_unit_test(export_picks_a_model_and_passes_warnings_on),
        cmocka_unit_test(export_writes_a_file),
        cmocka_unit_test(export_refuses_clearly),
        cmocka_unit_test(compare_works_in_tiles_and_seconds),
        cmocka_unit_test(compare_refuses_clearly),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
