#include "track/roi.h"

#include "base/kernel.h"

// What a pose pays, in 256ths of the cap, for a pixel that shows something else.
enum {
    MISS_PLAIN = 192,  // the scenery: this is not the pose
    MISS_COVERED = 24, // something else that moves, which may be in front of the player
};

enum { BELIEVED = 128 };

void roi_free(struct roi *roi)
{
    patch_free(&roi->patch);
    map_free(&roi->gains);
    map_free(&roi->limits);
    map_free(&roi->beliefs);
}

KERNEL static void set_evidence(struct roi *roi, const struct map *beliefs, struct noise noise)
{
    uint8_t sure = (uint8_t)noise.ramp.sure;
    struct box valid = roi->patch.valid;
    uint8_t least = (uint8_t)least_gain(noise);
    uint8_t range = (uint8_t)(noise.cap - least);
    uint8_t covered = (uint8_t)(noise.cap * MISS_COVERED >> 8);
    uint8_t plain = (uint8_t)(noise.cap * MISS_PLAIN >> 8);
    for (int y = valid.y; y < valid.y + valid.height; y++) {
        const uint8_t *belief = map_row(beliefs, y) + valid.x;
        const uint8_t *distances = map_row(&roi->patch.distances, y) + valid.x;
        uint8_t *restrict gains = map_row(&roi->gains, y) + valid.x;
        uint8_t *restrict limits = map_row(&roi->limits, y) + valid.x;
        for (int x = 0; x < valid.width; x++) {
            bool moves = distances[x] >= sure;
            uint8_t gain = (uint8_t)(least + (range * belief[x] >> 8));
            gains[x] = gain;
            limits[x] = (uint8_t)(gain + (moves ? covered : plain));
        }
    }
}

void roi_weigh(struct roi *roi, const struct map *beliefs, struct noise noise)
{
    map_reuse(&roi->gains, beliefs);
    map_reuse(&roi->limits, beliefs);
    roi->by_luma = noise.by_luma;
    set_evidence(roi, beliefs, noise);
}

void roi_sum_up(struct roi *roi, const struct map *beliefs, struct noise noise)
{
    struct box reach = patch_reach(roi->box);
    struct box shown = box_overlap(reach, roi->patch.valid);
    struct box inside = box_grown(roi->box, 1, 1);
    int mass = 0;
    int foreign = reach.width * reach.height - shown.width * shown.height;
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        const uint8_t *belief = map_row(beliefs, y);
        const uint8_t *gains = map_row(&roi->gains, y);
        const uint8_t *distances = map_row(&roi->patch.distances, y);
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            mass += gains[x] * (belief[x] >= BELIEVED);
            bool own = belief[x] >= BELIEVED && box_holds(inside, x, y);
            bool moves = distances[x] == DISTANCE_UNKNOWN ? belief[x] >= BELIEVED
                                                          : distances[x] >= noise.ramp.sure;
            foreign += !own && moves;
        }
    }
    roi->mass = mass;
    roi->clutter = (float)foreign / (float)(reach.width * reach.height);
}
