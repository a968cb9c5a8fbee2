// Picks, from the layers that moved, the one on which the player stands.
#pragma once

#include "camera/flow.h"

struct camera_step {
    double x_px, y_px; // the camera in the later picture, less that in the earlier
    bool in_doubt;
    int layer; // the one of the flow that is the world
};

struct camera;

struct camera *camera_new(int width, int height);
void camera_free(struct camera *camera);

// Flows come in order, forwards or backwards through the clip; the step's sign is the same
// either way. `player` is its last known box on screen, or empty.
struct camera_step camera_follow(struct camera *camera, const struct flow *flow, struct box player);
