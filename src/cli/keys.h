// A table of the keys in each tick, as a person or a spreadsheet saves it.
#pragma once

#include "base/failure.h"
#include "movement/character.h"

// Appends a struct keys to `list` for each row, and to `remark` which columns were ignored or taken
// for another, if any. A failure has STATUS_FILE. Both messages read on from the file's name.
bool keys_parse(const char *bytes, size_t size, GArray *list, GString *remark,
                struct failure *failure);
