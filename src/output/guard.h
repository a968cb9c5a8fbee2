// The one rule for replacing files: only what jumpscope wrote and nobody has changed since, unless
// the user says --force; and never an input.
#pragma once

#include "base/failure.h"

// One for each run of a command. Starts zeroed.
struct guard {
    bool force;
    GHashTable *inputs; // their system_file_id, so that any name or link counts
};

void guard_clear(struct guard *guard);
typedef struct guard Guard; // for g_auto
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guard, guard_clear)

// For a folder or a pattern of numbered pictures, each of those.
void guard_add_input(struct guard *guard, const char *path);
bool guard_is_input(const struct guard *guard, const char *path);

// Whether `path` may be written. `is_ours` says that the file there is known to be jumpscope's and
// unchanged, though it has no seal.
bool guard_check(const struct guard *guard, const char *path, bool is_ours,
                 struct failure *failure);

// The same for a file by itself, which may also be a device or a pipe.
bool guard_check_single(const struct guard *guard, const char *path, struct failure *failure);

// Checks, and writes a single file whole or not at all. `sealed` comes from seal.h.
bool guard_write(const struct guard *guard, const char *path, GBytes *sealed,
                 struct failure *failure);
