// The 256 colours of a GIF.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PALETTE_COLOURS = 256 };

struct palette;

struct palette *palette_new(void);
void palette_free(struct palette *palette); // accepts NULL

// Pixels are 0xRRGGBB. Show it some, and then let it choose.
void palette_count(struct palette *palette, const uint32_t *pixels, size_t count);
void palette_choose(struct palette *palette);

// As 0xAARRGGBB.
const uint32_t *palette_colours(const struct palette *palette);
uint8_t palette_index(const struct palette *palette, uint32_t pixel);
