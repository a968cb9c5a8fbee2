// Colour histograms: HISTOGRAM_BINS floats, by luma, blue and red.
#pragma once

#include "image/picture.h"

enum { HISTOGRAM_BINS = 32 * 16 * 16, COARSE_BINS = 4 * 6 * 6 };

// Grey lies in the middle of a chroma bin, so that noise does not split it.
static inline uint16_t histogram_bin(const struct picture *picture, ptrdiff_t at)
{
    uint8_t blue = (uint8_t)(MIN(picture->plane[1][at], UINT8_MAX - 8) + 8) >> 4;
    uint8_t red = (uint8_t)(MIN(picture->plane[2][at], UINT8_MAX - 8) + 8) >> 4;
    return (uint16_t)((picture->plane[0][at] >> 3) << 8 | blue << 4 | red);
}

// For comparing a few hundred noisy pixels.
static inline int histogram_coarse_bin(int bin)
{
    return ((bin >> 11) * 6 + ((bin >> 4 & 15) + 2) / 3) * 6 + ((bin & 15) + 2) / 3;
}

// Adds `weight` for each pixel of `area` that is not in `hole`.
void histogram_add(float *bins, const struct picture *picture, struct box area, struct box hole,
                   float weight);

float histogram_sum(const float *bins);

// Spreads each bin over its neighbours, as noise does a colour. The sum grows 81 times.
void histogram_blur(const float *bins, float *blurred);

// What two histograms have in common (Swain and Ballard's intersection).
float histogram_intersection(const float *a, const float *b);
