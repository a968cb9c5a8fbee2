#include "export/dialect.h"

#include <string.h>

enum { MOST_NAME_CHARACTERS = 60, NUMBERS_IN_A_ROW = 8 };

static const struct dialect dialects[ENGINE_COUNT] = {
    [ENGINE_C] = {.info = {"c", "C", "jump.h", 60},
                  .template = "c.template",
                  .row_indent = "    ",
                  .comment = "//",
                  .remark = " //",
                  .declaration = "static const float",
                  .float_suffix = "f",
                  .statement_end = ";"},
    [ENGINE_LOVE] = {.info = {"love", "LÖVE", "jump.lua", 60},
                     .template = "love.template",
                     .row_indent = "    ",
                     .comment = "--",
                     .remark = " --",
                     .declaration = "local",
                     .float_suffix = "",
                     .statement_end = ""},
    [ENGINE_GODOT4] = {.info = {"godot4", "Godot 4", "player.gd", 60},
                       .template = "godot4.template",
                       .row_indent = "\t",
                       .comment = "#",
                       .remark = "  #",
                       .declaration = "const",
                       .float_suffix = "",
                       .statement_end = "",
                       .rate_setting = "physics/common/physics_ticks_per_second"},
    [ENGINE_GODOT3] = {.info = {"godot3", "Godot 3", "player.gd", 60},
                       .template = "godot3.template",
                       .row_indent = "\t",
                       .comment = "#",
                       .remark = "  #",
                       .declaration = "const",
                       .float_suffix = "",
                       .statement_end = "",
                       .rate_setting = "physics/common/physics_fps"},
    [ENGINE_UNITY] = {.info = {"unity", "Unity", "Jump.cs", 50},
                      .template = "unity.template",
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

char *dialect_constant(const struct dialect *dialect, const char *name, double value)
{
    g_autoptr(GString) spelt = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (!dialect->pascal_case || at == name || at[-1] == '_')
            g_string_append_c(spelt, *at);
        else if (*at != '_')
            g_string_append_c(spelt, g_ascii_tolower(*at));
    }
    g_autofree char *number = dialect_number(dialect, value);
    return g_strdup_printf("%s %s = %s%s", dialect->declaration, spelt->str, number,
                           dialect->statement_end);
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

char *dialect_comment_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    const char *at = valid;
    for (int count = 0; *at && count < MOST_NAME_CHARACTERS; count++, at = g_utf8_next_char(at)) {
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
