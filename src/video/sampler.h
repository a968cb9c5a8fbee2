// Takes one upright pixel for each cell of a lattice from a decoded frame, and reads no others.
#pragma once

#include "image/picture.h"
#include "video/lattice.h"

#include <libavutil/frame.h>

// What turns a stored picture upright: first the flips, then the exchange of axes.
struct orientation {
    bool flip_x, flip_y, transposed;
};

// To the nearest quarter turn. Accepts NULL.
struct orientation orientation_of(const int32_t *display_matrix);

struct sampler;

// Lattices are laid over the first frame, upright.
struct sampler *sampler_new(const AVFrame *first, struct orientation orientation);
void sampler_free(struct sampler *sampler); // accepts NULL

// Fails only for a pixel format that cannot be converted.
bool sampler_run(struct sampler *sampler, const AVFrame *frame, const struct lattice *lattice,
                 struct picture *picture);
