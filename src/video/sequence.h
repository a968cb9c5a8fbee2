// Numbered PNGs that stand in for a video: a folder, or a pattern such as f%04d.png or f*.png.
#pragma once

#include "base/failure.h"

#include <stdint.h>

struct still {
    char *path;
    int64_t number; // in frames from the first: a number that is missing leaves a gap
};

// A file that exists is never a pattern, whatever its name.
bool sequence_is_named_by(const char *path);

// An array of struct still, in order and never empty; NULL on failure. Pictures that jumpscope drew
// are left out.
GArray *sequence_list(const char *path, struct failure *failure);
