// Follows the player roughly, as a clump of its colours that stands out from the scenery. That
// holds through any change of pose; the atlas then settles the last pixels.
#pragma once

#include "track/seed.h"

// Where the follower puts the player in one frame.
struct rough_box {
    struct box box;   // in the world
    int hidden_steps; // since it was last seen; 0 if it is seen in this frame
};

struct follower;

struct follower *follower_new(struct placed_picture shown, const struct seed *seed);
void follower_free(struct follower *follower);

// Comes before each step: how many pictures are missing since the last one.
void follower_miss(struct follower *follower, int steps);

// Takes the next picture, forwards or backwards in time. `foot` is NULL, or says where on screen
// the player is known to stand.
void follower_step(struct follower *follower, struct placed_picture next, bool new_scene,
                   const struct point *foot);

// The verdict on the picture of `age` steps ago, below PATH_MEMORY. It gets surer with age.
struct rough_box follower_box(const struct follower *follower, int age);
