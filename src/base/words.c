#include "base/words.h"

#include <glib.h>
#include <string.h>

char *words_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? '?' : character);
    }
    return g_string_free(line, FALSE);
}

// Double quotes are all that both of its shells know. The escapes are PowerShell's, which also
// takes a bare comma for a list, and typographic quotes for quotes.
char *words_for_windows_shell(const char *text)
{
    size_t plain = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+./:\\");
    if (plain > 0 && text[plain] == '\0')
        return g_strdup(text);
    static const char *const active[] = {"`", "$", "“", "”", "„"};
    GString *word = g_string_new(text);
    // No way to write a double quote works in cmd and in both PowerShells. No path holds one.
    g_strdelimit(word->str, "\"", '\'');
    for (size_t i = 0; i < G_N_ELEMENTS(active); i++) {
        g_autofree char *escaped = g_strconcat("`", active[i], NULL);
        g_string_replace(word, active[i], escaped, 0);
    }
    // A backslash before the closing quote would escape it.
    g_string_append(word, g_str_has_suffix(text, "\\") ? "\\\"" : "\"");
    return g_string_free(g_string_prepend_c(word, '"'), FALSE);
}

char *words_for_shell(const char *text)
{
    if (G_DIR_SEPARATOR == '\\')
        return words_for_windows_shell(text);
    size_t plain = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+.,/:@");
    return plain > 0 && text[plain] == '\0' ? g_strdup(text) : g_shell_quote(text);
}
