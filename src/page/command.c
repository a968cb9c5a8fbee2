#include "page/command.h"

#include "base/words.h"

#include <stdbool.h>
#include <string.h>

static const bool ON_WINDOWS = G_DIR_SEPARATOR == '\\';

// A clipboard carries only printable UTF-8 faithfully, so other names are spelt out for printf.
static void append_quoted(GString *command, const char *text)
{
    g_autofree char *printable = words_printable(text);
    if (ON_WINDOWS || g_str_equal(printable, text)) {
        g_autofree char *word = words_for_shell(printable);
        g_string_append(command, word);
        return;
    }
    g_string_append(command, "\"$(printf '");
    for (const char *at = text; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '.' || *at == '/')
            g_string_append_c(command, *at);
        else
            g_string_append_printf(command, "\\%03o", (unsigned char)*at);
    }
    g_string_append(command, "')\"");
}

void command_append_word(GString *command, const char *text)
{
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    bool at_home = !ON_WINDOWS && strlen(home) > 2 && g_str_has_prefix(text, home);
    g_string_append(command, at_home ? "~/" : "");
    append_quoted(command, text + (at_home ? strlen(home) : 0));
}

void command_append_path(GString *command, const char *path)
{
    g_autofree char *plain = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    command_append_word(command, plain);
}

void command_append_program(GString *command, const char *path)
{
    g_autofree char *word = words_for_shell(path);
    // PowerShell takes a quoted first word for text, unless it is told to run it.
    g_string_append(command, ON_WINDOWS && word[0] == '"' ? "& " : "");
    command_append_word(command, path);
}
