// What holds for the code of every engine. tests/engines runs it.
#include "export/controller.h"
#include "support/check.h"

#include <string.h>

static const struct rule PLAIN = {.launch = 5.25, .gravity_rise = 0.25, .gravity_fall = 0.25};
static const struct rule RICH = {.launch = 3.5,
                                 .gravity_rise = 0.25,
                                 .gravity_fall = 0.3,
                                 .terminal = 4,
                                 .apex_speed = 0.75,
                                 .gravity_apex = 0.125,
                                 .hold_ticks = 9,
                                 .release = RELEASE_GRAVITY_TO_APEX,
                                 .release_value = 0.45};
static const struct grade ROUGH = {GRADE_ROUGH, .reason = "Only one jump was seen."};

// Free these with g_free.

static char *jump_code(const struct rule *rule, enum engine engine, double tile_size)
{
    struct export_jump jump = {"clip", 60, 16, *rule, .grade = &ROUGH};
    return export_code(&jump, (struct export_target){.engine = engine, .tile_size = tile_size});
}

static char *character_code(const struct rule *rule, enum engine engine, double tile_size)
{
    struct model model = {MODEL_STANDING, .rule = *rule};
    struct export_character source = {
        "clip",
        60,
        16,
        .models = &model,
        .character = character_of(&model, 1, &(struct steering){.top_speed.value = 2}),
        .warnings = (char *[]){NULL},
        .grade = &ROUGH};
    return controller_code(&source,
                           (struct export_target){.engine = engine, .tile_size = tile_size});
}

static char *(*const WRITERS[])(const struct rule *, enum engine, double) = {jump_code,
                                                                             character_code};

static void the_tile_size_is_one_number(void **state G_GNUC_UNUSED)
{
    for (int i = 0; i < 2 * ENGINE_COUNT; i++) {
        g_autofree char *first = WRITERS[i % 2](&RICH, i / 2, 123.5);
        g_autofree char *second = WRITERS[i % 2](&RICH, i / 2, 48);
        g_autoptr(GString) changed = g_string_new(first);
        assert_int_equal(g_string_replace(changed, "= 123.5", "= 48.0", 0), 1);
        assert_string_equal(changed->str, second);
    }
}

static void the_code_carries_the_grade(void **state G_GNUC_UNUSED)
{
    for (int i = 0; i < 2 * ENGINE_COUNT; i++) {
        g_autofree char *code = WRITERS[i % 2](&PLAIN, i / 2, 0);
        assert_non_null(strstr(code, "Grade: rough. Only one jump was seen."));
    }
}

static void the_code_has_only_the_games_parts(void **state G_GNUC_UNUSED)
{
    static const char PARTS[] = "hold|release|thrust|drag|fall_?(speed|gravity)|apex_?gravity|kick|"
                                "double|jump_?table|kind|accel|run_?(speed|action|key)|dash_?time";
    for (int i = 0; i < 2 * ENGINE_COUNT; i++) {
        g_autofree char *code = WRITERS[i % 2](&PLAIN, i / 2, 0);
        g_autoptr(GRegex) comments = g_regex_new("(//|#|--) .*", 0, 0, NULL);
        g_autofree char *bare = g_regex_replace_literal(comments, code, -1, 0, "", 0, NULL);
        if (g_regex_match_simple(PARTS, bare, G_REGEX_CASELESS, 0))
            fail_msg("%s", code);
    }
}

static void numbers_have_a_point_and_no_exponent(void **state G_GNUC_UNUSED)
{
    static const struct {
        double value;
        const char *text;
    } CASES[] = {
        {0, "0.0"},         {100, "100.0"}, {-3.1415926, "-3.14159"}, {1.25e-5, "0.0000125"},
        {2e6, "2000000.0"}, {1e-30, "0.0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = dialect_number(dialect_of(ENGINE_GAMEMAKER), CASES[i].value);
        assert_string_equal(text, CASES[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tile_size_is_one_number),
        cmocka_unit_test(the_code_carries_the_grade),
        cmocka_unit_test(the_code_has_only_the_games_parts),
        cmocka_unit_test(numbers_have_a_point_and_no_exponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
