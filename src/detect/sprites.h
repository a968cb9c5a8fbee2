// Strings tracklets into sprites, each over all the time that was watched, and ranks those.
#pragma once

#include "detect/behaviour.h"
#include "detect/tracklets.h"

enum { MOST_SPRITES = 12 };

struct sprite {
    struct shape seed; // a clear view of its usual size
    struct behaviour behaviour;
    double score;
    bool beside_best; // it was seen at the same time as the first, and so is another
};

// Fills `sprites`, the most like a player first, and returns their number.
int sprites_rank(const GPtrArray *tracklets, struct box screen, struct sprite *sprites);

// As in struct sprite, for one tracklet by itself.
struct shape sprite_seed(const struct tracklet *tracklet, struct box screen);
