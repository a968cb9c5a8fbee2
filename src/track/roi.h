// The region of interest (ROI) around the player in one frame, and the evidence with which poses
// are matched to it.
#pragma once

#include "image/template.h"
#include "track/patch.h"

struct roi {
    int frame;
    struct patch patch;
    struct box box; // roughly around the player, in the patch
    int join_px;    // as in struct seed
    bool hidden;    // the follower only guessed the box
    bool new_scene; // unrelated to the ROI before

    // A pixel of a pose scores its gain, less its distance from the picture up to the limit.
    struct map gains, limits;
    struct map beliefs; // from which those came; a batch does not keep them
    bool by_luma;       // as in the noise that it was weighed with
    int mass;           // the gains in and near the box that pass for the player
    float clutter;      // 0 to 1: how much of what is near the box is neither scenery nor player
    bool in_flight;     // surely off the ground
    bool repeat;        // the same place and picture as the ROI before, so no new evidence
};

// The scale of the evidence, in units of colour distance.
struct noise {
    float level; // the mean distance between two sightings of a pixel of one pose
    int same;    // up to this distance, two pixels are the same
    int cap;     // from this distance they are simply different; also the highest gain
    struct ramp ramp;
    int edge_share; // of 256: how much of the contrast nearby a pixel of scenery may be off by
    int halo_share; // of 256: see patch_trim_halo
    // Only luma repeats, to within LUMA_SLACK, as when colour is halved or dithered in a recording
    // that is otherwise clean. Poses are then told apart by luma alone, and the level is 0.
    bool by_luma;
};

// Whether two pixels may be sightings of the same one.
static inline bool noise_explains(struct noise noise, const struct picture *a, struct point in_a,
                                  const struct picture *b, struct point in_b)
{
    return (noise.by_luma ? luma_distance(pixel_luma_gap(a, in_a, b, in_b))
                          : pixel_distance(a, in_a, b, in_b)) <= noise.same;
}

void roi_free(struct roi *roi);

// Sets the gains and limits from the belief in each pixel of the patch.
void roi_weigh(struct roi *roi, const struct map *beliefs, struct noise noise);

// Then sets the mass and the clutter.
void roi_sum_up(struct roi *roi, const struct map *beliefs, struct noise noise);

// What any pixel gains by matching, so that of two poses that fit, the more complete one wins.
static inline int least_gain(struct noise noise)
{
    return noise.cap / 12;
}

static inline bool roi_moved(const struct roi *a, const struct roi *b, int by_px)
{
    return ABS(a->patch.world.x + a->box.x - b->patch.world.x - b->box.x) >= by_px ||
           ABS(a->patch.world.y + a->box.y - b->patch.world.y - b->box.y) >= by_px;
}
