// The text chunk by which every PNG that jumpscope draws is known.
#pragma once

#include <stdbool.h>

// The whole chunk, with its length and checksum. It comes straight after the header.
#define PNG_MARK "\0\0\0\x12tEXtSoftware\0jumpscope\x2d\x16\x85\xe2"

enum {
    PNG_MARK_BYTES = sizeof PNG_MARK - 1,
    PNG_HEADER_BYTES = 33, // the signature and the IHDR chunk
};

bool png_is_ours(const char *path);
