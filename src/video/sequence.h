// Numbered pictures that stand in for a video: a folder, or a pattern such as f%04d.png or f*.png.
#pragma once

#include "base/failure.h"

#include <stdint.h>

struct still {
    char *path;
    int64_t number; // in frames from the first: a number that is missing leaves a gap
};

struct sequence {
    GArray *stills; // in order, and never empty
    bool is_jpeg;
    double number_step; // by which the names' numbers usually go up
};

// A file that exists is never a pattern, whatever its name.
bool sequence_is_named_by(const char *path);

// Pictures that jumpscope drew are left out. JPEGs count only where there is no PNG.
bool sequence_find(const char *path, struct sequence *sequence, struct failure *failure);
