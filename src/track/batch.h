// ROIs that are weighed together, so that each can draw on those that follow it.
#pragma once

#include "track/follower.h"
#include "track/roi.h"
#include "track/seed.h"

struct batch {
    struct roi *rois;
    int count;
    size_t bytes;
    struct background behind; // the scenery as the ROIs before this batch left it
    bool starts_run;          // the next ROI does not follow on from the last
    int join_px;              // as in struct seed
    struct noise noise;
    struct colour_model *colours;
};

struct batch batch_new(void);
void batch_free(struct batch *batch);

// Comes before each run of consecutive ROIs from the seed.
void batch_start_run(struct batch *batch, const struct seed *seed);

void batch_add(struct batch *batch, int frame, struct placed_picture shown, struct rough_box rough,
               bool new_scene);
bool batch_is_full(const struct batch *batch);

// Sets the batch's noise and each ROI's evidence.
void batch_weigh(struct batch *batch);

// Makes room for more.
void batch_empty(struct batch *batch);
