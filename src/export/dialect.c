#include "export/dialect.h"

#include <string.h>

enum { NUMBERS_IN_A_ROW = 8 };

static const struct dialect dialects[ENGINE_COUNT] = {
    [ENGINE_C] = {.info = {"c", "C", "jump.h", "character.h", 60},
                  .template = "c.template",
                  .controller_template = "c_controller.template",
                  .record_declaration = "static const struct %",
                  .record_opening = "{",
                  .field = ".",
                  .row_indent = "    ",
                  .comment = "//",
                  .remark = " //",
                  .declaration = "static const float",
                  .float_suffix = "f",
                  .statement_end = ";"},
    [ENGINE_LOVE] = {.info = {"love", "LÖVE", "jump.lua", "character.lua", 60},
                     .template = "love.template",
                     .controller_template = "love_controller.template",
                     .record_declaration = "local",
                     .record_opening = "{",
                     .field = "",
                     .row_indent = "    ",
                     .comment = "--",
                     .remark = " --",
                     .declaration = "local",
                     .float_suffix = "",
                     .statement_end = ""},
    [ENGINE_GODOT4] = {.info = {"godot4", "Godot 4", "player.gd", "player.gd", 60},
                       .template = "godot4.template",
                       .controller_template = "godot_controller.template",
                       .record_declaration = "const",
                       .record_opening = "{",
                       .field = "",
                       .row_indent = "\t",
                       .comment = "#",
                       .remark = "  #",
                       .declaration = "const",
                       .float_suffix = "",
                       .statement_end = "",
                       .rate_setting = "physics/common/physics_ticks_per_second"},
    [ENGINE_GODOT3] = {.info = {"godot3", "Godot 3", "player.gd", "player.gd", 60},
                       .template = "godot3.template",
                       .controller_template = "godot_controller.template",
                       .record_declaration = "const",
                       .record_opening = "{",
                       .field = "",
                       .row_indent = "\t",
                       .comment = "#",
                       .remark = "  #",
                       .declaration = "const",
                       .float_suffix = "",
                       .statement_end = "",
                       .rate_setting = "physics/common/physics_fps"},
    [ENGINE_UNITY] = {.info = {"unity", "Unity", "Jump.cs", "Character.cs", 50},
                      .template = "unity.template",
                      .controller_template = "unity_controller.template",
                      .record_declaration = "    static readonly %",
                      .record_opening = "new % {",
                      .field = "",
                      .row_indent = "        ",
                      .comment = "//",
                      .remark = " //",
                      .declaration = "    const float",
                      .float_suffix = "f",
                      .statement_end = ";",
                      .rate_setting = "Time > Fixed Timestep",
                      .pascal_case = true,
                      .world_units = true},
};

const struct dialect *dialect_of(enum engine engine)
{
    return &dialects[engine];
}

const struct engine_info *engine_info(enum engine engine)
{
    return &dialects[engine].info;
}

char *dialect_number(const struct dialect *dialect, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.6g", value);
    return g_strconcat(digits, strpbrk(digits, ".e") ? "" : ".0", dialect->float_suffix, NULL);
}

// From words in either case with underscores between them. Free with g_free.
static char *spell(const struct dialect *dialect, const char *name)
{
    if (!dialect->pascal_case)
        return g_strdup(name);
    GString *spelt = g_string_new(NULL);
    for (const char *at = name; *at; at++)
        if (*at != '_')
            g_string_append_c(spelt, at == name || at[-1] == '_' ? g_ascii_toupper(*at)
                                                                 : g_ascii_tolower(*at));
    return g_string_free(spelt, FALSE);
}

void dialect_append_constant(GString *text, const struct dialect *dialect, const char *name,
                             double value, const char *remark)
{
    g_autofree char *spelt = spell(dialect, name);
    g_autofree char *number = dialect_number(dialect, value);
    g_string_append_printf(text, "%s%s %s = %s%s", text->len ? "\n" : "", dialect->declaration,
                           spelt, number, dialect->statement_end);
    if (remark)
        g_string_append_printf(text, "%s %s", dialect->remark, remark);
}

void dialect_append_record(GString *text, const struct dialect *dialect, const char *type,
                           const char *name, const GArray *fields, const char *remark)
{
    g_autofree char *spelt = spell(dialect, name);
    g_autofree char *spelt_type = spell(dialect, type);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s %s = %s", dialect->record_declaration, spelt,
                    dialect->record_opening);
    g_string_replace(line, "%", spelt_type, 0);
    for (guint i = 0; i < fields->len; i++) {
        const struct field *field = &g_array_index(fields, struct field, i);
        g_autofree char *number = dialect_number(dialect, field->value);
        g_string_append_printf(line, "%s %s%s = %s", i ? "," : "", dialect->field, field->name,
                               number);
    }
    int indent = (int)strspn(dialect->declaration, " ");
    g_string_append_printf(text, "%s%*s%s %s\n%s }%s", text->len ? "\n" : "", indent, "",
                           dialect->comment, remark, line->str, dialect->statement_end);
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
