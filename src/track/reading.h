// What each ROI of a batch shows: a pose, and a silhouette where poses do not tell the shape.
#pragma once

#include "track/deformation.h"

// Learns from a weighed batch, and fills in both for each of its ROIs. The reading has NO_POSE
// where the player does not show. A silhouette that was not cut is that of the pose.
void read_batch(const struct batch *batch, struct atlas *atlas, struct deformation *deformation,
                struct pose_reading *readings, struct silhouette *silhouettes);

// From 0 to 1: how much of the pose was found.
float reading_match(const struct atlas *atlas, struct pose_reading reading);

// The pose's bounds on screen.
struct box reading_box(const struct atlas *atlas, const struct roi *roi,
                       struct pose_reading reading);
