// What the player has been like lately: its colours, its looks and its size.
#pragma once

#include "image/histogram.h"
#include "track/appearance.h"
#include "track/colour_model.h"
#include "track/seed.h"

enum { SHAPE_MEMORY = 12, MOST_GROWTH = 3 };

// Wide enough for compressed video, since nothing is measured yet and a rough place will do.
static const struct noise ROUGH_NOISE = {.level = 8, .same = 24, .cap = 64, .ramp = {8, 30}};

struct portrait {
    struct colour_model *colours;
    struct appearance appearance;
    int size_px[AXIS_COUNT], first_size_px[AXIS_COUNT];
    double recent_size_px[AXIS_COUNT][SHAPE_MEMORY]; // a ring
    int shapes, lessons;                             // how many of each it has had
    float mass, likeness;                            // of a usual sighting
    float sameness;         // of a usual sighting's mix; a blur or a tint lowers it for good
    float mix[COARSE_BINS]; // how much of each colour it has
};

// A place in an ROI where the player might be.
struct peak {
    struct point middle;
    float mass;
    struct likeness likeness;
};

// It has no looks and no mass yet.
struct portrait portrait_new(const struct seed *seed);
void portrait_free(struct portrait *portrait);

struct box portrait_box(const struct portrait *portrait, struct point middle);
// Sets each pixel of the patch's valid part to how surely it is the player's.
void portrait_believe(const struct portrait *portrait, const struct patch *patch,
                      struct map *beliefs);
// The least share of a look that counts as the player's.
float portrait_familiar_share(const struct portrait *portrait);
// From 0 to 1: how much of the player's mix of colours is there.
float portrait_shared_mix(const struct portrait *portrait, const struct roi *roi,
                          struct point middle);
// About 1 for the whole player, and 0 for nothing.
float portrait_quality(const struct portrait *portrait, const struct roi *roi,
                       const struct peak *peak);

// The player is in that box, whatever its colours were before.
void portrait_take_colours(struct portrait *portrait, const struct patch *patch, struct box box);
// Then, from an ROI that was weighed by those colours, with the player in its box.
void portrait_take_mix(struct portrait *portrait, const struct roi *roi);
// Gets used to how the player shows at that peak, if it is familiar.
void portrait_note(struct portrait *portrait, const struct roi *roi, const struct peak *peak);
// Learns from a sure sighting, which is in the ROI's box. Its colours take effect `at_once`, or
// else after a few more.
void portrait_learn(struct portrait *portrait, const struct roi *roi, const struct peak *peak,
                    bool at_once);
