// A table of the keys in each tick, as a person or a spreadsheet saves it.
#pragma once

#include "base/failure.h"
#include "movement/character.h"

// Appends a struct keys for each row. A failure has STATUS_FILE, and its message reads on from the
// file's name.
bool keys_parse(const char *bytes, size_t size, GArray *list, struct failure *failure);
