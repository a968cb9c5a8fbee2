// Starting other programs, which differs by system. Tests use shell.h.
#pragma once

#include "support/shell.h"

// A new empty folder that other programs can reach too, or NULL. Free with g_free.
char *process_make_folder(void);

struct outcome process_run(char **words);
struct feed process_feed(char **words);
// Closes the input, and gives the exit status.
int process_finish(struct feed *feed);
