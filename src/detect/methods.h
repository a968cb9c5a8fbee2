// The ways of choosing that have to look at the pictures.
#pragma once

#include "detect/detect.h"

struct detect_context {
    const struct passes *passes;
    int first_frame, last_frame;
    int at_frame; // between those two
};

// For progress while the player is sought: every frame has yet to be tracked.
static inline void count_search_frame(const struct detect_context *context)
{
    int frames = game_frames_info(context->passes->game_frames)->frames_expected;
    progress_count_frame(context->passes->progress,
                         MIN(frames - 1, context->last_frame) - context->first_frame);
}

bool detect_unaided(const struct detect_context *context, struct choice *choice,
                    struct failure *failure);

// `point` is in game pixels, inside the picture.
bool detect_by_point(const struct detect_context *context, struct point point,
                     struct choice *choice, struct failure *failure);

bool detect_by_file(const struct detect_context *context, const char *path, struct choice *choice,
                    struct failure *failure);
