#include "cli/parse.h"
#include "support/check.h"

#include <string.h>

#define FOR_EACH_TEXT(text, ...)                                                                   \
    for (const char *const *text = (const char *const[]){__VA_ARGS__, NULL}; *text; text++)

static struct failure failure;

static void reads_decimals(void **state G_GNUC_UNUSED)
{
    FOR_EACH_TEXT(text, "0.5", ".5", "+0.50", "5e-1")
    {
        double number = 0;
        assert_true(parse_number(*text, 0, 1, &number, &failure));
        assert_near(number, 0.5, 0);
    }
}

static void refuses_what_is_not_wholly_a_number(void **state G_GNUC_UNUSED)
{
    FOR_EACH_TEXT(text, "", " 1", "1 ", "16px", "0x10", "nan", "inf", "1e999", "1.2.3", "-", "1e",
                  "101", "-1", "16,5")
    {
        double number = 7;
        assert_false(parse_number(*text, 0, 100, &number, &failure));
        assert_int_equal(failure.status, STATUS_USAGE);
        assert_near(number, 7, 0);
    }
    assert_non_null(strstr(failure.message, "not a comma"));
}

static void reads_integers(void **state G_GNUC_UNUSED)
{
    int integer = 0;
    assert_true(parse_integer("010", 0, 10, &integer, &failure));
    assert_int_equal(integer, 10);
    FOR_EACH_TEXT(text, "", "11", "-1", "1.0", " 1", "4294967297")
    {
        assert_false(parse_integer(*text, 0, 10, &integer, &failure));
    }
}

static void reads_rates(void **state G_GNUC_UNUSED)
{
    double rate = 0;
    assert_true(parse_rate("60000/1001", &rate, &failure));
    assert_near(rate, 59.94006, 1e-5);
    FOR_EACH_TEXT(text, "0", "-60", "60/0", "-60/-1", "60/", "1/2/3", "59,94", "1001")
    {
        assert_false(parse_rate(*text, &rate, &failure));
    }
}

static void reads_positions(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text;
        struct position expected;
    } cases[] = {
        {"120", {POSITION_FRAME, 120}},          {"2.5s", {POSITION_SECONDS, 2.5}},
        {"1:02.5", {POSITION_SECONDS, 62.5}},    {"90:00", {POSITION_SECONDS, 5400}},
        {"1:00:02", {POSITION_SECONDS, 3602.0}},
    };
    struct position position = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(parse_position(cases[i].text, &position, &failure));
        assert_int_equal(position.kind, cases[i].expected.kind);
        assert_near(position.value, cases[i].expected.value, 0);
    }
    FOR_EACH_TEXT(text, "", "s", "2.5", "-1", "-1s", "2,5s", "1:60", "1:", ":1", "1.5:00", "1:-2",
                  "1:1:1:1", "24:00:01", "99999999999")
    {
        assert_false(parse_position(*text, &position, &failure));
    }
}

static void reads_boxes(void **state G_GNUC_UNUSED)
{
    struct box box = {0};
    assert_true(parse_box("44,186,16,23", &box, &failure));
    assert_memory_equal(&box, (&(struct box){44, 186, 16, 23}), sizeof box);
    FOR_EACH_TEXT(text, "", "1,2,3", "1,2,3,4,", "1,2,3,4,5", "1,,3,4", "1,2,0,4", "-1,2,3,4",
                  "1.5,2,3,4", "1,2,3,4294967300")
    {
        assert_false(parse_box(*text, &box, &failure));
    }
}

static void reads_fixes(void **state G_GNUC_UNUSED)
{
    struct position at = {0};
    double x = 0;
    double y = 0;
    assert_true(parse_fix("1:02=52.5,208", &at, &x, &y, &failure));
    assert_near(at.value, 62, 0);
    assert_near(x, 52.5, 0);
    assert_near(y, 208, 0);
    FOR_EACH_TEXT(text, "12", "=1,2", "12=", "12=1", "12=1,2,3", "12=-1,2", "1=2=3,4")
    {
        assert_false(parse_fix(*text, &at, &x, &y, &failure));
    }
}

static void reads_scales(void **state G_GNUC_UNUSED)
{
    double x = 0;
    double y = 0;
    assert_true(parse_scale("4.5", &x, &y, &failure));
    assert_true(x == 4.5 && y == 4.5);
    assert_true(parse_scale("3,2", &x, &y, &failure));
    assert_true(x == 3 && y == 2);
    FOR_EACH_TEXT(text, "", "0", "2,", "1,2,3", "65", "2x")
    {
        assert_false(parse_scale(*text, &x, &y, &failure));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_decimals),  cmocka_unit_test(refuses_what_is_not_wholly_a_number),
        cmocka_unit_test(reads_integers),  cmocka_unit_test(reads_rates),
        cmocka_unit_test(reads_positions), cmocka_unit_test(reads_boxes),
        cmocka_unit_test(reads_fixes),     cmocka_unit_test(reads_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
