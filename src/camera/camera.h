// Follows the layer on which the player stands: a vote picks it, and anchors measure its motion.
#pragma once

#include "camera/flow.h"

// Each is the camera in the later picture against that in the earlier.
struct camera_step {
    double x_px, y_px;
    bool in_doubt;
    int layer;         // the one of the flow that is the world
    double log_zoom;   // positive as the scenery grows
    double turn_rad;   // of the scenery, clockwise
    bool ground_moves; // under a player who stands: it is a lift, or the layer is not the level
};

struct camera;

// `direction` is 1 to go forwards through the clip from `first`, and -1 to go backwards.
struct camera *camera_new(const struct picture *first, int direction);
void camera_free(struct camera *camera);

// The player is taken to stand in the first picture, unless this is called before the next.
void camera_doubt_footing(struct camera *camera);
// Takes what is under this box on screen for the level, as if the player stood in it.
void camera_mark_ground(struct camera *camera, struct box player);

// `flow` lies between `next` and the last picture. `player` is its last known box on screen, or
// empty.
struct camera_step camera_follow(struct camera *camera, const struct picture *next,
                                 const struct flow *flow, struct box player);
