// The player's outline in each frame by itself, for a sprite that no fixed pose fits.
#pragma once

#include "image/histogram.h"
#include "track/atlas.h"

enum { MOST_SILHOUETTE_SAMPLES = 32 };

// On screen.
struct silhouette {
    int area; // 0 if none was found
    struct box bounds;
    int foot_x;
    bool foreign; // its mix of colours is not the player's
};

// Cuts silhouettes out of one batch.
struct silhouette_cutter {
    const struct batch *batch;
    const struct atlas *atlas;
    const struct pose_reading *readings;
    uint8_t shares[HISTOGRAM_BINS];       // of 255: how much of each colour belongs to the player
    bool own[HISTOGRAM_BINS];             // nothing else nearby has this colour
    float mix[COARSE_BINS];               // the share of each colour in a usual silhouette
    int full_gain;                        // of a pixel that is surely the player
    int samples[MOST_SILHOUETTE_SAMPLES]; // the ROIs that those were learnt from
    int sample_count;
    int usual, usual_area; // the sample whose silhouette has the median area
};

// Learns the player's colours from first rough silhouettes, as GrabCut does. NULL if no pose was
// read at all; otherwise free with g_free.
struct silhouette_cutter *silhouette_cutter_new(const struct batch *batch,
                                                const struct atlas *atlas,
                                                const struct pose_reading *readings);

// Takes what stands out from the scenery in and around `box` of an ROI.
struct silhouette silhouette_cut(const struct silhouette_cutter *cutter, int index, struct box box);

// How many of its pixels lie outside the pose, for each pixel of its width.
float silhouette_misfit(const struct silhouette_cutter *cutter, int index);

// Whether anything like the player shows a little under the pose. Far quicker than a cut.
bool silhouette_may_hang_lower(const struct silhouette_cutter *cutter, int index);
