// Which colours are the player's: those more common in its box than around it.
//
// Pixels that differ from the scenery are tallied apart from the rest. Parallax, fire and enemies
// differ from the scenery too, but do so around the box as much as in it.
#pragma once

#include "track/patch.h"

struct palette;

struct palette_options {
    struct ramp ramp;
    bool exact;           // no noise scatters a colour among its neighbours
    float stranger_share; // the belief, from 0 to 1, in a moving pixel whose colour was never met
};

struct palette *palette_new(struct palette_options options);
void palette_free(struct palette *palette);

// Tallies one sighting, with the player in `box` of the patch.
void palette_add(struct palette *palette, const struct patch *patch, struct box box);

// Brings the tallies into effect, then scales them by `keep`, so that old sightings can fade.
void palette_settle(struct palette *palette, float keep);

// Sets each of `beliefs` from 0 to 255 by how surely that pixel shows the player. One that looks
// like the scenery keeps `camouflage` (0 to 255) of what its colour alone would earn.
void palette_believe(const struct palette *palette, const struct patch *patch, int camouflage,
                     struct map *beliefs);
