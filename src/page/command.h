// Commands that the pages offer to copy.
#pragma once

#include <glib.h>

// One word for a POSIX shell. The home folder becomes "~", since a page may be passed on.
void command_append_word(GString *command, const char *text);
// The same for a file, whose name might be taken for an option.
void command_append_path(GString *command, const char *path);
void command_append_program(GString *command, const char *path);
