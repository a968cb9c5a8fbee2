// Finds the player in the user's loose box, by how it moves away in the frames nearby.
#pragma once

#include "track/patch.h"

// A picture, and where the camera was.
struct placed_picture {
    const struct picture *picture;
    struct point camera;
};

struct seed {
    struct box box; // tight, on screen; empty if the loose box holds nothing
    int join_px;    // pixels of the player lie up to this far apart, as when it is drawn in pieces
    bool leaves;    // in one of the other pictures, the player is elsewhere
    struct background background; // the scenery behind it; unknown if the player never left
    struct background guessed;    // the same, with a guess if the player never left
    // Held against the scenery as other frames show it, so that what is wrong with that, as under
    // parallax, is as wrong around the player as behind it.
    struct patch patch;
};

struct seed seed_find(struct placed_picture shown, struct box loose,
                      const struct placed_picture *others, int other_count);
void seed_free(struct seed *seed);
