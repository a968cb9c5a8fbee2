#include "cli/options.h"

#include "cli/parse.h"
#include "cli/wildcards.h"

#include <float.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_LONG_ONLY = 256, // getopt's value for an option without a letter is this plus its row
    HELP_COLUMN = 24,
    MOST_TILE_PX = 4096,
};

bool option_flag(const char *text G_GNUC_UNUSED, void *target,
                 struct failure *failure G_GNUC_UNUSED)
{
    *(bool *)target = true;
    return true;
}

bool option_text(const char *text, void *target, struct failure *failure)
{
    if (*text == '\0')
        return fail_with(failure, STATUS_USAGE, "it may not be empty");
    *(const char **)target = text;
    return true;
}

bool option_number(const char *text, void *target, struct failure *failure)
{
    return parse_number(text, -DBL_MAX, DBL_MAX, target, failure);
}

bool option_positive(const char *text, void *target, struct failure *failure)
{
    return option_number(text, target, failure) &&
           (*(double *)target > 0 || fail_with(failure, STATUS_USAGE, "it must be more than 0"));
}

bool option_index(const char *text, void *target, struct failure *failure)
{
    return parse_integer(text, 0, INT_MAX, target, failure);
}

bool option_rate(const char *text, void *target, struct failure *failure)
{
    return parse_rate(text, target, failure);
}

bool option_tile(const char *text, void *target, struct failure *failure)
{
    return parse_number(text, 1, MOST_TILE_PX, target, failure);
}

bool option_position(const char *text, void *target, struct failure *failure)
{
    return parse_position(text, target, failure);
}

bool option_box(const char *text, void *target, struct failure *failure)
{
    return parse_box(text, target, failure);
}

bool option_unit(const char *text, void *target, struct failure *failure)
{
    const char *name = g_str_equal(text, "meters") || g_str_equal(text, "m") ? "metres" : text;
    for (enum length_unit unit = LENGTH_TILES; unit < LENGTH_UNIT_COUNT; unit++) {
        if (g_str_equal(name, length_unit_names[unit])) {
            *(enum length_unit *)target = unit;
            return true;
        }
    }
    return fail_with(failure, STATUS_USAGE, "expected " UNIT_NAMES);
}

bool option_metres(const char *text, void *target, struct failure *failure)
{
    const double least_m = 0.001;
    const double most_m = 1000;
    return parse_number(text, least_m, most_m, target, failure);
}

static bool option_scale(const char *text, void *target, struct failure *failure)
{
    struct game_frames_options *game_frames = target;
    return parse_scale(text, &game_frames->scale_x, &game_frames->scale_y, failure);
}

// The command's own rows, then those that commands share.
static GArray *all_rows(const struct usage *usage, const struct option_row *help)
{
    GArray *rows = g_array_new(TRUE, TRUE, sizeof(struct option_row));
    for (const struct option_row *row = usage->options; row->name; row++)
        g_array_append_vals(rows, row, 1);
    if (usage->game_frames) {
        const struct option_row film_rows[] = {
            {"scale", "S[,SY]", option_scale, usage->game_frames,
             "video pixels per game pixel (detected)", 0},
            {"crop", "X,Y,W,H", option_box, &usage->game_frames->crop,
             "the game area, in video pixels (detected)", 0},
            {"fps", "RATE", option_rate, &usage->game_frames->fps,
             "frames per second, in place of the file's own;\nneeded for numbered pictures", 0},
        };
        g_array_append_vals(rows, film_rows, G_N_ELEMENTS(film_rows));
    }
    if (usage->guard) {
        const struct option_row force = {
            "force",
            NULL,
            option_flag,
            &usage->guard->force,
            "also replace files that jumpscope did not write,\nor that were changed since",
            0};
        g_array_append_val(rows, force);
    }
    return g_array_append_vals(rows, help, 1);
}

static void print_row(const struct option_row *row)
{
    int column = row->letter ? printf("  -%c, ", row->letter) : printf("  ");
    column += printf("--%s %s", row->name, row->value ? row->value : "");
    g_auto(GStrv) lines = g_strsplit(row->help, "\n", -1);
    for (char **line = lines; *line; line++, column = 0)
        printf("%*s%s\n", MAX(HELP_COLUMN - column, 1), "", *line);
}

