#include "export/dialect.h"

#include "base/asset.h"

#include <math.h>
#include <string.h>

enum { NUMBERS_IN_A_ROW = 8 };

#define C_CHOICE "TEST ? THIS : THAT"
#define PYTHON_CHOICE "THIS if TEST else THAT"

// clang-format off
static const char *const GODOT3_RENAMES[] = {
    "@export", "export",  "##", "#",  "StringName = &", "String = ",  "Array[float]", "Array",
    ": Kind", ": int",  "absf(", "abs(",  "clampf(", "clamp(",  "lerpf(", "lerp(",
    "maxf(", "max(",  "minf(", "min(",  "signf(", "sign(",  NULL,
};

static const struct dialect dialects[ENGINE_COUNT] = {
    [ENGINE_C] = {
        {"c", "C", "jump.h", "character.h", 60}, "c.template",
        .comment = "//", .spelling = UPPER_CASE, .state_owner = "self->", .choice = C_CHOICE,
        .infinity = "INFINITY", .float_suffix = "f", .row_indent = "    ",
        .tile_setting = "jump_tile_size"},
    [ENGINE_LOVE] = {
        {"love", "LÖVE", "jump.lua", "character.lua", 60}, "love.template",
        .comment = "--", .spelling = CAMEL_CASE, .setting_owner = "self.", .state_owner = "self.",
        .choice = "TEST and THIS or THAT", .infinity = "math.huge", .row_indent = "    "},
    [ENGINE_GODOT4] = {
        {"godot4", "Godot 4", "player.gd", "player.gd", 60}, "godot.template",
        .comment = "#", .state_owner = "_", .choice = PYTHON_CHOICE, .infinity = "INF",
        .row_indent = "\t", .rate_setting = "physics/common/physics_ticks_per_second"},
    [ENGINE_GODOT3] = {
        {"godot3", "Godot 3", "player.gd", "player.gd", 60}, "godot.template", GODOT3_RENAMES,
        .comment = "#", .state_owner = "_", .choice = PYTHON_CHOICE, .infinity = "INF",
        .row_indent = "\t", .rate_setting = "physics/common/physics_fps"},
    [ENGINE_UNITY] = {
        {"unity", "Unity", "Jump.cs", "Character.cs", 50}, "unity.template",
        .comment = "//", .spelling = CAMEL_CASE, .choice = C_CHOICE, .infinity = "Mathf.Infinity",
        .float_suffix = "f", .row_indent = "        ", .rate_setting = "Time > Fixed Timestep",
        .world_units = true},
    [ENGINE_GAMEMAKER] = {
        {"gamemaker", "GameMaker", "Create_0.gml", "Create_0.gml", 60}, "gamemaker.template",
        .comment = "//", .choice = C_CHOICE, .infinity = "infinity", .row_indent = "    ",
        .rate_setting = "Game Options > Game frames per second"},
    [ENGINE_PHASER] = {
        {"phaser", "Phaser", "Player.js", "Player.js", 60}, "phaser.template",
        .comment = "//", .spelling = UPPER_CASE, .state_owner = "this.", .choice = C_CHOICE,
        .infinity = "Infinity", .row_indent = "  ", .rate_setting = "physics.arcade.fps"},
    [ENGINE_PYGAME] = {
        {"pygame", "pygame", "player.py", "player.py", 60}, "pygame.template",
        .comment = "#", .spelling = UPPER_CASE, .state_owner = "self.", .choice = PYTHON_CHOICE,
        .infinity = "float(\"inf\")", .row_indent = "    "},
};
// clang-format on

const struct dialect *dialect_of(enum engine engine)
{
    return &dialects[engine];
}

const struct engine_info *engine_info(enum engine engine)
{
    return &dialects[engine].info;
}

char *dialect_template(const struct dialect *dialect)
{
    GString *text = g_string_new(asset_text(dialect->template));
    for (const char *const *pair = dialect->renames; pair && *pair; pair += 2)
        g_string_replace(text, pair[0], pair[1], 0);
    return g_string_free(text, FALSE);
}

char *dialect_spell(enum spelling spelling, const char *name)
{
    if (spelling == SNAKE_CASE)
        return g_strdup(name);
    if (spelling == UPPER_CASE)
        return g_ascii_strup(name, -1);
    GString *spelt = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        bool capital = at == name ? spelling == PASCAL_CASE : at[-1] == '_';
        if (*at != '_')
            g_string_append_c(spelt, capital ? g_ascii_toupper(*at) : *at);
    }
    return g_string_free(spelt, FALSE);
}

char *dialect_number(const struct dialect *dialect, double value)
{
    enum { DIGITS = 6, MOST_PLACES = 12 };
    int decimals = (int)fmin(fmax(DIGITS - 1 - floor(log10(fabs(value))), 1), MOST_PLACES);
    g_autofree char *format = g_strdup_printf("%%.%df", decimals);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, format, value);
    for (char *last = digits + strlen(digits) - 1; *last == '0' && last[-1] != '.'; last--)
        *last = '\0';
    return g_strconcat(digits, dialect->float_suffix, NULL);
}

char *dialect_choice(const struct dialect *dialect, const char *test, const char *if_so,
                     const char *otherwise)
{
    if (g_str_equal(if_so, otherwise))
        return g_strdup(if_so);
    GString *text = g_string_new(dialect->choice);
    g_string_replace(text, "TEST", test, 1);
    g_string_replace(text, "THIS", if_so, 1);
    g_string_replace(text, "THAT", otherwise, 1);
    return g_string_free(text, FALSE);
}

char *dialect_rows(const struct dialect *dialect, const double *values, int count)
{
    GString *rows = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *number = dialect_number(dialect, values[i]);
        bool starts = i % NUMBERS_IN_A_ROW == 0;
        g_string_append_printf(rows, "%s%s%s,", starts && i ? "\n" : "",
                               starts ? dialect->row_indent : " ", number);
    }
    return g_string_free(rows, FALSE);
}

char *dialect_comment_text(const char *text, int most_characters)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    const char *at = valid;
    for (int count = 0; *at && count < most_characters; count++, at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        // C# ends a line at U+2028, and C continues one after a backslash or the trigraph ??/.
        bool plain =
            character == ' ' || (g_unichar_isgraph(character) && !g_unichar_isspace(character) &&
                                 character != '\\' && character != '?');
        g_string_append_unichar(safe, plain ? character : '_');
    }
    g_string_append(safe, *at ? "..." : "");
    return g_string_free(safe, FALSE);
}

void dialect_append_comment(GString *text, const struct dialect *dialect, const char *words)
{
    enum { MOST_CHARACTERS = 600, COMMENT_COLUMNS = 96 };
    g_autofree char *safe = dialect_comment_text(words, MOST_CHARACTERS);
    g_auto(GStrv) list = g_strsplit(safe, " ", -1);
    size_t columns = COMMENT_COLUMNS;
    for (char **word = list; *word; word++) {
        if (columns + strlen(*word) >= COMMENT_COLUMNS) {
            g_string_append_printf(text, "\n%s", dialect->comment);
            columns = strlen(dialect->comment);
        }
        g_string_append_printf(text, " %s", *word);
        columns += 1 + strlen(*word);
    }
}

void dialect_append_grade(GString *text, const struct dialect *dialect, const struct grade *grade)
{
    if (!grade || !grade->reason)
        return;
    g_autofree char *words = g_strdup_printf("Grade: %s. %s %s", grade_names[grade->level],
                                             grade->reason, grade->advice ? grade->advice : "");
    dialect_append_comment(text, dialect, g_strchomp(words));
}
