// Every parser of typed text either refuses with one line, or gives a value within its limits.
#include "cli/parse.h"
#include "fuzz/fuzz.h"

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static bool accepted(bool parsed, const struct failure *failure)
{
    if (!parsed)
        assert_one_line(failure, STATUS_USAGE);
    return parsed;
}

static void assert_position(struct position position)
{
    g_assert_true(position.kind != POSITION_UNSET);
    if (position.kind == POSITION_FRAME)
        g_assert_true(within(position.value, 0, PARSE_MOST_FRAME) &&
                      position.value == (int)position.value);
    else
        g_assert_true(within(position.value, 0, PARSE_MOST_SECONDS));
}

static void try_numbers(const char *text)
{
    struct failure failure = {0};
    double x = 0, y = 0;
    int integer = 0;
    if (accepted(parse_number(text, -5, 1000, &x, &failure), &failure))
        g_assert_true(within(x, -5, 1000) && !strchr(text, ','));
    if (accepted(parse_integer(text, -5, 1000, &integer, &failure), &failure))
        g_assert_true(integer == g_ascii_strtod(text, NULL) && within(integer, -5, 1000));
    if (accepted(parse_rate(text, &x, &failure), &failure))
        g_assert_true(within(x, 1, PARSE_MOST_RATE));
    if (accepted(parse_scale(text, &x, &y, &failure), &failure))
        g_assert_true(within(x, 1, PARSE_MOST_SCALE) && within(y, 1, PARSE_MOST_SCALE));
}

static void try_places(const char *text)
{
    struct failure failure = {0};
    struct position position = {0};
    struct box box = {0};
    double x = 0, y = 0;
    if (accepted(parse_position(text, &position, &failure), &failure))
        assert_position(position);
    if (accepted(parse_box(text, &box, &failure), &failure))
        g_assert_true(within(box.x, 0, PARSE_MOST_PX) && within(box.y, 0, PARSE_MOST_PX) &&
                      within(box.width, 1, PARSE_MOST_PX) && within(box.height, 1, PARSE_MOST_PX));
    if (accepted(parse_point(text, &x, &y, &failure), &failure))
        g_assert_true(within(x, 0, PARSE_MOST_PX) && within(y, 0, PARSE_MOST_PX));
    if (accepted(parse_fix(text, &position, &x, &y, &failure), &failure)) {
        assert_position(position);
        g_assert_true(within(x, 0, PARSE_MOST_PX) && within(y, 0, PARSE_MOST_PX));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    try_numbers(text);
    try_places(text);
    return 0;
}
