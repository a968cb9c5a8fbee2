// The commands. `argv[0]` is the command's name. main() prints a failure and exits with its status.
#pragma once

#include "base/failure.h"

bool command_measure(int argc, char **argv, struct failure *failure);
bool command_app(int argc, char **argv, struct failure *failure);
bool command_fit(int argc, char **argv, struct failure *failure);
bool command_frame(int argc, char **argv, struct failure *failure);
bool command_pick(int argc, char **argv, struct failure *failure);
bool command_design(int argc, char **argv, struct failure *failure);
bool command_export(int argc, char **argv, struct failure *failure);
bool command_compare(int argc, char **argv, struct failure *failure);
bool command_replay(int argc, char **argv, struct failure *failure);
