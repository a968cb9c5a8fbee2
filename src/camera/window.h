// A bounded window of consecutive pictures, filled by a thread of its own ahead of the reader.
#pragma once

#include "camera/flow.h"
#include "grid/game_frames.h"

struct decoded_frame {
    int frame;
    double time_s;
    struct picture picture;
    struct flow flow; // from the frame before; zeroed for the first that the window reads
};

enum { SHORT_WINDOW_FRAMES = 16, LONG_WINDOW_FRAMES = 128 };

struct window;

// The window uses the video from window_start until window_stop.
struct window *window_new(struct game_frames *game_frames, int most_frames);
void window_free(struct window *window);

// How many frames it holds at once.
int window_capacity(const struct window *window);

void window_start(struct window *window, int first_frame, int last_frame);

// Waits for a frame less than a capacity past the oldest one kept. NULL past the end, or on
// failure.
const struct decoded_frame *window_get(struct window *window, int frame);

// Lets the thread reuse the frames before `frame`.
void window_keep_from(struct window *window, int frame);

// False if reading failed.
bool window_stop(struct window *window, struct failure *failure);
