// One frame with rulers and a pixel grid, from which to read off a box in video pixels.
#pragma once

#include "grid/grid.h"
#include "report/draw/canvas.h"

// The zoom that shows the pixel grid, where that does not make the picture huge.
int rulers_default_zoom(const struct grid *grid);
int rulers_most_zoom(const struct grid *grid);

cairo_surface_t *rulers_draw(const struct picture *picture, const struct grid *grid, int zoom,
                             const char *title);
