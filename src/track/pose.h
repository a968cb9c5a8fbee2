// One drawing of the player: a masked template around its body point.
#pragma once

#include "base/track.h"
#include "track/roi.h"

struct sighted {
    const struct roi *roi;
    struct placement placement;
};

enum { MOST_SIGHTINGS = 24 };

struct pose {
    struct template template; // with the body point as its origin
    struct point foot;        // from the body point
    int area;                 // 0 if no pixel is opaque
    int mass;                 // what it scores in a clear view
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
