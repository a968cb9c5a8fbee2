// The heights of the rows that have one, in the file's own unit and direction.
#pragma once

#include <glib.h>

struct height_sample {
    double time_s, y;
};

struct height_path {
    struct height_sample *samples;
    int count;
};

// The standard deviation of a height, while it moves.
double height_path_noise(struct height_path path);

// A rise or a fall, from one turning point to the next.
struct swing {
    int first, last; // samples
    double length;
    int steps; // in which it moves on
};

// Of struct swing. A teleport takes too few steps to count as one, and a lift too long.
GArray *height_path_swings(struct height_path path, double noise);
