// The heights of the rows that have one, in the file's own unit and direction.
#pragma once

struct height_sample {
    double time_s, y;
};

struct height_path {
    struct height_sample *samples;
    int count;
};
