// The ways of choosing that have to look at the pictures.
#pragma once

#include "detect/detect.h"

struct search {
    struct game_frames *game_frames;
    int first_frame, last_frame;
    int at_frame; // between those two
    const struct progress *progress;
    struct notes *notes;
};

bool choose_automatically(const struct search *search, struct choice *choice,
                          struct failure *failure);

// `point` is in game pixels, inside the picture.
bool choose_by_point(const struct search *search, struct point point, struct choice *choice,
                     struct failure *failure);

bool choose_by_cutout(const struct search *search, const char *path, struct choice *choice,
                      struct failure *failure);
