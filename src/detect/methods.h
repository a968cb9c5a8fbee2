// The ways of choosing that have to look at the pictures.
#pragma once

#include "detect/detect.h"

struct detect_context {
    struct game_frames *game_frames;
    int first_frame, last_frame;
    int at_frame; // between those two
    const struct progress *progress;
    struct notes *notes;
};

bool detect_automatically(const struct detect_context *context, struct choice *choice,
                          struct failure *failure);

// `point` is in game pixels, inside the picture.
bool detect_by_point(const struct detect_context *context, struct point point,
                     struct choice *choice, struct failure *failure);

bool detect_by_file(const struct detect_context *context, const char *path, struct choice *choice,
                    struct failure *failure);
