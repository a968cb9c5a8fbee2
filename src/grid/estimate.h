// What one picture says about the pixel grid.
#pragma once

#include "grid/period.h"
#include "video/lattice.h"

// From the least telling to the most.
enum picture_kind {
    PICTURE_BLANK,    // too few edges to say anything
    PICTURE_BLURRED,  // no grid, and no detail as fine as a video pixel
    PICTURE_PERIODIC, // edges are evenly spaced, but not clearly enough to measure by
    PICTURE_FINE,     // smooth art with detail as fine as a video pixel
    PICTURE_ENLARGED,
    PICTURE_SHARP, // pixel art at the video's own resolution
};

struct grid_estimate {
    enum picture_kind kind;
    double strength; // the significance of the weaker axis of an enlargement
    bool has_scanlines;
    struct box region;
    struct lattice_axis lines[AXIS_COUNT]; // covering the area
};

// Judges by the edges in `region`, which lies in `area`.
struct grid_estimate estimate_of(const struct picture *picture, struct box area, struct box region);

// Only finds where the lines of a known scale lie.
struct grid_estimate estimate_at_scale(const struct picture *picture, struct box area,
                                       double scale_x, double scale_y);

// Whether another picture has plenty of edges, and they do not lie on these lines.
bool estimate_is_contradicted(const struct grid_estimate *estimate, const struct picture *picture);
