// What one picture says about the pixel grid.
#pragma once

#include "grid/comb.h"
#include "video/lattice.h"

// From the least telling to the most.
enum look {
    LOOK_BLANK,    // too few edges to say anything
    LOOK_BLURRED,  // no grid, and no detail as fine as a video pixel
    LOOK_PERIODIC, // edges are evenly spaced, but not clearly enough to measure by
    LOOK_FINE,     // smooth art with detail as fine as a video pixel
    LOOK_ENLARGED,
    LOOK_SHARP, // pixel art at the video's own resolution
};

struct reading {
    enum look look;
    double strength; // the significance of the weaker axis of an enlargement
    bool has_scanlines;
    struct box region;
    struct lattice_axis lines[AXIS_COUNT]; // covering the area
};

// Judges by the edges in `region`, which lies in `area`.
struct reading reading_of(const struct picture *picture, struct box area, struct box region);

// Only finds where the lines of a known scale lie.
struct reading reading_at_scale(const struct picture *picture, struct box area, double scale_x,
                                double scale_y);

// Whether another picture has plenty of edges, and they do not lie on these lines.
bool reading_is_contradicted(const struct reading *reading, const struct picture *picture);
