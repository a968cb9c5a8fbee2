#include "track/glimpse.h"

#include "base/kernel.h"

// What a pose pays, in 256ths of the cap, for a pixel that shows something else.
enum {
    MISS_PLAIN = 192,  // the scenery: this is not the pose
    MISS_COVERED = 24, // something else that moves, which may be in front of the player
};

enum { BELIEVED = 128 };

void glimpse_free(struct glimpse *glimpse)
{
    patch_free(&glimpse->patch);
    map_free(&glimpse->gains);
    map_free(&glimpse->limits);
}

KERNEL static void set_evidence(struct glimpse *glimpse, const struct map *beliefs,
                                struct noise noise)
{
    uint8_t sure = (uint8_t)noise.ramp.sure;
    struct box valid = glimpse->patch.valid;
    uint8_t least = (uint8_t)least_gain(noise);
    uint8_t range = (uint8_t)(noise.cap - least);
    uint8_t covered = (uint8_t)(noise.cap * MISS_COVERED >> 8);
    uint8_t plain = (uint8_t)(noise.cap * MISS_PLAIN >> 8);
    for (int y = valid.y; y < valid.y + valid.height; y++) {
        const uint8_t *belief = map_row(beliefs, y) + valid.x;
        const uint8_t *distances = map_row(&glimpse->patch.distances, y) + valid.x;
        uint8_t *restrict gains = map_row(&glimpse->gains, y) + valid.x;
        uint8_t *restrict limits = map_row(&glimpse->limits, y) + valid.x;
        for (int x = 0; x < valid.width; x++) {
            bool moves = distances[x] >= sure;
            uint8_t gain = (uint8_t)(least + (range * belief[x] >> 8));
            gains[x] = gain;
            limits[x] = (uint8_t)(gain + (moves ? covered : plain));
        }
    }
}

void glimpse_weigh(struct glimpse *glimpse, const struct map *beliefs, struct noise noise)
{
    glimpse->gains = map_new(beliefs->width, beliefs->height);
    glimpse->limits = map_new(beliefs->width, beliefs->height);
    glimpse->by_luma = noise.by_luma;
    set_evidence(glimpse, beliefs, noise);
}

void glimpse_sum_up(struct glimpse *glimpse, const struct map *beliefs, struct noise noise)
{
    struct box reach = patch_reach(glimpse->box);
    struct box shown = box_overlap(reach, glimpse->patch.valid);
    struct box inside = box_grown(glimpse->box, 1, 1);
    int mass = 0;
    int foreign = reach.width * reach.height - shown.width * shown.height;
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        const uint8_t *belief = map_row(beliefs, y);
        const uint8_t *gains = map_row(&glimpse->gains, y);
        const uint8_t *distances = map_row(&glimpse->patch.distances, y);
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            mass += gains[x] * (belief[x] >= BELIEVED);
            bool own = belief[x] >= BELIEVED && box_holds(inside, x, y);
            bool moves = distances[x] == DISTANCE_UNKNOWN ? belief[x] >= BELIEVED
                                                          : distances[x] >= noise.ramp.sure;
            foreign += !own && moves;
        }
    }
    glimpse->mass = mass;
    glimpse->clutter = (float)foreign / (float)(reach.width * reach.height);
}
