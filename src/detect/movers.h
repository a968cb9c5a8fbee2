// Links every blob from frame to frame, greedily by overlap. It need only carry a thing through a
// jump or two; track/path links one sprite, of known looks, through a whole clip.
#pragma once

#include "detect/blobs.h"

enum { MOST_MOVERS = 96, TRAIL_FRAMES = 256, SOLID_FRAMES = 5 };

struct mover {
    int id;
    int first_frame;
    int moved_frame; // the last in which it changed or rode with the camera
    int seen_frame;
    struct point velocity;   // in the world
    int crowded_frames;      // for how long it has shared its blob with another
    int steady_frames;       // how many of late it has moved as one piece of one size
    int own_frames;          // in how many it has changed while the camera rested
    int swollen_frames;      // for how long its blobs have been much larger than itself
    int partial_frames;      // for how long its blobs have been much smaller than itself
    bool seen[TRAIL_FRAMES]; // by frame: whether any of it changed
    // By frame, in the world: the blob, which covers its place in that frame and in the one before.
    struct box trail[TRAIL_FRAMES];
};

struct movers {
    struct mover items[MOST_MOVERS];
    int count;
    int next_id;
};

// One step of the recording.
struct frame_pair {
    int frame;
    const struct picture *before, *after;
    struct point camera; // in `after`
    struct point step;   // the camera's since `before`
    bool repeated;
};

void movers_update(struct movers *movers, const struct frame_pair *pair, const struct blobs *blobs);

// NULL when it has been lost.
const struct mover *movers_find(const struct movers *movers, int id);

// `frame` must be one of the last TRAIL_FRAMES. Before its first frame, a mover is where it began.
static inline struct box mover_box(const struct mover *mover, int frame)
{
    return mover->trail[MAX(frame, mover->first_frame) % TRAIL_FRAMES];
}

// Whether it has shown itself to be one thing of one size.
static inline bool mover_is_solid(const struct mover *mover)
{
    return mover->steady_frames >= SOLID_FRAMES;
}

static inline double box_middle_x(struct box box)
{
    return box.x + box.width / 2.0;
}

static inline double box_middle_y(struct box box)
{
    return box.y + box.height / 2.0;
}
