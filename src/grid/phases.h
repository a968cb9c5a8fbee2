// Art may be drawn in large pixels and yet move in smaller steps. Its edges then keep their
// spacing, but leave the grid's lines.
#pragma once

#include "image/picture.h"
#include "video/lattice.h"

enum { MOST_PHASES_SEEN = 64 };

// Starts zeroed.
struct phases {
    double off_px[MOST_PHASES_SEEN]; // from the nearest line, where that was plainly off
    double cell_px[MOST_PHASES_SEEN];
    int count;
    int pictures_off;
};

// Looks at what lies in the boxes, which are in video pixels. Layers that happen to be in step
// along one axis make its cells seem a multiple of the other's, so art between those lines makes
// the cells square.
void phases_add(struct phases *phases, const struct picture *picture,
                struct lattice_axis lines[AXIS_COUNT], const struct box *boxes, int count);

// Divides the cells into the steps by which the art moves. False when all keeps to the grid.
bool phases_refine(const struct phases *phases, struct lattice_axis lines[AXIS_COUNT]);
// Whether so many more pictures could still show that the art moves by parts of a cell.
bool phases_may_show_steps(const struct phases *phases, int more_pictures);
