// What is under, over and beside the player. Open space is what looks like places that it has
// moved into, and ground what looks like places that it has stood on.
#pragma once

#include <glib.h>

#include "base/track.h"
#include "track/patch.h"

// The cells around the player in each frame. Free with g_array_unref.
GArray *contacts_new(void);
// `index` counts from the first frame, in any order. `box` is the player on screen.
void contacts_sample(GArray *cells, int index, const struct patch *patch, struct box box,
                     struct ramp ramp);
// Sets the contacts of every observation that was sampled.
void contacts_judge(const GArray *cells, struct track *track);
