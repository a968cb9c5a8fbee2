// A user's text, such as a file name, made fit to show. Free each result with g_free.
#pragma once

// One line of valid UTF-8, with no control character that a terminal would act on.
char *words_printable(const char *text);

// One word of a command for this system's shell, in quotes only where it needs them.
char *words_for_shell(const char *text);
char *words_for_windows_shell(const char *text);

// "" for one and "s" for any other count.
static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}
