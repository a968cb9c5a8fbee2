// Which colours are the player's: those more common in its box than around it (histogram
// back-projection).
//
// Pixels that differ from the scenery are tallied apart from the rest. Parallax, fire and enemies
// differ from the scenery too, but do so around the box as much as in it.
#pragma once

#include "track/patch.h"

struct colour_model;

struct colour_model_options {
    struct ramp ramp;
    bool exact;           // no noise scatters a colour among its neighbours
    float stranger_share; // the belief, from 0 to 1, in a moving pixel whose colour was never met
};

struct colour_model *colour_model_new(struct colour_model_options options);
void colour_model_free(struct colour_model *colours);

// Tallies one sighting, with the player in `box` of the patch.
void colour_model_add(struct colour_model *colours, const struct patch *patch, struct box box);

// Once more for a sighting in the air, to learn which colours do not go with the player.
void colour_model_add_flight(struct colour_model *colours, const struct patch *patch,
                             struct box box);

// Brings the tallies into effect, then scales them by `keep`, so that old sightings can fade.
void colour_model_settle(struct colour_model *colours, float keep);

// Sets each of `beliefs` from 0 to 255 by how surely that pixel shows the player. One that looks
// like the scenery keeps `camouflage` (0 to 255) of what its colour alone would earn.
void colour_model_believe(const struct colour_model *colours, const struct patch *patch,
                          int camouflage, struct map *beliefs);
