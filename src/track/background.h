// What the scenery looks like without the player, learnt by a running majority vote (Boyer and
// Moore) at each pixel of the world.
#pragma once

#include "image/map.h"

// In a map of distances: the scenery at this pixel has never been seen.
enum { DISTANCE_UNKNOWN = UINT8_MAX };
enum { DISTANCE_CHANGED = 24 }; // no compression explains more

static inline bool pixels_differ(const struct picture *picture, struct point at,
                                 const struct picture *other, struct point other_at)
{
    return pixel_distance(picture, at, other, other_at) > DISTANCE_CHANGED;
}

// Starts zeroed but for `patience`. It remembers only the part of the world near the last picture.
struct background {
    int patience; // how many pictures must disagree to replace a settled pixel
    struct box extent;
    struct picture colours;
    struct map votes; // 0 where unknown
};

struct background background_copy(const struct background *background, int patience);
// Forgets everything and frees the memory; the background can be used again.
void background_clear(struct background *background);

void background_forget(struct background *background, struct box box); // of the world

// Forgets all but `box` of the world.
void background_narrow(struct background *background, struct box box);

// Learns the part `area` of a picture, but for `hidden`. `corner` is its top left in the world.
void background_learn(struct background *background, const struct picture *picture,
                      struct point corner, struct box area, struct box hidden);

// Lowers each of `distances` to that between the picture and the scenery, where that is known.
void background_compare(const struct background *background, const struct picture *picture,
                        struct point corner, struct map *distances);
