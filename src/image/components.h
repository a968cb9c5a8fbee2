// Connected components of a mask, by flood fill.
#pragma once

#include "image/map.h"

struct component {
    struct point *pixels; // the caller's, with room for all that are set in the mask
    int area;
    int mass; // the sum of their bytes
    struct box bounds;
};

// Moves the component at `start` out of the mask. Pixels up to `reach_px` apart hang together.
struct component component_take(struct map *mask, struct point start, int reach_px,
                                struct point *pixels);

// Clears a mask but for its one component with most pixels in `core`, and returns its area.
int component_keep(struct map *mask, struct box core, int reach_px);

// A hairline or a chain of specks may hang on a large sprite, and would become its foot. Clears
// such rows at the top and bottom of a mask, and returns what is left of its area.
int component_trim_whiskers(struct map *mask, int area);

// Clears the mask outside `keep`, and floods on from there wherever the mask is set, each flood
// staying within `tolerance` of the colour that it began with.
void flood_from_border(struct map *mask, const struct picture *colours, struct box keep,
                       int tolerance);
