// Tells a sprite that squashes, turns or is posed by a skeleton from one with a few fixed drawings.
#pragma once

#include "track/silhouette.h"

enum { FLIGHT_SAMPLE = 32 }; // frames in the air that are judged together

// Starts zeroed, and gathers evidence from batch to batch.
struct deformation {
    int poses[FLIGHT_SAMPLE], heights_px[FLIGHT_SAMPLE];
    int count;
    int flights, varied_flights; // samples, and those in which the shape keeps changing
    int silhouettes, misfits;    // those that were tried, and those that their pose fits badly
};

void deformation_add_poses(struct deformation *deformation, const struct batch *batch,
                           const struct atlas *atlas, const struct pose_reading *readings);
void deformation_add_silhouettes(struct deformation *deformation,
                                 const struct silhouette_cutter *cutter);

bool deformation_is_plain(const struct deformation *deformation);
