// What the scenery looks like without the player, learnt by a vote at each pixel of the world.
#pragma once

#include "image/map.h"

// In a map of distances: the scenery at this pixel has never been seen.
enum { DISTANCE_UNKNOWN = UINT8_MAX };

// Starts zeroed but for `patience`. It remembers only the part of the world near the last picture.
struct backdrop {
    int patience; // how many pictures must disagree to replace a settled pixel
    struct box extent;
    struct picture colours;
    struct map votes; // 0 where unknown
};

struct backdrop backdrop_copy(const struct backdrop *backdrop, int patience);
// Forgets everything and frees the memory; the backdrop can be used again.
void backdrop_clear(struct backdrop *backdrop);

void backdrop_forget(struct backdrop *backdrop, struct box box); // of the world

// Forgets all but `box` of the world.
void backdrop_narrow(struct backdrop *backdrop, struct box box);

// Learns the part `area` of a picture, but for `hidden`. `corner` is its top left in the world.
void backdrop_learn(struct backdrop *backdrop, const struct picture *picture, struct point corner,
                    struct box area, struct box hidden);

// Lowers each of `distances` to that between the picture and the scenery, where that is known.
void backdrop_compare(const struct backdrop *backdrop, const struct picture *picture,
                      struct point corner, struct map *distances);
