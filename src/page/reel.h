// Frames from all over a stretch of the clip, as many as a page has room for.
#pragma once

#include "grid/game_frames.h"

// 30 s at 60 fps. Video decodes only forwards, so a longer stretch would keep the user waiting.
enum { REEL_FRAMES = 1800 };

struct shot {
    int frame;
    double time_s;
    GBytes *png;
};

// Passes over an opening of one colour, such as black. 0 if there is nothing else.
int reel_first_lit_frame(struct game_frames *game_frames);

// An array of struct shot, in order, which has `frame` among them. NULL on failure.
GArray *reel_around(struct game_frames *game_frames, int frame, struct failure *failure);

// The frame with most in it, going by the size of its PNG: not a black or a loading screen.
int reel_fullest_frame(const GArray *reel);
