// One drawing of the player: a masked template around its body point.
#pragma once

#include "base/track.h"
#include "track/roi.h"

// Where a pose's body point lies in a patch. Mirroring flips the pose about that point.
struct placement {
    struct point body;
    bool mirrored;
};

struct sighted {
    const struct roi *roi;
    struct placement placement;
};

enum { MOST_SIGHTINGS = 24, SPAN_PX = 16 };

// A stretch of one row, as wide as a vector register.
struct pixel_run {
    uint8_t colour[PLANE_COUNT][SPAN_PX];
    uint8_t mask[SPAN_PX]; // 0 or 255
    struct point start;    // from the body point
};

struct pose {
    struct box bounds;          // of the opaque pixels, from the body point
    struct point foot;          // likewise
    int area;                   // 0 if no pixel is opaque
    int mass;                   // what it scores in a clear view
    struct pixel_run *spans[2]; // as it is, and mirrored
    int span_count;             // of each
};

// Extracts what the sightings have in common in and around `box`, given from the body point.
struct pose pose_from_sightings(const struct sighted *sightings, int count, struct box box,
                                int margin_px, struct noise noise);
// The same from one ROI, with the middle of its box as the body point.
struct pose pose_from_box(const struct roi *roi, int margin_px, struct noise noise);
void pose_free(struct pose *pose);

// Higher the better the pose explains the ROI; INT_MIN if it does not fit in the patch.
int pose_score(const struct pose *pose, const struct roi *roi, struct placement placement);

// Whether every pixel of the pose shows there, be it against scenery of its own colour.
bool pose_is_all_there(const struct pose *pose, struct sighted sighted, struct noise noise);

struct sprite_image pose_image(const struct pose *pose);

static inline struct box mirrored_box(struct box box, bool mirrored)
{
    return (struct box){mirrored ? 1 - box.x - box.width : box.x, box.y, box.width, box.height};
}
