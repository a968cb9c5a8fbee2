// A picture that was squeezed or stretched too slightly to show a pixel grid still shows it in its
// tiles, which are square in the game.
#pragma once

#include "image/picture.h"

struct aspect {
    enum axis axis; // the one that was resized
    double stretch; // 1 when tiles are square, or do not tell
};

struct aspect aspect_find(const struct picture *picture, struct box region);
