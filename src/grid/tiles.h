// The size and place of the scenery's tiles.
#pragma once

#include "base/notes.h"
#include "image/picture.h"

enum { ASSUMED_TILE_PX = 16, MOST_TILE_CANDIDATES = 5 };

enum tile_source { TILE_GIVEN, TILE_DETECTED, TILE_ASSUMED };

struct tiles {
    enum tile_source source;
    double size_px;
    double offset_x_px, offset_y_px;         // a tile's top left pixel, in the world
    int candidates_px[MOST_TILE_CANDIDATES]; // for an assumed size: those that the scenery allows
    int candidate_count;
};

struct tile_finder;

struct tile_finder *tile_finder_new(void);
void tile_finder_free(struct tile_finder *finder);

// Offer every picture, with the camera's place; the finder looks at as few as it needs.
void tile_finder_offer(struct tile_finder *finder, const struct picture *picture, double camera_x,
                       double camera_y);

// `given_px` is the user's size, or 0 to detect it. The offsets are found either way.
struct tiles tile_finder_result(const struct tile_finder *finder, double given_px,
                                struct notes *notes);
