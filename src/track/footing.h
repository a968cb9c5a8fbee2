// The camera takes what lies under a standing player for the level. Under one in the air there is
// only the backdrop, so tracking is best started on the ground.
#pragma once

#include "camera/window.h"
#include "track/seed.h"

struct footing {
    bool stands;       // at the start, on the ground
    int frame;         // to start from
    struct box box;    // loose, in that frame
    struct box landed; // where a player in the air comes to stand on still ground; or empty
};

// Follows the seed roughly from its frame until it keeps to one level. The start moves there only
// if the view has gone up or down meanwhile. Lets the window drop no more frames than it must.
struct footing footing_find(struct window *window, const struct decoded_frame *start,
                            const struct seed *seed);
