// Which pixels differ between two pictures by more than their noise.
#pragma once

#include "image/picture.h"

struct tolerance {
    uint8_t levels;
    uint8_t ringing; // at most this many more next to a strong edge
    bool slack;      // the shift is not exact
};

// Two pictures, and how to lay one over the other.
struct overlay {
    const struct picture *before, *after;
    struct point shift;
    struct tolerance tolerance;
};

// The part of `after` that `before` shows too, neighbours included.
struct box overlay_area(const struct overlay *overlay);

struct tolerance overlay_tolerance(const struct overlay *overlay);

// Sets each of `marks` to 1 where that pixel of one row of `area` has changed, or else to 0.
void overlay_mark_row(const struct overlay *overlay, struct box area, int y, uint8_t *marks);
