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

// Looks at what lies in the boxes, which are in video pixels.
void phases_add(struct phases *phases, const struct picture *picture,
                const struct lattice_axis lines[AXIS_COUNT], const struct box *boxes, int count);

// How many steps make a cell, at most `cell_px`; 1 when all keeps to the grid.
double phases_steps_per_cell(const struct phases *phases, double cell_px);
// Whether so many more pictures could still show that the art moves by parts of a cell.
bool phases_may_show_steps(const struct phases *phases, int more_pictures);
