// A large picture with no pixel grid has far more pixels than tracking needs. So it is read at a
// fraction of its size, and the track is enlarged again: the first level of an image pyramid.
#pragma once

#include "track/pass.h"

// As pass_track, which it is for any other picture. It also finds the tiles; `tile_px` is the
// user's size of them, or 0.
bool coarse_track(const struct passes *passes, const struct track_request *request, double tile_px,
                  struct track *track, struct tiles *tiles, struct failure *failure);
