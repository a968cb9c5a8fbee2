// Finds what may be a window on a desktop: four straight edges that end at their corners. The seams
// of tiles and the line of a floor run on instead.
#pragma once

#include "image/picture.h"

// The largest around `inside` that covers at most half of the picture, or an empty box. A smaller
// one may end at a wall or a status bar in the game.
struct box rectangle_find(const struct picture *picture, struct box inside);
