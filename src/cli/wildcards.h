// What other systems' shells do with * and ?, for Windows, whose shells leave it to the program.
#pragma once

#include <glib.h>

// Adds the paths that match, in order and whatever their case, or else the word itself. A pattern
// of PNGs stays as it is, since it names one recording. `paths` frees with g_free.
void wildcards_expand(const char *word, GPtrArray *paths);
