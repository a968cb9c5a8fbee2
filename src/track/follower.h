// Follows the player roughly, as a clump of its colours that stands out from the scenery. That
// holds through any change of pose; the atlas then settles the last pixels.
#pragma once

#include "camera/view.h"
#include "track/seed.h"

// Where the follower puts the player in one frame.
struct rough_box {
    struct box box;       // in the world
    int hidden_sixtieths; // since it was last seen; 0 if it is seen in this frame
};

struct follower;

struct follower *follower_new(struct placed_picture shown, const struct seed *seed);
void follower_free(struct follower *follower);

// The next picture, forwards or backwards in time.
struct follower_input {
    struct placed_picture shown;
    double interval_s;
    bool repeated, new_scene;
    const struct point *foot; // NULL, or where on screen the user says that the player is
    struct view view;         // with its fractions of a pixel
};

void follower_step(struct follower *follower, const struct follower_input *input);

// The verdict on the picture of `age` steps ago, below PATH_MEMORY. It gets surer with age.
struct rough_box follower_box(const struct follower *follower, int age);
