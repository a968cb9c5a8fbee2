// The checksums of the files that jumpscope wrote in a folder, kept in one hidden file there.
// It does for a folder what a seal does for a single file.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define LEDGER_FILE ".jumpscope-files"

// Names are relative to the folder, with "/" on every system.
struct ledger;

// Empty if the folder has none.
struct ledger *ledger_read(const char *folder);
void ledger_free(struct ledger *ledger); // accepts NULL

bool ledger_is_empty(const struct ledger *ledger);
// Whether the file is listed, and still has that checksum.
bool ledger_matches(const struct ledger *ledger, const char *name);

void ledger_set(struct ledger *ledger, const char *name, uint32_t checksum);
void ledger_remove(struct ledger *ledger, const char *name);

// What to save as LEDGER_FILE.
GBytes *ledger_bytes(const struct ledger *ledger);
