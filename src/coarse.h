// A large picture with no pixel grid has far more pixels than the passes need. So they read it at a
// fraction of its size, and their results are enlarged again: the first level of an image pyramid.
#pragma once

#include "passes.h"

// As pass_track, which it is for any other picture. It also finds the tiles; `tile_px` is the
// user's size of them, or 0.
bool coarse_track(const struct passes *passes, const struct track_request *request, double tile_px,
                  struct track *track, struct tiles *tiles, struct failure *failure);

// Rougher still, for trying whether a sprite is the player.
bool coarse_trial(const struct passes *passes, const struct track_request *request,
                  struct track *track, struct failure *failure);

// By how much to shrink such a picture while the player is sought; 1 for any other.
int coarse_search_factor(const struct grid *grid);

// As pass_detect, on pictures that are shrunk by `factor`.
bool coarse_detect(const struct passes *passes, const struct detect_options *options,
                   const struct track_request *range, int factor, struct choice *choice,
                   struct failure *failure);
