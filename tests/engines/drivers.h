// Runs exported scripts in their engines, in the current folder. Whatever goes wrong fails the
// test.
#pragma once

#include "export/export.h"
#include "support/shell.h"

// Says what is missing, if anything is.
bool driver_is_installed(enum engine engine);

// These return the standard output. Free with g_free.

char *succeed(struct outcome outcome);
// `mode` is "plan", "course", or another that this engine's driver knows.
char *driver_run(enum engine engine, const GPtrArray *scripts, const char *mode);
// With Unity's Input Manager, and not its Input System.
char *driver_run_old_unity(const GPtrArray *scripts, const char *mode);
// Godot 4 in the current folder's project, with every warning an error but in addons/.
struct outcome driver_start_godot4(const char *script);
