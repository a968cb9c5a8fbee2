// The neighbourhood of the player in one frame, with how far each pixel is from the scenery.
#pragma once

#include "track/background.h"

struct patch {
    struct picture picture;
    struct map distances; // from the scenery, or DISTANCE_UNKNOWN
    struct point screen;  // the patch's top left on screen
    struct point world;   // and in the world
    struct box valid;     // the part that was on screen
};

// Distances from the scenery: up to `noise` a pixel is scenery, and from `sure` it is not.
struct ramp {
    int noise, sure;
};

// Crops `area` from a picture seen with the camera at `camera`. No distance is known yet.
struct patch patch_crop(const struct picture *picture, struct point camera, struct box area);
// The same into a patch whose memory has room for the area.
void patch_recrop(struct patch *patch, const struct picture *picture, struct point camera,
                  struct box area);
void patch_free(struct patch *patch);

// The player's box with room for what a pose may add to it. No scenery is learnt in there.
static inline struct box patch_reach(struct box box)
{
    return box_grown(box, 3 + box_size(box) / 4, 3 + box_size(box) / 4);
}

// Lowers each distance by `share` (of 256) of the contrast around its pixel, since blur and
// ringing grow with contrast.
void patch_forgive_edges(struct patch *patch, int share);

// Where the learnt scenery is stale, as behind a far layer, plain sky seems to move. No edge parts
// such a ghost from the scenery beside it, so the scenery is spread over flat colour in `area`.
void patch_clear_ghosts(struct patch *patch, struct box area, struct ramp ramp);

// Takes a pixel for scenery if its distance is under `share` (of 256) of one nearby. A blurred edge
// lies where the distance is half way up.
void patch_trim_halo(struct patch *patch, int share);

static inline void patch_compare(struct patch *patch, const struct background *background)
{
    background_compare(background, &patch->picture, patch->world, &patch->distances);
}

static inline struct box patch_from_screen(const struct patch *patch, struct box box)
{
    return box_moved(box, -patch->screen.x, -patch->screen.y);
}

static inline struct point patch_from_world(const struct patch *patch, struct point point)
{
    return (struct point){point.x - patch->world.x, point.y - patch->world.y};
}
