// A player with no colour of its own shows only against the scenery, so that is guessed where no
// picture has shown it. The first that does outvotes the guess.
#pragma once

#include "track/patch.h"

// Fills in the pixels of `box` whose distance in the patch is unknown. `enclosed` marks those that
// are walled off from the scenery.
void guess_scenery(struct background *background, const struct patch *patch, struct box box,
                   const struct map *enclosed);
