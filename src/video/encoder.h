// Writes pictures as a short GIF or MP4, in memory.
#pragma once

#include "base/failure.h"

#include <stdint.h>

enum clip_format { CLIP_NONE, CLIP_GIF, CLIP_MP4 };

struct clip {
    enum clip_format format;
    int width, height; // even
    int frame_count;
    int frame_cs; // how long each is shown, in hundredths of a second
    // Rows of 0xRRGGBB without a gap, valid until the next call. A frame may be asked for twice.
    const uint32_t *(*draw)(void *context, int frame);
    void *context;
};

// NULL on failure.
GBytes *clip_encode(const struct clip *clip, struct failure *failure);

// Whether the file is one that clip_encode made.
bool clip_is_ours(const char *path);
