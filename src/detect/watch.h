// Follows everything that moves, through one forward pass.
#pragma once

#include "camera/view.h"
#include "detect/movers.h"
#include "grid/game_frames.h"

struct watch {
    struct game_frames *game_frames;
    int first_frame;
    struct frame_pair pair; // the newest step
    double time_s;
    struct blobs blobs;
    struct movers movers;
    struct point cameras[TRAIL_FRAMES]; // by frame

    struct picture pictures[2];
    struct blob_finder *blob_finder;
};

struct watch *watch_new(struct game_frames *game_frames, int first_frame);
void watch_free(struct watch *watch);

// The picture of the frame before must still be there.
void watch_step(struct watch *watch, const struct viewed_frame *viewed);

// Where on screen the mover with this id is; empty when it has been lost.
struct box watch_locate(const struct watch *watch, int id);

// A mover in one frame, and a later frame that shows what was behind it.
struct departure {
    int frame;
    struct box box; // on screen, and loose
    bool delayed;   // it is already under way
    struct point usual_size;
    int clear_frame;
    struct point clear_shift; // from a place in the one frame to the same place in the other
    struct box clear_box;     // the mover, on screen in that frame
};

// The mover is about to move in `frame`, and has gone furthest by `clear_frame`.
struct departure watch_departure(const struct watch *watch, const struct mover *mover, int frame,
                                 int clear_frame);

// Reads the two frames again, and shrinks the box to what has left it. This ends the watch.
bool watch_tighten(struct watch *watch, const struct departure *departure, struct box *box,
                   struct failure *failure);
