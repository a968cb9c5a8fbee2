// A vector register of bytes, for the hottest loops. Each function is one or a few instructions,
// and a sanitizer checks the sixteen bytes of a load at once.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LANE_COUNT = 16 };

typedef uint8_t lanes __attribute__((vector_size(LANE_COUNT)));

static inline lanes lanes_at(const uint8_t *bytes)
{
    lanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

static inline lanes lanes_least(lanes a, lanes b)
{
#pragma GCC unroll 16
    for (int i = 0; i < LANE_COUNT; i++)
        a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}

static inline lanes lanes_most(lanes a, lanes b)
{
#pragma GCC unroll 16
    for (int i = 0; i < LANE_COUNT; i++)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

// Rounded up.
static inline lanes lanes_mean(lanes a, lanes b)
{
#pragma GCC unroll 16
    for (int i = 0; i < LANE_COUNT; i++)
        a[i] = (uint8_t)((a[i] + b[i] + 1) >> 1);
    return a;
}

static inline lanes lanes_gap(lanes a, lanes b)
{
    return lanes_most(a, b) - lanes_least(a, b);
}

// The sum of the gaps.
static inline int lanes_difference(lanes a, lanes b)
{
    int sum = 0;
    // gcc makes one instruction of the loop only if it is not unrolled, and clang only if it is.
#ifdef __clang__
#pragma GCC unroll 16
#else
#pragma GCC unroll 1
#endif
    for (int i = 0; i < LANE_COUNT; i++)
        sum += abs(a[i] - b[i]);
    return sum;
}

// The colour_distance of each lane.
static inline lanes lanes_distance(lanes luma_gap, lanes blue_gap, lanes red_gap)
{
    return luma_gap + lanes_least(lanes_mean(blue_gap, red_gap), ~luma_gap);
}
