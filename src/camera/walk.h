// What the passes through the video share. Each reads frames, and walks the camera along them.
#pragma once

#include "base/debug_log.h"
#include "base/notes.h"
#include "base/progress.h"
#include "camera/view.h"
#include "camera/window.h"

struct passes {
    struct game_frames *game_frames;
    struct progress *progress; // or NULL
    struct notes *notes;
    struct debug_log *debug;
};

// The camera on its way from one frame, forwards or backwards.
struct walk {
    int direction;
    struct camera *camera;
    struct viewed_frame now;
    struct flow step_flow; // of the last step
    struct flow flow; // into the frame `now`, which the window may have dropped by the next step
};

struct walk walk_new(const struct decoded_frame *start, int direction);
void walk_free(struct walk *walk);

// Moves `now` on. `player` is its last known box on screen, or empty.
void walk_step(struct walk *walk, const struct decoded_frame *next, struct box player);
