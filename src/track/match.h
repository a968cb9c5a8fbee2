// Finds where a pose lies in an ROI.
#pragma once

#include "track/pose.h"

struct pose_match {
    struct placement placement;
    int score; // INT_MIN if the pose fits nowhere
};

// The placement that puts the pose's middle on that of the box.
struct placement match_centred(const struct pose *pose, struct box box, bool mirrored);

// The best placement within `reach_px` of `start`.
struct pose_match match_within(const struct pose *pose, const struct roi *roi,
                               struct placement start, int reach_px);

// Walks uphill from `start`, but gives up on a slope that stays below `hopeless`.
struct pose_match match_uphill(const struct pose *pose, const struct roi *roi,
                               struct placement start, int hopeless);

// How far, from -0.5 to 0.5, the score's peak lies from the match along one axis.
double match_fraction_px(const struct pose *pose, const struct roi *roi, struct pose_match match,
                         struct point axis);
