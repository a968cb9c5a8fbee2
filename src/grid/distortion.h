// Finds how a picture is bent from the slant of its edges, most of which are level or upright in a
// platformer.
#pragma once

#include "grid/lens.h"

// A zeroed one, unless edges of both kinds plainly show a bend.
struct distortion distortion_find(const struct picture *picture);
