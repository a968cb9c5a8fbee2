// Tells parallax layers from sprites, by a plane sweep: a layer behind the level moves by one share
// of the camera's way in every picture.
#pragma once

#include "detect/changes.h"
#include "image/map.h"

// Each overlay lays another picture on the same one, by the level's shift, and they come in order
// of time. Clears from `mask` what a layer accounts for in most of them. What keeps its place on
// the screen stays, as it may be the player under a camera that follows.
void backdrop_erase(struct map *mask, const struct overlay *overlays, int count);
