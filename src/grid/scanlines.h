// A scanline filter darkens a part of every row of the game, which then looks like two rows.
#pragma once

#include "image/picture.h"
#include "video/lattice.h"

// Whether these rows are bright and dark in turn within `region`. If so, `bright_px` gets the
// middle of a bright one.
bool scanlines_find(const struct picture *picture, struct box region, struct lattice_axis rows,
                    double *bright_px);
