// Gathers two kinds of evidence on tiles: how the scenery repeats, and where its outlines lie.
#pragma once

#include "image/picture.h"

enum {
    LARGEST_TILE_PX = 128,
    TILE_PATCH_PX = 8,
    LEAST_TILE_TEXTURE = 4 * TILE_PATCH_PX * TILE_PATCH_PX,
};

// The sum of absolute differences between a patch and the one `offset` bytes on. May stop counting
// once it has passed `limit`.
int tile_patch_difference(const uint8_t *patch, ptrdiff_t offset, ptrdiff_t stride, int limit);

// A straight edge across an axis, with plain colour on one side.
struct outline {
    int place_px; // in the world: the first column or row past the edge
    int length_px;
    int lasting_px; // the most that two pictures show, which leaves out sprites and far layers
};

struct tile_evidence {
    int picture_count;
    int periods[LARGEST_TILE_PX + 1]; // how many patches repeat at each distance sideways
    GArray *outlines[AXIS_COUNT];     // of struct outline
};

void tile_evidence_add(struct tile_evidence *evidence, const struct picture *picture,
                       struct point camera);
