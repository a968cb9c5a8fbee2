// The plain bars that a recorder puts around a game.
#pragma once

#include "image/picture.h"

struct border {
    struct box inside; // the whole picture when there is no border
    uint8_t colour[PLANE_COUNT];
};

// A game's own black sky looks just like a bar, and the player will jump into it. So a border is
// only found where what it encloses is plainly a filled rectangle.
struct border border_find(const struct picture *picture);

// Whether something is drawn on what was taken for the border.
bool border_is_crossed(const struct border *border, const struct picture *picture);
