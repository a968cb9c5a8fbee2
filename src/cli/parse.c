#include "cli/parse.h"

#include <math.h>
#include <string.h>

enum { SECONDS_PER_MINUTE = 60, MOST_CLOCK_FIELDS = 3 };

static const char DIGITS[] = "0123456789";

static bool is_made_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

// strtod alone would also take spaces, hexadecimal, "nan" and "inf".
static bool read_decimal(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return is_made_of(text, "0123456789.+-eE") && end != text && *end == '\0' && isfinite(*number);
}

// Returns how many numbers there are, or 0 when one is malformed or there are more than `most`.
static int read_list(const char *text, const char *separator, double *numbers, int most)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, most);
    int count = 0;
    for (; parts[count]; count++)
        if (!read_decimal(parts[count], &numbers[count]))
            return 0;
    return count;
}

static bool all_within(const double *numbers, int count, double least, double most)
{
    for (int i = 0; i < count; i++)
        if (numbers[i] < least || numbers[i] > most)
            return false;
    return true;
}

static const char *comma_hint(const char *text)
{
    return strchr(text, ',') ? "; write decimals with a point, not a comma" : "";
}

bool parse_number(const char *text, double least, double most, double *number,
                  struct failure *failure)
{
    double value = 0;
    if (!read_decimal(text, &value))
        return fail_with(failure, STATUS_USAGE, "expected a number%s", comma_hint(text));
    if (value < least || value > most)
        return fail_with(failure, STATUS_USAGE, "expected a number from %g to %g", least, most);
    *number = value;
    return true;
}

bool parse_integer(const char *text, int least, int most, int *integer, struct failure *failure)
{
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL))
        return fail_with(failure, STATUS_USAGE, "expected a whole number from %d to %d", least,
                         most);
    *integer = (int)value;
    return true;
}

bool parse_rate(const char *text, double *rate, struct failure *failure)
{
    double parts[2] = {0, 1};
    if (!read_list(text, "/", parts, 2) || parts[1] <= 0)
        return fail_with(failure, STATUS_USAGE, "expected a rate such as 60, 59.94 or 60000/1001%s",
                         comma_hint(text));
    double value = parts[0] / parts[1];
    if (value < 1 || value > PARSE_MOST_RATE)
        return fail_with(failure, STATUS_USAGE, "expected a rate from 1 to %d per second",
                         PARSE_MOST_RATE);
    *rate = value;
    return true;
}

static bool read_clock(const char *text, double *seconds)
{
    double fields[MOST_CLOCK_FIELDS];
    int count =
        is_made_of(text, "0123456789:.") ? read_list(text, ":", fields, MOST_CLOCK_FIELDS) : 0;
    *seconds = 0;
    for (int i = 0; i < count; i++) {
        bool overflows = i > 0 && fields[i] >= SECONDS_PER_MINUTE;
        bool early_fraction = i < count - 1 && fields[i] != floor(fields[i]);
        if (overflows || early_fraction)
            return false;
        *seconds = *seconds * SECONDS_PER_MINUTE + fields[i];
    }
    return count > 1;
}

static bool read_position(const char *text, struct position *position)
{
    position->kind = POSITION_SECONDS;
    if (strchr(text, ':'))
        return read_clock(text, &position->value);
    if (g_str_has_suffix(text, "s")) {
        g_autofree char *number = g_strndup(text, strlen(text) - 1);
        return read_decimal(number, &position->value) && position->value >= 0;
    }
    position->kind = POSITION_FRAME;
    return is_made_of(text, DIGITS) && read_decimal(text, &position->value);
}

bool parse_position(const char *text, struct position *position, struct failure *failure)
{
    struct position found = {0};
    if (!read_position(text, &found))
        return fail_with(failure, STATUS_USAGE,
                         "expected a frame such as 120, or a time such as 2.5s or 1:02.5");
    if (found.value > (found.kind == POSITION_FRAME ? PARSE_MOST_FRAME : PARSE_MOST_SECONDS))
        return fail_with(failure, STATUS_USAGE, "that is past the limit of 24 hours");
    *position = found;
    return true;
}

bool parse_box(const char *text, struct box *box, struct failure *failure)
{
    double parts[4];
    if (!is_made_of(text, "0123456789,-") || read_list(text, ",", parts, 4) != 4)
        return fail_with(failure, STATUS_USAGE,
                         "expected X,Y,W,H as four whole numbers, such as 44,186,16,23");
    if (!all_within(parts, 2, 0, PARSE_MOST_PX))
        return fail_with(failure, STATUS_USAGE,
                         "the box is outside the picture: X and Y run from 0 to at most %d",
                         PARSE_MOST_PX);
    if (!all_within(parts + 2, 2, 1, PARSE_MOST_PX))
        return fail_with(failure, STATUS_USAGE, "expected a width and a height from 1 to %d",
                         PARSE_MOST_PX);
    *box = (struct box){(int)parts[0], (int)parts[1], (int)parts[2], (int)parts[3]};
    return true;
}

bool parse_point(const char *text, double *x, double *y, struct failure *failure)
{
    double parts[2];
    if (read_list(text, ",", parts, 2) != 2)
        return fail_with(failure, STATUS_USAGE, "expected a point X,Y, such as 52,208");
    if (!all_within(parts, 2, 0, PARSE_MOST_PX))
        return fail_with(failure, STATUS_USAGE,
                         "the point is outside the picture: X and Y run from 0 to at most %d",
                         PARSE_MOST_PX);
    *x = parts[0];
    *y = parts[1];
    return true;
}

bool parse_fix(const char *text, struct position *at, double *x, double *y, struct failure *failure)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail_with(failure, STATUS_USAGE, "expected POS=X,Y, such as 120=52,208");
    g_autofree char *place = g_strndup(text, equals - text);
    struct position found = {0};
    if (!parse_position(place, &found, failure) || !parse_point(equals + 1, x, y, failure))
        return false;
    *at = found;
    return true;
}

bool parse_scale(const char *text, double *scale_x, double *scale_y, struct failure *failure)
{
    double parts[2];
    int count = read_list(text, ",", parts, 2);
    if (count == 0 || !all_within(parts, count, 1, PARSE_MOST_SCALE))
        return fail_with(failure, STATUS_USAGE,
                         "expected S or SX,SY, each from 1 to %d, such as 4.5 or 3,2",
                         PARSE_MOST_SCALE);
    *scale_x = parts[0];
    *scale_y = parts[count - 1];
    return true;
}