static void print_help(const char *command, const struct usage *usage,
                       const struct option_row *rows)
{
    printf("Usage: jumpscope %s %s%s[options]\n\n%s\n\nOptions:\n", command,
           usage->operands ? usage->operands : "", usage->operands ? " " : "", usage->about);
    for (const struct option_row *row = rows; row->name; row++)
        print_row(row);
    g_autofree char *examples = g_strchomp(g_strdup(usage->examples));
    printf("\nExamples:\n%s\n", examples);
}

static int getopt_value(const struct option_row *rows, int index)
{
    return rows[index].letter ? rows[index].letter : FIRST_LONG_ONLY + index;
}

static const struct option_row *row_with_value(const struct option_row *rows, int value)
{
    for (int i = 0; rows[i].name; i++)
        if (getopt_value(rows, i) == value)
            return &rows[i];
    return NULL;
}

static bool read_option(const struct option_row *row, const char *text, struct failure *failure)
{
    struct failure reason = {0};
    return row->read(text, row->target, &reason) ||
           fail_with(failure, reason.status, "--%s '%.200s': %s", row->name, text, reason.message);
}

// Says what getopt has just objected to.
static bool refuse_option(const struct option_row *rows, char **argv, struct failure *failure)
{
    const struct option_row *row = row_with_value(rows, optopt);
    if (row && row->value)
        return fail_with(failure, STATUS_USAGE, "--%s needs a value: %s", row->name, row->value);
    if (row)
        return fail_with(failure, STATUS_USAGE, "--%s takes no value", row->name);
    char letter[] = {'-', (char)optopt, '\0'};
    return fail_with(failure, STATUS_USAGE, "unknown option '%.200s'; see `jumpscope %s --help`",
                     optopt ? letter : argv[optind - 1], argv[0]);
}

static bool read_options(const struct option_row *rows, int count, int argc, char **argv,
                         GArray *given, struct failure *failure)
{
    g_autofree struct option *names = g_new0(struct option, count + 1);
    g_autoptr(GString) letters = g_string_new(":");
    for (int i = 0; i < count; i++) {
        names[i] = (struct option){rows[i].name, rows[i].value ? required_argument : no_argument,
                                   NULL, getopt_value(rows, i)};
        if (rows[i].letter)
            g_string_append_printf(letters, "%c%s", rows[i].letter, rows[i].value ? ":" : "");
    }
    for (int value; (value = getopt_long(argc, argv, letters->str, names, NULL)) != -1;) {
        const struct option_row *row = row_with_value(rows, value);
        if (!row)
            return refuse_option(rows, argv, failure);
        if (!read_option(row, optarg, failure))
            return false;
        if (given)
            g_array_append_vals(given, (&(struct given_option){row->name, optarg}), 1);
    }
    return true;
}

static struct operands with_wildcards_expanded(struct operands typed)
{
    static GPtrArray *words; // kept to the end, as argv is
    words = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < typed.count; i++)
        wildcards_expand(typed.words[i], words);
    g_ptr_array_add(words, NULL);
    return (struct operands){(char **)words->pdata, (int)words->len - 1};
}

bool options_parse(const struct usage *usage, int argc, char **argv, struct operands *operands,
                   struct failure *failure)
{
    bool wants_help = false;
    struct option_row help = {"help", NULL, option_flag, &wants_help, "show this help", 'h'};
    g_autoptr(GArray) table = all_rows(usage, &help);
    const struct option_row *rows = &g_array_index(table, struct option_row, 0);
    if (!read_options(rows, (int)table->len, argc, argv, usage->given, failure))
        return false;
    if (wants_help) {
        print_help(argv[0], usage, rows);
        return fail_with(failure, STATUS_DONE, "the help was shown");
    }
    *operands = (struct operands){argv + optind, argc - optind};
    if (G_DIR_SEPARATOR == '\\')
        *operands = with_wildcards_expanded(*operands);
    if (operands->count < usage->least_operands)
        return fail_with(failure, STATUS_USAGE, "%s needs %s; see `jumpscope %s --help`", argv[0],
                         usage->operands, argv[0]);
    if (operands->count > usage->most_operands)
        return fail_with(failure, STATUS_USAGE,
                         "unexpected argument '%.200s'; see `jumpscope %s --help`",
                         operands->words[usage->most_operands], argv[0]);
    for (int i = 0; usage->guard && i < operands->count; i++)
        guard_add_input(usage->guard, operands->words[i]);
    return true;
}
