#include "positions/columns.h"

#include <string.h>

enum role { ROLE_X, ROLE_Y, ROLE_FRAME, ROLE_TIME };
enum match { MATCH_NONE, MATCH_QUALIFIED, MATCH_EXACT };

// The words of a name in lower case, without a unit at its end: "playerX (m)" has "player" and "x".
struct name {
    char **words;
    int count;
    const char *unit;
};

static const char *unit_named(const char *word)
{
    static const char *const UNITS[][6] = {
        {"px", "pixel", "pixels"},
        {"m", "metre", "metres", "meter", "meters"},
        {"cm"},
        {"mm"},
        {"ft"},
        {"in"},
        {"s", "sec", "secs", "second", "seconds"},
        {"ms", "msec", "millis", "milliseconds"},
        {"us", "usec", "µs", "microseconds"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (g_strv_contains(UNITS[i], word))
            return UNITS[i][0];
    return NULL;
}

static struct name name_of(const char *cell)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = cell; *at; at++) {
        bool is_letter = g_ascii_isalnum(*at) || (unsigned char)*at > G_MAXINT8;
        bool after_word = spaced->len > 0 && spaced->str[spaced->len - 1] != ' ';
        if (after_word && (!is_letter || (g_ascii_isupper(*at) && g_ascii_islower(at[-1]))))
            g_string_append_c(spaced, ' ');
        if (is_letter)
            g_string_append_c(spaced, g_ascii_tolower(*at));
    }
    struct name name = {.words = g_strsplit(g_strchomp(spaced->str), " ", -1)};
    name.count = (int)g_strv_length(name.words);
    name.unit = name.count > 0 ? unit_named(name.words[name.count - 1]) : NULL;
    name.count -= name.unit != NULL;
    return name;
}

static bool has_any(struct name name, const char *const *words)
{
    for (int i = 0; i < name.count; i++)
        if (g_strv_contains(words, name.words[i]))
            return true;
    return false;
}

static enum match match_of(struct name name, enum role role)
{
    static const char *const NAMES[][8] = {
        [ROLE_X] = {"x", "xpos", "posx"},
        [ROLE_Y] = {"y", "ypos", "posy"},
        [ROLE_FRAME] = {"frame", "frames", "framecount", "tick", "ticks"},
        [ROLE_TIME] = {"t", "time", "timestamp"},
    };
    // These make it something other than the player's place, or than the time since the start.
    static const char *const OTHERS[] = {
        "v",     "vel",   "velocity", "speed", "a",      "acc",    "accel", "acceleration",
        "p",     "d",     "delta",    "cam",   "camera", "scroll", "sub",   "subpixel",
        "input", "stick", "scale",    "rate",  "anim",   NULL};
    static const char *const CLOCKS[] = {"ticks", "elapsed", "clock", NULL};
    bool is_time_unit = name.unit && g_str_has_suffix(name.unit, "s");
    if (role == ROLE_TIME && is_time_unit && (name.count == 0 || has_any(name, CLOCKS)))
        return MATCH_QUALIFIED;
    if (!has_any(name, NAMES[role]) || has_any(name, OTHERS) || (is_time_unit && role != ROLE_TIME))
        return MATCH_NONE;
    // A track.csv has both a frame and a tick, and its rows are frames.
    return name.count == 1 && !g_str_has_prefix(name.words[0], "tick") ? MATCH_EXACT
                                                                       : MATCH_QUALIFIED;
}

// `rival` is another column that matches as well, or CSV_NO_COLUMN.
static struct log_column find(const GPtrArray *header, enum role role, const char *given,
                              int *rival)
{
    struct log_column column = {CSV_NO_COLUMN, NULL};
    enum match best = MATCH_NONE;
    guint64 number = 0;
    if (given)
        g_ascii_string_to_unsigned(given, 10, 1, G_MAXINT, &number, NULL);
    *rival = CSV_NO_COLUMN;
    for (int i = 0; i < (int)header->len; i++) {
        struct name name = name_of(header->pdata[i]);
        enum match match = match_of(name, role);
        if (given)
            match = number == (guint64)i + 1 || g_ascii_strcasecmp(given, header->pdata[i]) == 0
                        ? MATCH_EXACT
                        : MATCH_NONE;
        if (match > best) {
            column = (struct log_column){i, name.unit};
            best = match;
            *rival = CSV_NO_COLUMN;
        } else if (match == best && match != MATCH_NONE && *rival == CSV_NO_COLUMN) {
            *rival = i;
        }
        g_strfreev(name.words);
    }
    return column;
}

bool columns_are_named(const GPtrArray *cells, const void *context)
{
    const struct positions_options *options = context;
    int rival = 0;
    int x = find(cells, ROLE_X, options->x_column, &rival).place;
    int y = find(cells, ROLE_Y, options->y_column, &rival).place;
    if (x == CSV_NO_COLUMN || y == CSV_NO_COLUMN || x == y)
        return false;
    // Any row has a column of a given number, but only a header has a name there.
    double number = 0;
    return !csv_number(cells->pdata[x], &number) && !csv_number(cells->pdata[y], &number);
}

static bool find_axis(const GPtrArray *header, enum role role, const char *given,
                      struct log_column *column, struct failure *failure)
{
    int rival = 0;
    *column = find(header, role, given, &rival);
    const char *axis = role == ROLE_X ? "x" : "y";
    return rival == CSV_NO_COLUMN ||
           fail_with(
               failure, STATUS_USAGE,
               "has more than one %s: '%.40s' in column %d and '%.40s' in column %d; say which "
               "is the player's, as in --%s %d",
               axis, (const char *)header->pdata[column->place], column->place + 1,
               (const char *)header->pdata[rival], rival + 1, axis, column->place + 1);
}

bool columns_find(const GPtrArray *header, const struct positions_options *options,
                  struct log_columns *columns, struct failure *failure)
{
    if (!header)
        return fail_with(failure, STATUS_FILE,
                         "has no header with the columns '%.40s' and '%.40s'; start it with a line "
                         "that names them, such as time,x,y. Where that has other names, give them "
                         "as --x and --y",
                         options->x_column ? options->x_column : "x",
                         options->y_column ? options->y_column : "y");
    int rival = 0;
    columns->frame = find(header, ROLE_FRAME, NULL, &rival);
    columns->time = find(header, ROLE_TIME, NULL, &rival);
    if (!find_axis(header, ROLE_X, options->x_column, &columns->x, failure) ||
        !find_axis(header, ROLE_Y, options->y_column, &columns->y, failure))
        return false;
    return !columns->x.unit || !columns->y.unit || columns->x.unit == columns->y.unit ||
           fail_with(failure, STATUS_FILE, "has x in %s and y in %s; give both in one unit",
                     columns->x.unit, columns->y.unit);
}
