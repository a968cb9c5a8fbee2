// Equal cells laid over a picture, each of which becomes one pixel.
#pragma once

#include <stdbool.h>

// In the picture's pixels, with its top left corner at 0.
struct lattice_axis {
    double origin_px, cell_px;
    int count;
};

struct lattice {
    struct lattice_axis x, y;
    bool blends; // its cells are not flat blocks, so pixels are interpolated
};

static inline struct lattice lattice_of_pixels(int width, int height)
{
    return (struct lattice){{0, 1, width}, {0, 1, height}, false};
}
