// Masked template matching, by a sum of truncated absolute differences.
#pragma once

#include "image/lanes.h"
#include "image/map.h"

enum {
    RUN_PX = LANE_COUNT,
    LUMA_SLACK = 8, // one step of a five-bit channel
};

// A stretch of one row, as wide as a vector register.
struct pixel_run {
    uint8_t colour[PLANE_COUNT][RUN_PX];
    uint8_t mask[RUN_PX]; // 0 or 255
    struct point start;   // from the origin
};

struct template
{
    struct box bounds;         // of the opaque pixels, from the origin
    struct pixel_run *runs[2]; // as it is, and mirrored about the origin
    int run_count;             // of each
};

struct placement {
    struct point origin;
    bool mirrored;
};

// A pixel of a template scores the gain there, less its distance from the picture up to the limit.
// No gain, nor any limit less its gain, reaches 128.
struct match_target {
    const struct picture *picture;
    const struct map *gains, *limits;
    bool by_luma; // distances are luma_distance
};

// Takes the pixels under the mask. `origin` is a point of both.
struct template template_new(const struct picture *colours, const struct map *mask,
                             struct point origin);
void template_free(struct template *template);

// Sets the bytes of `mask` that the template covers there.
void template_stamp(const struct template *template, struct placement placement, struct map *mask);

// INT_MIN if it does not fit in the picture.
int template_score(const struct template *template, struct match_target target,
                   struct placement placement);

static inline uint8_t luma_distance(uint8_t luma_gap)
{
    return (uint8_t)(MAX(luma_gap, LUMA_SLACK) - LUMA_SLACK);
}

static inline struct box mirrored_box(struct box box, bool mirrored)
{
    return (struct box){mirrored ? 1 - box.x - box.width : box.x, box.y, box.width, box.height};
}

static inline struct box template_box(const struct template *template, struct placement placement)
{
    return box_moved(mirrored_box(template->bounds, placement.mirrored), placement.origin.x,
                     placement.origin.y);
}
